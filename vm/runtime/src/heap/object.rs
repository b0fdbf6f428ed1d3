//! References to objects, and the words that hold them.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fulmar_core::layout::{ArrayHeader, OBJECT_ALIGNMENT, ObjectHeader};

use super::mark_card;
use crate::class::{Class, Field, storage_size};
use crate::loader::known;
use crate::memory::{Low, pointer};
use crate::thread::Thread;

/// A reference that is good until the next safepoint. To keep it longer, [`Thread::hold`] it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonZeroU32, PhantomData<*const ()>);

impl Object {
    /// # Safety
    /// `address` is zero, or that of an object.
    #[inline(always)]
    pub unsafe fn from_address(address: u32) -> Option<Self> {
        NonZeroU32::new(address).map(|address| Self(address, PhantomData))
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
    pub fn lock_word<'a>(self) -> &'a AtomicU32 {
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

    /// A field of the object's class.
    #[inline]
    pub fn field<'a, T>(self, offset: FieldOffset<T>) -> &'a T {
        assert!(offset.0 < self.class().instance_size);
        // SAFETY: the field is inside the object, and has the size and alignment of `T`.
        unsafe { &*pointer(self.address() + offset.0) }
    }

    pub fn set_field(self, thread: &Thread, offset: FieldOffset<Slot>, value: Option<Object>) {
        self.field(offset).set(value);
        mark_card(thread, self.address());
    }

    /// The class that a `java.lang.Class` stands for, or `None` for any other object.
    pub fn as_class(self) -> Option<&'static Class> {
        let known = known();
        let address = (self.class() == known.class).then(|| self.field(known.class_address))?;
        // SAFETY: only `Thread::mirror` writes the field.
        unsafe { Low::from_address(address.load(Relaxed)) }.map(Low::get)
    }

    /// The strong references in an instance.
    #[inline(always)]
    pub(super) fn reference_fields<'a>(self) -> impl Iterator<Item = &'a Slot> {
        let offsets = self.class().reference_offsets.iter();
        // SAFETY: the linker lists the offsets of reference fields.
        offsets.map(move |offset| unsafe { &*pointer(self.address() + offset) })
    }
}

/// Where an instance field is, to be seen as the atomic type `T`.
pub struct FieldOffset<T>(u32, PhantomData<T>);

impl<T> FieldOffset<T> {
    /// `None` if the field is static or of another size.
    pub fn of(field: &Field) -> Option<Self> {
        let fits = !field.is_static() && storage_size(field.storage) as usize == size_of::<T>();
        fits.then_some(Self(field.offset, PhantomData))
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl<T> Clone for FieldOffset<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for FieldOffset<T> {}

/// A word that holds a reference or null, and that the collector updates. A store to a slot in
/// the heap must also mark a card.
#[derive(Default)]
#[repr(transparent)]
pub struct Slot(AtomicU32);

impl Slot {
    pub const fn null() -> Self {
        Self(AtomicU32::new(0))
    }

    #[inline(always)]
    pub fn get(&self) -> Option<Object> {
        // SAFETY: a slot holds a reference or null.
        unsafe { Object::from_address(self.bits()) }
    }

    #[inline(always)]
    pub fn set(&self, value: Option<Object>) {
        self.set_bits(value.map_or(0, Object::address));
    }

    pub fn take(&self) -> Option<Object> {
        self.get().inspect(|_| self.set(None))
    }

    #[inline(always)]
    pub fn bits(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn set_bits(&self, bits: u32) {
        self.0.store(bits, Relaxed);
    }
}
