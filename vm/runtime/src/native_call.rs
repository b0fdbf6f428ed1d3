//! How a plain Rust function becomes a native method.
//!
//! ```text
//! pub const NATIVES: &[Native] = natives! {
//!     "Lfulmar/os/Descriptors;" { "close(I)I" => close, "read(I[BII)I" => read }
//! };
//!
//! fn close(_: &Thread, descriptor: i32) -> i32
//! fn read(thread: &Thread, descriptor: i32, bytes: &Handle, offset: i32, length: i32) -> Result<i32>
//! ```
//!
//! The thread comes first, then the receiver if there is one, then the parameters, as any type
//! that implements [`Argument`]. Null throws, unless the type is an `Option`. The result is any
//! type that implements [`Return`]. Whatever may wait goes inside [`Thread::blocking`].

use std::cell::Cell;

use crate::class::{Class, Method};
use crate::fault::{Fault, OrThrow, Result};
use crate::heap::{Element, Handle, Object, Slot};
use crate::loader::known;
use crate::memory::Low;
use crate::strings;
use crate::thread::{Frame, Thread};

pub struct Native {
    /// The descriptor of the declaring class.
    pub class: &'static str,
    /// The name and the descriptor, as in `charAt(I)C`.
    pub signature: &'static str,
    pub function: for<'t> fn(&'t Thread, Arguments<'t>) -> Result<u64>,
}

/// A table of [`Native`]s: see the module's example.
#[macro_export]
macro_rules! natives {
    ($($class:literal { $($signature:literal => $function:expr),* $(,)? })*) => {
        &[$($($crate::native_call::Native {
            class: $class,
            signature: $signature,
            function: |thread, arguments| $crate::native_call::Function::call($function, thread, arguments),
        },)*)*]
    };
}

/// The registers of a native's frame that have not been read yet.
pub struct Arguments<'t>(std::slice::Iter<'t, Cell<u32>>);

impl<'t> Arguments<'t> {
    #[inline]
    pub(crate) fn of(frame: Frame) -> Self {
        Self(frame.registers().iter())
    }

    #[inline]
    fn register(&mut self) -> &'t Cell<u32> {
        self.0.next().expect("a native takes no more than its descriptor says")
    }

    #[inline]
    fn wide(&mut self) -> u64 {
        u64::from(self.register().get()) | u64::from(self.register().get()) << 32
    }
}

/// Conversions that copy are kept out of line: there are hundreds of natives to repeat them in.
pub trait Argument<'t>: Sized {
    /// `None` for a null that the type cannot hold. Never a safepoint.
    fn take(arguments: &mut Arguments<'t>) -> Option<Self>;
}

pub trait Return {
    fn into_bits(self, thread: &Thread) -> Result<u64>;
}

macro_rules! conversions {
    ($($ty:ty: |$arguments:ident| $take:expr, |$value:ident| $bits:expr;)*) => {$(
        impl Argument<'_> for $ty {
            #[inline]
            fn take($arguments: &mut Arguments<'_>) -> Option<Self> {
                Some($take)
            }
        }

        impl Return for $ty {
            #[inline]
            fn into_bits(self, _: &Thread) -> Result<u64> {
                let $value = self;
                Ok($bits)
            }
        }
    )*};
}

conversions! {
    bool: |from| from.register().get() != 0, |value| value.into();
    i8: |from| from.register().get() as i8, |value| value as u64;
    i16: |from| from.register().get() as i16, |value| value as u64;
    u16: |from| from.register().get() as u16, |value| value.into();
    i32: |from| from.register().get() as i32, |value| value as u64;
    u32: |from| from.register().get(), |value| value.into();
    i64: |from| from.wide() as i64, |value| value as u64;
    u64: |from| from.wide(), |value| value;
    f32: |from| f32::from_bits(from.register().get()), |value| value.to_bits().into();
    f64: |from| f64::from_bits(from.wide()), |value| value.to_bits();
}

