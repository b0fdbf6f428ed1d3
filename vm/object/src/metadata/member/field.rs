//! Fields.

use std::mem::offset_of;

use dexfmt::{AccessFlags, FieldIdx, Mutf8, Storage};
use fulmar_memory::{Low, pointer};

use crate::metadata::{Class, DexFile};
use crate::object::Slot;

#[repr(C)]
pub struct Field {
    /// The offset in an instance, or for a static field its address, which never changes.
    pub offset: u32,
    pub access: AccessFlags,
    pub(crate) file: Low<DexFile>,
    pub(crate) class: Low<Class>,
    pub(crate) index: u16,
    pub storage: Storage,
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

    pub fn index(&self) -> FieldIdx {
        FieldIdx(self.index.into())
    }

    pub fn name(&self) -> Mutf8<'static> {
        let dex = &self.file.get().dex;
        dex.field(self.index()).and_then(|id| dex.string(id.name)).unwrap_or(Mutf8(b""))
    }

    /// The descriptor of its type.
    pub fn descriptor(&self) -> Mutf8<'static> {
        let dex = &self.file.get().dex;
        dex.field(self.index()).and_then(|id| dex.descriptor(id.ty)).unwrap_or(Mutf8(b""))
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
