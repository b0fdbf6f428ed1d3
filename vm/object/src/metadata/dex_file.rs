//! A mapped dex file, and what its indices have resolved to. The file itself is never written.
//!
//! Code that is expanded from the reserve takes the indices after the file's own.

use std::mem::offset_of;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use dexfmt::{Dex, FieldIdx, MethodIdx, Mutf8, Result, StringIdx, TypeIdx};
use fulmar_memory::{LowCell, Region, fatal, pointer};

use fulmar_reserve::{Reserve, Symbols};

use super::{Class, Field, Method};
use crate::object::Slot;

pub(super) const INTERFACE_CACHE_SIZE: u32 = 1024;
const INDEX_COUNT: usize = 1 << 16;

/// The tables have room for every 16-bit index, so that the interpreter reaches them all from one
/// register and checks no bounds. Only the pages in use cost memory.
///
/// The `resolved_` look-ups have no side effects. They say nothing about initialisation.
#[repr(C)]
pub struct DexFile {
    /// For the instance fields that are not volatile. Zero sends an access down the slow path.
    plain_offsets: [AtomicU16; INDEX_COUNT],
    /// The addresses of the static fields that are not volatile, once their class is initialised.
    plain_statics: [AtomicU32; INDEX_COUNT],
    fields: [LowCell<Field>; INDEX_COUNT],
    methods: [LowCell<Method>; INDEX_COUNT],
    classes: [LowCell<Class>; INDEX_COUNT],
    pub(super) interface_cache: [AtomicU64; INTERFACE_CACHE_SIZE as usize],
    pub(super) displaced_entries: [AtomicU64; INTERFACE_CACHE_SIZE as usize],
    strings: &'static [Slot],
    pub dex: Dex<'static>,
    /// Present if the file is graded.
    pub reserve: Option<&'static Reserve>,
    pub symbols: Symbols,
}

const _: () = assert!(size_of::<DexFile>() <= DexFile::STRINGS as usize);

impl DexFile {
    // Where the tables start, for the interpreter's assembly.
    pub const PLAIN_OFFSETS: u32 = offset_of!(Self, plain_offsets) as u32;
    pub const PLAIN_STATICS: u32 = offset_of!(Self, plain_statics) as u32;
    pub const FIELDS: u32 = offset_of!(Self, fields) as u32;
    pub const METHODS: u32 = offset_of!(Self, methods) as u32;
    pub const CLASSES: u32 = offset_of!(Self, classes) as u32;
    /// Past the fields whose size depends on the machine, so that it is the same on all.
    pub const STRINGS: u32 = offset_of!(Self, strings) as u32 + 1024;
    pub const INTERFACE_CACHE: u32 = offset_of!(Self, interface_cache) as u32;
    pub const INTERFACE_CACHE_BITS: u32 = INTERFACE_CACHE_SIZE.ilog2();

    /// Where the tables that are indexed by types, fields and methods end.
    pub const RESOLUTIONS_END: u32 = Self::INTERFACE_CACHE;
    /// The size of one that has a reserve, or whose dex has no more strings than that could.
    pub const SIZE: usize = Self::STRINGS as usize + size_of::<Slot>() * INDEX_COUNT;

