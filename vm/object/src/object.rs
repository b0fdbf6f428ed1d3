//! References to objects, and the words that hold them.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use dexfmt::Storage;
use fulmar_core::layout::{ArrayHeader, OBJECT_ALIGNMENT, ObjectHeader};
use fulmar_memory::{Low, pointer};

use crate::fault::{Kind, Result};
use crate::metadata::{Class, Field};

/// Proof that no object moves during `'a`. It is borrowed from a token that every safepoint takes
/// by `&mut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoGc<'a>(PhantomData<(&'a (), *const ())>);

impl NoGc<'_> {
    /// # Safety
    /// Nothing that is got through the result is used after a collection has moved it.
    #[inline(always)]
    pub const unsafe fn assume() -> Self {
        Self(PhantomData)
    }
}

/// A reference that is not null, and is good until the next safepoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object<'a>(NonZeroU32, PhantomData<NoGc<'a>>);

impl<'a> Object<'a> {
    /// # Safety
    /// `address` is zero, or that of an object.
    #[inline(always)]
    pub unsafe fn from_address(address: u32, _: NoGc<'a>) -> Option<Self> {
        NonZeroU32::new(address).map(|address| Self(address, PhantomData))
    }

    #[inline(always)]
    pub fn no_gc(self) -> NoGc<'a> {
        NoGc(PhantomData)
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    pub fn class(self) -> &'static Class {
        // SAFETY: an object starts with the address of its class.
        unsafe { &*pointer((*pointer::<ObjectHeader>(self.address())).class) }
    }

    #[inline(always)]
    pub fn lock_bits(self) -> u32 {
        // SAFETY: it is only read.
        unsafe { self.lock_word() }.load(Relaxed)
    }

    /// # Safety
    /// Whatever is stored there is a [`lock_word`](fulmar_core::layout::lock_word).
    #[inline(always)]
    pub unsafe fn lock_word(self) -> &'a AtomicU32 {
        // SAFETY: an object starts with a header.
        unsafe { &(*pointer::<ObjectHeader>(self.address())).lock }
    }

    /// # Safety
    /// The object is an array.
    #[inline(always)]
    pub unsafe fn length_unchecked(self) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { (*pointer::<ArrayHeader>(self.address())).length }
    }

    /// Zero unless the object is an array.
    #[inline(always)]
    pub fn length(self) -> u32 {
        // SAFETY: just checked.
        if self.class().is_array() { unsafe { self.length_unchecked() } } else { 0 }
    }

    /// In bytes, with the header and padding.
    #[inline(always)]
    pub fn size(self) -> u32 {
        let class = self.class();
        if !class.is_array() {
            return class.instance_size;
        }
        let end = class.instance_size + (self.length() << class.element_shift);
        (end + OBJECT_ALIGNMENT - 1) & !(OBJECT_ALIGNMENT - 1)
    }

    /// Panics if the object has no such field.
    #[inline]
    pub fn field<T>(self, field: FieldOffset<T>) -> &'a T {
        assert!(self.class().is_subtype_of(&field.class));
        // SAFETY: the object's class has the field, which holds a `T`.
        unsafe { &*pointer(self.address() + field.offset) }
    }

    /// What a reference field holds.
    #[inline]
    pub fn follow(self, field: FieldOffset<Slot>) -> Option<Self> {
        self.field(field).get(self.no_gc())
    }

    /// The strong references in an instance.
    #[inline(always)]
    pub fn strong_fields(self) -> impl Iterator<Item = &'a Slot> {
        let offsets = self.class().reference_offsets().iter();
        // SAFETY: a class lists the offsets of its reference fields.
        offsets.map(move |offset| unsafe { &*pointer(self.address() + offset) })
    }
}

/// A Rust type through which an instance field can be seen.
///
/// # Safety
/// It can be laid over a field of this storage, and shared between threads.
pub unsafe trait FieldType {
    const STORAGES: &[Storage];
}

// SAFETY: each is an atomic of the size of its storages, and only a slot stands for a reference.
unsafe impl FieldType for Slot {
    const STORAGES: &[Storage] = &[Storage::Object];
}

// SAFETY: as above.
unsafe impl FieldType for AtomicU32 {
    const STORAGES: &[Storage] = &[Storage::Word];
}

// SAFETY: as above.
unsafe impl FieldType for AtomicU8 {
    const STORAGES: &[Storage] = &[Storage::Boolean, Storage::Byte];
}

/// Where an instance field is, to be seen as a `T`.
#[repr(C)]
pub struct FieldOffset<T> {
    offset: u32,
    class: Low<Class>,
    contents: PhantomData<T>,
}

impl<T: FieldType> FieldOffset<T> {
    /// `None` if the field is static or of another type.
    pub fn of(field: &Field) -> Option<Self> {
        let fits = !field.is_static() && T::STORAGES.contains(&field.storage);
        fits.then_some(Self { offset: field.offset, class: field.class, contents: PhantomData })
    }

    /// A field that the VM knows by name.
    pub fn named(class: &Class, name: &str) -> Result<Self> {
        let offset = class.field_named(name.as_bytes()).and_then(Self::of);
        offset.ok_or_else(|| Kind::NoSuchField.because(format_args!("{class}.{name}")))
    }

    pub fn get(self) -> u32 {
        self.offset
    }
}

impl<T> Clone for FieldOffset<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for FieldOffset<T> {}

/// A word that holds a reference or null, and that the collector updates.
#[repr(transparent)]
pub struct Slot(AtomicU32);

impl Slot {
    pub const fn null() -> Self {
        Self(AtomicU32::new(0))
    }

    #[inline(always)]
    pub fn get<'a>(&self, no_gc: NoGc<'a>) -> Option<Object<'a>> {
        // SAFETY: whoever has set it has promised that the collector keeps it up to date.
        unsafe { Object::from_address(self.bits(), no_gc) }
    }

    /// # Safety
    /// The collector will find the slot: it is a root, or a card that covers it is marked.
    #[inline(always)]
    pub unsafe fn set(&self, value: Option<Object<'_>>) {
        self.0.store(value.map_or(0, Object::address), Relaxed);
    }

    #[inline(always)]
    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    #[inline(always)]
    pub fn is_null(&self) -> bool {
        self.bits() == 0
    }

    #[inline(always)]
    pub fn bits(&self) -> u32 {
        self.0.load(Relaxed)
    }

    /// # Safety
    /// As for [`set`](Self::set), and `bits` is where an object will be when anyone next looks.
    #[inline(always)]
    pub unsafe fn set_bits(&self, bits: u32) {
        self.0.store(bits, Relaxed);
    }
}