impl<'t> Argument<'t> for &'t Handle {
    #[inline]
    fn take(arguments: &mut Arguments<'t>) -> Option<Self> {
        // SAFETY: a slot is a word, and a native's reference arguments are roots.
        Handle::of(unsafe { &*arguments.register().as_ptr().cast::<Slot>() })
    }
}

impl<'t> Argument<'t> for Option<&'t Handle> {
    #[inline]
    fn take(arguments: &mut Arguments<'t>) -> Option<Self> {
        Some(<&Handle>::take(arguments))
    }
}

/// From a `java.lang.Class`.
impl Argument<'_> for &'static Class {
    #[inline(never)]
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        <&Handle>::take(arguments)?.get().as_class()
    }
}

/// From an `int` that holds its address.
impl Argument<'_> for &'static Method {
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        // SAFETY: the kernel passes back only the addresses that the VM gave it.
        unsafe { Low::from_address(arguments.register().get()) }.map(Low::get)
    }
}

impl Argument<'_> for String {
    #[inline(never)]
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        Some(strings::to_string(<&Handle>::take(arguments)?.get()))
    }
}

/// A copy of a primitive array.
impl<T: Element> Argument<'_> for Vec<T> {
    #[inline(never)]
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        Some(<&Handle>::take(arguments)?.to_vec())
    }
}

impl Return for () {
    #[inline]
    fn into_bits(self, _: &Thread) -> Result<u64> {
        Ok(0)
    }
}

impl Return for Object {
    #[inline]
    fn into_bits(self, _: &Thread) -> Result<u64> {
        Ok(self.address().into())
    }
}

/// As its `java.lang.Class`.
impl Return for &'static Class {
    #[inline(never)]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        thread.mirror(self)?.into_bits(thread)
    }
}

impl Return for &str {
    #[inline(never)]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        strings::from_str(thread, self)?.into_bits(thread)
    }
}

impl Return for String {
    #[inline(never)]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        self.as_str().into_bits(thread)
    }
}

impl Return for dexfmt::Mutf8<'_> {
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        strings::from_mutf8(thread, self)?.into_bits(thread)
    }
}

/// As a primitive array.
impl<T: Element> Return for Vec<T> {
    #[inline(never)]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        thread.new_array_of(&self)?.into_bits(thread)
    }
}

impl Return for Vec<String> {
    #[inline(never)]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        let element = |text: &String| strings::from_str(thread, text);
        thread.new_object_array(known().string, self.iter(), element)?.into_bits(thread)
    }
}

impl Return for Vec<&'static Class> {
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        thread
            .new_object_array(known().class, self.into_iter(), |it| thread.mirror(it))?
            .into_bits(thread)
    }
}

/// `None` is null.
impl<T: Return> Return for Option<T> {
    #[inline]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        self.map_or(Ok(0), |value| value.into_bits(thread))
    }
}

impl<T: Return> Return for Result<T> {
    #[inline]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        self?.into_bits(thread)
    }
}

impl<T: Return> Return for Result<T, Fault> {
    #[inline]
    fn into_bits(self, thread: &Thread) -> Result<u64> {
        self.or_throw(thread).into_bits(thread)
    }
}

/// A function whose parameters, after the thread, are the tuple `P`.
pub trait Function<'t, P> {
    fn call(self, thread: &'t Thread, arguments: Arguments<'t>) -> Result<u64>;
}

macro_rules! functions {
    () => { functions!(@one); };
    ($first:ident $($rest:ident)*) => {
        functions!(@one $first $($rest)*);
        functions!($($rest)*);
    };
    (@one $($parameter:ident)*) => {
        impl<'t, Body, R, $($parameter),*> Function<'t, ($($parameter,)*)> for Body
        where
            Body: FnOnce(&'t Thread, $($parameter),*) -> R,
            R: Return,
            $($parameter: Argument<'t>,)*
        {
            #[inline]
            #[allow(unused_mut, unused_variables, reason = "for a function without parameters")]
            fn call(self, thread: &'t Thread, mut arguments: Arguments<'t>) -> Result<u64> {
                self(thread, $($parameter::take(&mut arguments).or_throw(thread)?),*).into_bits(thread)
            }
        }
    };
}

functions!(A B C D E F G H I J);
