//! How a plain Rust function becomes a native method.
//!
//! ```text
//! pub const NATIVES: &[Native] = natives! {
//!     "Lfulmar/os/Descriptors;" { "read(I[BII)I" => read, leaf "isOpen(I)Z" => is_open }
//! };
//!
//! fn read(cx: &mut Context, descriptor: i32, bytes: &Handle, offset: i32, length: i32) -> Result<i32>
//! fn is_open(_: &Context, descriptor: i32) -> bool
//! ```
//!
//! The context comes first, then the receiver if there is one, then the parameters, as any type
//! that implements [`Argument`]. Null throws, unless the type is an `Option`. The result is any
//! type that implements [`Return`]. Whatever may wait goes inside `blocking`.
//!
//! A *leaf* has only a shared context, so it cannot allocate, wait or load classes, and its result is
//! a [`Plain`] one. That makes it much cheaper to call: it has no frame, and must not look at the
//! thread's. If it fails it may be called again, so what it has done by then must bear repeating.
//! One that gives a class is marked `mirror`, and is as cheap once that class has its mirror.

mod arguments;
mod bind;
mod results;

pub use arguments::Argument;
pub use results::{Plain, Return};

use fulmar_object::{Class, Fault, Result};

pub use crate::upcalls::{Arguments, Body, Native};
use crate::vm::Context;

/// A table of [`Native`]s: see the module's example.
#[macro_export]
macro_rules! natives {
    ($($class:literal { $($($kind:ident)? $signature:literal => $function:expr),* $(,)? })*) => {
        &[$($($crate::native_call::Native {
            class: $class,
            signature: $signature,
            body: $crate::natives!(@body $($kind)? => $function),
        },)*)*]
    };
    (@body leaf => $function:expr) => {
        $crate::native_call::Body::Leaf(|cx, mut arguments| {
            use $crate::native_call::{Function, leaf_result};
            let parameters = $crate::native_call::Parameters::take(cx, &mut arguments)?;
            leaf_result(Function::call($function, cx, parameters), &arguments)
        })
    };
    (@body mirror => $function:expr) => {
        $crate::native_call::Body::Mirror(|cx, mut arguments| {
            let parameters = $crate::native_call::Parameters::take(cx, &mut arguments)?;
            $crate::native_call::mirror_result(
                $crate::native_call::Function::call($function, cx, parameters),
                &arguments,
            )
        })
    };
    (@body => $function:expr) => {
        $crate::native_call::Body::Full(|cx, mut arguments| {
            use $crate::native_call::{Function, full_result};
            let parameters = $crate::native_call::Parameters::take(cx, &mut arguments)?;
            full_result(Function::call($function, &mut *cx, parameters), cx, &arguments)
        })
    };
}

#[doc(hidden)]
#[inline]
pub fn leaf_result<R: Plain>(result: R, arguments: &Arguments<'_>) -> Result<u64> {
    arguments.check_result(R::IS_REFERENCE);
    result.into_bits()
}

#[doc(hidden)]
#[inline]
pub fn mirror_result(
    class: impl Into<Option<&'static Class>>,
    arguments: &Arguments<'_>,
) -> Result<Option<&'static Class>> {
    arguments.check_result(true);
    Ok(class.into())
}

#[doc(hidden)]
#[inline]
pub fn full_result<'t, R: Return<'t>>(
    result: R,
    cx: &mut Context<'t>,
    arguments: &Arguments<'_>,
) -> Result<u64> {
    arguments.check_result(R::IS_REFERENCE);
    result.into_bits(cx)
}

/// A tuple of [`Argument`]s.
pub trait Parameters<'t>: Sized {
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Result<Self>;
}

/// A function whose parameters, after a context of the type `C`, are the tuple `P`.
pub trait Function<C, P> {
    type Output;

    fn call(self, cx: C, parameters: P) -> Self::Output;
}

macro_rules! functions {
    () => { functions!(@one); };
    ($first:ident $($rest:ident)*) => {
        functions!(@one $first $($rest)*);
        functions!($($rest)*);
    };
    (@one $($parameter:ident)*) => {
        impl<'t, $($parameter: Argument<'t>),*> Parameters<'t> for ($($parameter,)*) {
            #[inline]
            #[allow(unused_variables, reason = "for a function without parameters")]
            fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Result<Self> {
                Ok(($($parameter::take(cx, arguments).ok_or(Fault::NullPointer)?,)*))
            }
        }

        impl<Body, Cx, R, $($parameter),*> Function<Cx, ($($parameter,)*)> for Body
        where
            Body: FnOnce(Cx, $($parameter),*) -> R,
        {
            type Output = R;

            #[inline]
            #[allow(non_snake_case)]
            fn call(self, cx: Cx, ($($parameter,)*): ($($parameter,)*)) -> R {
                self(cx, $($parameter),*)
            }
        }
    };
}

functions!(A B C D E F G H I J);
