//! Fields.

use std::mem::offset_of;

use dexfmt::reserve::FieldEntry;
use dexfmt::{AccessFlags, FieldIdx, Mutf8, Storage};
use fulmar_memory::{Low, address_of, pointer};

use super::FieldSignature;
use crate::metadata::Class;
use crate::object::Slot;

#[repr(C)]
pub struct Field {
    /// The offset in an instance, or for a static field its address, which never changes.
    pub offset: u32,
    pub access: AccessFlags,

    pub(crate) class: Low<Class>,
    /// Its index if its class is in a dex file, and otherwise its offset in the class's entry.
    pub(crate) place: u32,
    pub storage: Storage,
    pub(crate) padding: [u8; 3],
}

impl Field {
    pub const CLASS_OFFSET: u32 = offset_of!(Self, class) as u32;

    pub fn class(&self) -> &'static Class {
        self.class.get()
    }

    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }

    pub fn is_volatile(&self) -> bool {
        self.access.contains(AccessFlags::VOLATILE)
    }

    pub fn is_final(&self) -> bool {
        self.access.contains(AccessFlags::FINAL)
    }

    /// The root that a static field of a reference type is.
    pub fn static_slot(&self) -> Option<&'static Slot> {
        // SAFETY: such a field was given a slot of the static table.
        (self.is_static() && self.storage == Storage::Object)
            .then(|| unsafe { &*pointer(self.offset) })
    }

    /// Present if a dex file declares it.
    pub fn index(&self) -> Option<FieldIdx> {
        self.class.entry.is_none().then_some(FieldIdx(self.place))
    }

    /// Among its class's fields.
    pub fn position(&self) -> usize {
        (address_of(self) - address_of(self.class.fields())) as usize / size_of::<Self>()
    }

    pub fn signature(&self) -> FieldSignature {
        let file = self.class.file.expect("only a defined class has fields").get();
        let signature = match self.class.entry {
            None => FieldSignature::in_dex(file, FieldIdx(self.place)),
            Some(entry) => FieldEntry::parse(&entry.bytes()[self.place as usize..])
                .map(|field| FieldSignature::in_reserve(file, field)),
        };
        signature.expect("it was read when the field was defined")
    }

    pub fn name(&self) -> Mutf8<'static> {
        self.signature().name
    }

    /// The descriptor of its type.
    pub fn descriptor(&self) -> Mutf8<'static> {
        self.signature().ty.descriptor()
    }
}

/// The bytes that a field or an element takes.
#[inline(always)]
pub const fn storage_size(storage: Storage) -> u32 {
    match storage {
        Storage::Boolean | Storage::Byte => 1,
        Storage::Char | Storage::Short => 2,
        Storage::Word | Storage::Object => 4,
        Storage::DoubleWord => 8,
    }
}
