//! The Rust types that a native's result may have.

use dexfmt::Mutf8;
use fulmar_object::{Class, Object, Result};
use fulmar_threads::Local;

use crate::strings;
use crate::vm::Context;

/// A result that needs nothing to be made. Only this module has any, so none is a forged reference.
pub trait Plain: sealed::Sealed {
    const IS_REFERENCE: bool;

    fn into_bits(self) -> Result<u64>;
}

pub trait Return<'t>: sealed::Sealed {
    const IS_REFERENCE: bool;

    /// The bits of a reference are good until the next safepoint.
    fn into_bits(self, cx: &mut Context<'t>) -> Result<u64>;
}

mod sealed {
    pub trait Sealed {}

    impl<T> Sealed for Vec<T> {}
    impl<T: Sealed> Sealed for Option<T> {}
    impl<T: Sealed> Sealed for fulmar_object::Result<T> {}
    impl Sealed for fulmar_object::Object<'_> {}
    impl Sealed for &fulmar_object::Class {}
    impl Sealed for fulmar_threads::Local<'_> {}
    impl Sealed for dexfmt::Mutf8<'_> {}
    impl Sealed for &str {}
    impl Sealed for String {}
}

macro_rules! numbers {
    ($($ty:ty: |$value:pat_param| $bits:expr;)*) => {$(
        impl sealed::Sealed for $ty {}

        impl Plain for $ty {
            const IS_REFERENCE: bool = false;

            #[inline]
            fn into_bits(self) -> Result<u64> {
                let $value = self;
                Ok($bits)
            }
        }

        impl Return<'_> for $ty {
            const IS_REFERENCE: bool = false;

            #[inline]
            fn into_bits(self, _: &mut Context<'_>) -> Result<u64> {
                Plain::into_bits(self)
            }
        }
    )*};
}

numbers! {
    (): |()| 0;
    bool: |value| value.into();
    i8: |value| value as u64;
    i16: |value| value as u64;
    u16: |value| value.into();
    i32: |value| value as u64;
    u32: |value| value.into();
    i64: |value| value as u64;
    u64: |value| value;
    f32: |value| value.to_bits().into();
    f64: |value| value.to_bits();
}

impl Plain for Object<'_> {
    const IS_REFERENCE: bool = true;

    #[inline]
    fn into_bits(self) -> Result<u64> {
        Ok(self.address().into())
    }
}

/// `None` is null, or zero.
impl<T: Plain> Plain for Option<T> {
    const IS_REFERENCE: bool = T::IS_REFERENCE;

    #[inline]
    fn into_bits(self) -> Result<u64> {
        self.map_or(Ok(0), T::into_bits)
    }
}

impl<T: Plain> Plain for Result<T> {
    const IS_REFERENCE: bool = T::IS_REFERENCE;

    #[inline]
    fn into_bits(self) -> Result<u64> {
        self?.into_bits()
    }
}

/// `None` is null, or zero.
impl<'t, T: Return<'t>> Return<'t> for Option<T> {
    const IS_REFERENCE: bool = T::IS_REFERENCE;

    #[inline]
    fn into_bits(self, cx: &mut Context<'t>) -> Result<u64> {
        self.map_or(Ok(0), |value| value.into_bits(cx))
    }
}

impl<'t, T: Return<'t>> Return<'t> for Result<T> {
    const IS_REFERENCE: bool = T::IS_REFERENCE;

    #[inline]
    fn into_bits(self, cx: &mut Context<'t>) -> Result<u64> {
        self?.into_bits(cx)
    }
}

/// Each row says how to make the object.
macro_rules! objects {
    ($(for $ty:ty: |$cx:ident, $value:ident| $make:expr;)*) => {$(
        impl<'t> Return<'t> for $ty {
            const IS_REFERENCE: bool = true;

            #[inline(never)]
            fn into_bits(self, $cx: &mut Context<'t>) -> Result<u64> {
                let $value = self;
                let object: Local<'t> = $make;
                Ok(object.get($cx).address().into())
            }
        }
    )*};
}

objects! {
    for Local<'t>: |cx, object| object;
    for &'static Class: |cx, class| cx.mirror(class)?;
    for &str: |cx, text| strings::from_str(cx, text)?;
    for String: |cx, text| strings::from_str(cx, &text)?;
    for Mutf8<'_>: |cx, text| strings::from_mutf8(cx, text)?;
    for Vec<u8>: |cx, values| cx.new_array_of(&values)?;
    for Vec<i32>: |cx, values| cx.new_array_of(&values)?;
    for Vec<String>: |cx, texts| {
        let element = |cx: &mut Context<'t>, text: &String| strings::from_str(cx, text);
        cx.new_object_array(cx.vm.known.string, texts.iter(), element)?
    };
    for Vec<&'static Class>: |cx, classes| {
        cx.new_object_array(cx.vm.known.class, classes.into_iter(), Context::mirror)?
    };
}
