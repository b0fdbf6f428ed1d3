//! 32-bit references to immortal data.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

#[inline(always)]
pub fn pointer<T>(address: u32) -> *mut T {
    std::ptr::with_exposed_provenance_mut(address as usize)
}

/// The address of something that lies in a [`Region`](crate::Region).
#[inline(always)]
pub fn address_of<T: ?Sized>(value: &T) -> u32 {
    let address = std::ptr::from_ref(value).cast::<u8>().expose_provenance();
    debug_assert!(u32::try_from(address).is_ok());
    address as u32
}

/// A `&'static T` in four bytes. Equal means identical.
#[repr(transparent)]
pub struct Low<T: 'static>(NonZeroU32, PhantomData<&'static T>);

impl<T> Low<T> {
    pub fn new(value: &'static T) -> Self {
        let address = u32::try_from(std::ptr::from_ref(value).expose_provenance());
        Self(address.ok().and_then(NonZeroU32::new).expect("a low address"), PhantomData)
    }

    /// # Safety
    /// `address` is zero, or that of an immortal `T`.
    #[inline(always)]
    pub unsafe fn from_address(address: u32) -> Option<Self> {
        NonZeroU32::new(address).map(|address| Self(address, PhantomData))
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    pub fn get(self) -> &'static T {
        // SAFETY: both constructors demand an immortal `T`.
        unsafe { &*pointer(self.address()) }
    }
}

impl<T> Clone for Low<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Low<T> {}

impl<T> PartialEq for Low<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Deref for Low<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.get()
    }
}

/// A `&'static [T]` in eight bytes.
#[repr(C)]
pub struct LowSlice<T: 'static> {
    start: u32,
    length: u32,
    elements: PhantomData<&'static [T]>,
}

impl<T> LowSlice<T> {
    pub const EMPTY: Self =
        Self { start: align_of::<T>() as u32, length: 0, elements: PhantomData };

    pub fn new(values: &'static [T]) -> Self {
        let Some(first) = values.first() else { return Self::EMPTY };
        Self {
            start: Low::new(first).address(),
            length: values.len() as u32,
            elements: PhantomData,
        }
    }

    #[inline(always)]
    pub fn get(self) -> &'static [T] {
        // SAFETY: it was made from such a slice, or is empty and aligned.
        unsafe { std::slice::from_raw_parts(pointer(self.start), self.length as usize) }
    }
}

impl<T> Clone for LowSlice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for LowSlice<T> {}

/// An `Option<&'static T>` that threads share. Zeroed memory is an empty cell.
#[repr(transparent)]
pub struct LowCell<T: 'static>(AtomicU32, PhantomData<&'static T>);

impl<T> LowCell<T> {
    pub const fn empty() -> Self {
        Self(AtomicU32::new(0), PhantomData)
    }

    /// Needs no barrier: every supported processor orders a load after that of its address.
    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only `set` writes the cell.
        unsafe { Low::from_address(self.0.load(Ordering::Relaxed)) }.map(Low::get)
    }

    /// Racing threads may each make a value, and the last one stays.
    pub fn get_or_set(&self, make: impl FnOnce() -> &'static T) -> &'static T {
        self.get().unwrap_or_else(|| {
            let value = make();
            self.set(value);
            value
        })
    }

    pub fn set(&self, value: &'static T) {
        self.0.store(Low::new(value).address(), Ordering::Release);
    }
}
