//! The Rust types that a native's parameters may have.

use std::cell::Cell;

use fulmar_memory::Low;
use fulmar_object::{Class, Element, Method, Slot};
use fulmar_threads::Handle;

use crate::strings;
use crate::upcalls::Arguments;
use crate::vm::Context;

/// Conversions that copy are kept out of line: there are hundreds of natives to repeat them in.
pub trait Argument<'t>: Sized {
    /// `None` for a null that the type cannot hold.
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self>;
}

impl<'t> Arguments<'t> {
    #[inline]
    fn word(&mut self) -> &'t Cell<u32> {
        self.shape.references >>= 1;
        self.words.next().expect("a native takes no more than its descriptor says")
    }

    #[inline]
    fn wide(&mut self) -> u64 {
        u64::from(self.word().get()) | u64::from(self.word().get()) << 32
    }

    #[inline]
    pub(super) fn check_result(&self, is_reference: bool) {
        assert!(self.shape.returns_reference == is_reference);
    }
}

macro_rules! numbers {
    ($($ty:ty: |$arguments:ident| $take:expr;)*) => {$(
        impl Argument<'_> for $ty {
            #[inline]
            fn take(_: &Context<'_>, $arguments: &mut Arguments<'_>) -> Option<Self> {
                Some($take)
            }
        }
    )*};
}

numbers! {
    bool: |from| from.word().get() != 0;
    i8: |from| from.word().get() as i8;
    i16: |from| from.word().get() as i16;
    u16: |from| from.word().get() as u16;
    i32: |from| from.word().get() as i32;
    u32: |from| from.word().get();
    i64: |from| from.wide() as i64;
    u64: |from| from.wide();
    f32: |from| f32::from_bits(from.word().get());
    f64: |from| f64::from_bits(from.wide());
}

impl<'t> Argument<'t> for &'t Handle {
    #[inline]
    fn take(_: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        assert!(arguments.shape.references & 1 != 0);
        // SAFETY: a slot is a word, and a native's reference arguments are roots.
        unsafe { Handle::of(&*arguments.word().as_ptr().cast::<Slot>()) }
    }
}

impl<'t> Argument<'t> for Option<&'t Handle> {
    #[inline]
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        Some(<&Handle>::take(cx, arguments))
    }
}

/// From a `java.lang.Class`.
impl<'t> Argument<'t> for &'static Class {
    #[inline(never)]
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        cx.vm.known.mirrored_class(<&Handle>::take(cx, arguments)?.get(cx))
    }
}

/// From an `int` that holds its address.
impl Argument<'_> for &'static Method {
    fn take(_: &Context<'_>, arguments: &mut Arguments<'_>) -> Option<Self> {
        // SAFETY: the kernel passes back only the addresses that the VM gave it.
        unsafe { Low::from_address(arguments.word().get()) }.map(Low::get)
    }
}

impl<'t> Argument<'t> for String {
    #[inline(never)]
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        Some(strings::to_string(cx.vm, <&Handle>::take(cx, arguments)?.get(cx)))
    }
}

/// A copy of a primitive array.
impl<'t, T: Element> Argument<'t> for Vec<T> {
    #[inline(never)]
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        Some(<&Handle>::take(cx, arguments)?.get(cx).to_vec())
    }
}
