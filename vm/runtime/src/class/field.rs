//! Fields.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Acquire};

use dexfmt::{AccessFlags, FieldIdx, Mutf8, Storage};

use super::Class;
use crate::loader::DexFile;
use crate::memory::{Low, LowCell};

pub struct Field {
    /// The offset in an instance, or for a static field its address, which never changes.
    pub offset: u32,
    pub(crate) plain_address: AtomicU32,
    pub access: AccessFlags,
    /// Whether it is static and final, and has been written since its class was initialised, as
    /// `System.out` and those of old class files may be.
    pub(crate) is_rewritten: AtomicBool,
    pub storage: Storage,
    pub(crate) index: u16,
    pub(crate) file: Low<DexFile>,
    pub(crate) class: LowCell<Class>,
}

impl Field {
    pub fn class(&self) -> &'static Class {
        // SAFETY: the linker sets it before it publishes the class.
        unsafe { self.class.get_unchecked() }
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

    /// The address of a static field that is not volatile, once its class is known to be initialised.
    /// It acquires all that the initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub(crate) fn plain_address(&self) -> Option<u32> {
        Some(self.plain_address.load(Acquire)).filter(|&address| address != 0)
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
