//! A mapped dex file, and what its indices have resolved to. The file itself is never written.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use dexfmt::{Dex, FieldIdx, MethodIdx, StringIdx, TypeIdx};

use crate::class::{Class, Field, Method};
use crate::heap::Slot;
use crate::launch::fatal;
use crate::memory::{LowCell, Region, pointer};

const INDEX_COUNT: usize = 1 << 16;

/// The tables have room for every 16-bit index, so that the interpreter reaches them all from one
/// register and checks no bounds. Only the pages in use cost memory.
///
/// The `resolved_` look-ups have no side effects. They say nothing about initialisation.
#[repr(C)]
pub struct DexFile {
    /// For the instance fields that are not volatile. Zero sends an access down the slow path.
    plain_offsets: [AtomicU16; INDEX_COUNT],
    pub(super) fields: [LowCell<Field>; INDEX_COUNT],
    pub(super) methods: [LowCell<Method>; INDEX_COUNT],
    pub(super) classes: [LowCell<Class>; INDEX_COUNT],
    pub(super) strings: &'static [Slot],
    pub dex: Dex<'static>,
}

impl DexFile {
    pub(super) fn new(dex: Dex<'static>) -> &'static Self {
        let file = Region::reserve(size_of::<Self>() + size_of::<Slot>() * dex.string_count())
            .unwrap_or_else(|error| fatal(format_args!("no memory is left for classes: {error}")));
        let file = pointer::<Self>(file.leak());
        // SAFETY: the region is ours for good and has room for the strings after the structure.
        // Zero is a valid empty entry in every table, and the other two fields are written here.
        unsafe {
            let strings = std::slice::from_raw_parts(file.add(1).cast(), dex.string_count());
            (&raw mut (*file).strings).write(strings);
            (&raw mut (*file).dex).write(dex);
            &*file
        }
    }

    #[inline(always)]
    pub fn resolved_class(&self, index: TypeIdx) -> Option<&'static Class> {
        self.classes.get(index.as_usize())?.get()
    }

    #[inline(always)]
    pub fn resolved_field(&self, index: FieldIdx) -> Option<&'static Field> {
        self.fields.get(index.as_usize())?.get()
    }

    #[inline(always)]
    pub fn resolved_method(&self, index: MethodIdx) -> Option<&'static Method> {
        self.methods.get(index.as_usize())?.get()
    }

    /// The root that holds the string.
    #[inline(always)]
    pub fn resolved_string(&self, index: StringIdx) -> Option<&'static Slot> {
        self.strings.get(index.as_usize()).filter(|slot| slot.get().is_some())
    }

    #[inline(always)]
    pub(crate) fn plain_offset(&self, index: FieldIdx) -> Option<u32> {
        Some(self.plain_offsets.get(index.as_usize())?.load(Relaxed).into()).filter(|&at| at != 0)
    }

    pub(super) fn remember_field(&self, index: FieldIdx, field: &'static Field) {
        self.fields[index.as_usize()].set(field);
        if !field.is_static() && !field.is_volatile() {
            self.plain_offsets[index.as_usize()]
                .store(field.offset.try_into().unwrap_or(0), Relaxed);
        }
    }
}
