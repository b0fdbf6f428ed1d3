//! The elements of arrays.

use std::cell::Cell;
use std::ops::Range;

use fulmar_core::layout::{PRIMITIVE_ELEMENTS, REFERENCE_ELEMENTS};
use fulmar_memory::pointer;

use crate::fault::{Fault, Result};
use crate::metadata::Shape;
use crate::object::{Object, Slot};

/// A Rust type that stands for the elements of a primitive array.
///
/// # Safety
/// Every bit pattern is a value, and the type has the size of the array's elements.
pub unsafe trait Element: Copy + Default {
    const ARRAY: &'static [u8];
}

macro_rules! elements {
    ($($element:ty => $array:literal),*) => {$(
        // SAFETY: a number, of the size that Java gives it.
        unsafe impl Element for $element {
            const ARRAY: &'static [u8] = $array;
        }
    )*};
}

elements!(u8 => b"[B", u16 => b"[C", i16 => b"[S", i32 => b"[I", i64 => b"[J", f32 => b"[F", f64 => b"[D");

impl<'a> Object<'a> {
    /// Empty unless the object is a primitive array with elements of this size.
    #[inline]
    pub fn elements<T: Element>(self) -> &'a [Cell<T>] {
        let class = self.class();
        if class.shape != Shape::PrimitiveArray || 1 << class.element_shift != size_of::<T>() {
            return &[];
        }
        let start = pointer(self.address() + PRIMITIVE_ELEMENTS);
        // SAFETY: the array has this many elements of this size.
        unsafe { std::slice::from_raw_parts(start, self.length() as usize) }
    }

    /// Empty unless the object is an array of references.
    #[inline(always)]
    pub fn reference_elements(self) -> &'a [Slot] {
        let length = if self.class().shape == Shape::ObjectArray { self.length() } else { 0 };
        let start = pointer(self.address() + REFERENCE_ELEMENTS);
        // SAFETY: the array has this many references.
        unsafe { std::slice::from_raw_parts(start, length as usize) }
    }

    /// What the elements of an array of references hold.
    pub fn objects(self) -> impl ExactSizeIterator<Item = Option<Self>> {
        self.reference_elements().iter().map(move |slot| slot.get(self.no_gc()))
    }

    /// Fails unless the range is inside the array.
    #[inline(never)]
    pub fn range(self, offset: i32, count: i32) -> Result<Range<usize>> {
        let (length, end) = (self.length(), offset.saturating_add(count));
        if offset < 0 || count < 0 || end as u32 > length {
            let index = if offset < 0 { offset } else { end.saturating_sub(1) };
            return Err(Fault::ArrayIndex { index, length });
        }
        Ok(offset as usize..end as usize)
    }

    /// Fills `buffer` with the elements from `offset` on.
    pub fn read<T: Element>(self, offset: i32, buffer: &mut [T]) -> Result<()> {
        let elements = &self.elements::<T>()[self.range(offset, buffer.len() as i32)?];
        buffer.iter_mut().zip(elements).for_each(|(value, element)| *value = element.get());
        Ok(())
    }

    /// Copies `values` to the elements from `offset` on.
    pub fn write<T: Element>(self, offset: i32, values: &[T]) -> Result<()> {
        let elements = &self.elements::<T>()[self.range(offset, values.len() as i32)?];
        // SAFETY: the elements are cells, and no more than the values.
        unsafe { values.as_ptr().copy_to(elements.as_ptr().cast_mut().cast(), elements.len()) };
        Ok(())
    }

    pub fn to_vec<T: Element>(self) -> Vec<T> {
        self.elements().iter().map(Cell::get).collect()
    }
}