    /// `dex` lies at a low address.
    pub fn new(dex: Dex<'static>, reserve: Option<&'static Reserve>) -> &'static Self {
        Self::anywhere(dex, reserve, Symbols::after(&dex))
    }

    /// The same, in memory that the caller chooses.
    ///
    /// # Safety
    /// It is [`SIZE`](Self::SIZE) zeroed bytes, which nothing else uses for as long as the file is used.
    pub unsafe fn at(
        address: u32,
        dex: Dex<'static>,
        reserve: Option<&'static Reserve>,
    ) -> &'static Self {
        // SAFETY: the caller's promise.
        unsafe { Self::write(address, INDEX_COUNT, dex, reserve, Symbols::after(&dex)) }
    }

    /// One with all its indices free, for the reserve's classes once this one's are promised.
    pub fn sibling(&self) -> &'static Self {
        Self::anywhere(self.dex, self.reserve, Symbols::alone())
    }

    fn anywhere(
        dex: Dex<'static>,
        reserve: Option<&'static Reserve>,
        symbols: Symbols,
    ) -> &'static Self {
        let string_count = if reserve.is_some() { INDEX_COUNT } else { dex.string_count() };
        let region = Region::reserve(Self::STRINGS as usize + size_of::<Slot>() * string_count)
            .unwrap_or_else(|error| fatal(format_args!("no memory is left for classes: {error}")));
        // SAFETY: the region is ours for good.
        unsafe { Self::write(region.leak(), string_count, dex, reserve, symbols) }
    }

    /// # Safety
    /// The memory is zeroed and unused, and has room for the strings' slots after the structure.
    unsafe fn write(
        address: u32,
        string_count: usize,
        dex: Dex<'static>,
        reserve: Option<&'static Reserve>,
        symbols: Symbols,
    ) -> &'static Self {
        let file = pointer::<Self>(address);
        // SAFETY: zero is a valid empty entry in every table, and the other fields are written here.
        unsafe {
            let strings =
                std::slice::from_raw_parts(pointer(address + Self::STRINGS), string_count);
            (&raw mut (*file).strings).write(strings);
            (&raw mut (*file).dex).write(dex);
            (&raw mut (*file).reserve).write(reserve);
            (&raw mut (*file).symbols).write(symbols);
            &*file
        }
    }

    pub fn string(&self, index: StringIdx) -> Result<Mutf8<'static>> {
        self.symbols.string(index).unwrap_or_else(|| self.dex.string(index))
    }

    pub fn descriptor(&self, index: TypeIdx) -> Result<Mutf8<'static>> {
        match self.symbols.ty(index).zip(self.reserve) {
            Some((id, reserve)) => Ok(reserve.descriptor(id?)),
            None => self.dex.descriptor(index),
        }
    }

    /// Whether an index of the one's dex means the same in the other's.
    #[inline]
    pub fn has_dex_of(&self, other: &Self) -> bool {
        self.dex.bytes().as_ptr() == other.dex.bytes().as_ptr()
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

    /// The root that holds the string once it is resolved, and null until then.
    #[inline(always)]
    pub fn string_slot(&self, index: StringIdx) -> Option<&'static Slot> {
        self.strings.get(index.as_usize())
    }

    #[inline(always)]
    pub fn plain_offset(&self, index: FieldIdx) -> Option<u32> {
        Some(self.plain_offsets.get(index.as_usize())?.load(Relaxed).into()).filter(|&at| at != 0)
    }

    /// It acquires all that the class's initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub fn plain_static(&self, index: FieldIdx) -> Option<u32> {
        Some(self.plain_statics.get(index.as_usize())?.load(Acquire)).filter(|&at| at != 0)
    }

    /// Brings [`plain_static`](Self::plain_static) up to date.
    pub fn note_static_access(&self, index: FieldIdx) {
        if let Some(field) = self.resolved_field(index)
            && field.is_static()
            && !field.is_volatile()
            && field.class().is_initialized()
        {
            self.plain_statics[index.as_usize()].store(field.offset, Release);
        }
    }

    /// Whether the tables have room for an index.
    pub fn can_remember(index: u32) -> bool {
        (index as usize) < INDEX_COUNT
    }

    pub fn remember_class(&self, index: TypeIdx, class: &'static Class) {
        self.classes[index.as_usize()].set(class);
    }

    pub fn remember_method(&self, index: MethodIdx, method: &'static Method) {
        self.methods[index.as_usize()].set(method);
    }

    pub fn remember_field(&self, index: FieldIdx, field: &'static Field) {
        self.fields[index.as_usize()].set(field);
        if !field.is_static() && !field.is_volatile() {
            self.plain_offsets[index.as_usize()]
                .store(field.offset.try_into().unwrap_or(0), Relaxed);
        }
    }
}
