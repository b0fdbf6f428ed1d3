//! The elements of arrays.

use std::cell::Cell;
use std::ops::Range;

use fulmar_core::layout::{PRIMITIVE_ELEMENTS, REFERENCE_ELEMENTS};

use super::{Handle, Object, Slot, cards, mark_card};
use crate::class::{Class, Shape, source_name};
use crate::fault::{Fault, Kind, OrThrow, Result};
use crate::loader;
use crate::memory::{address_of, pointer};
use crate::thread::Thread;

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

impl Object {
    /// Empty unless the object is a primitive array with elements of this size.
    #[inline]
    pub fn elements<'a, T: Element>(self) -> &'a [Cell<T>] {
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
    pub fn reference_elements<'a>(self) -> &'a [Slot] {
        let length = if self.class().shape == Shape::ObjectArray { self.length() } else { 0 };
        let start = pointer(self.address() + REFERENCE_ELEMENTS);
        // SAFETY: the array has this many references.
        unsafe { std::slice::from_raw_parts(start, length as usize) }
    }

    /// Stores into an array of references, with no type check.
    pub fn set_element(self, thread: &Thread, index: usize, value: Option<Object>) {
        let slot = &self.reference_elements()[index];
        slot.set(value);
        mark_card(thread, address_of(slot));
    }

    /// Copies `values` into a primitive array, from `offset` on.
    pub fn write<T: Element>(self, offset: usize, values: &[T]) {
        let elements = &self.elements::<T>()[offset..][..values.len()];
        // SAFETY: the elements are cells, and as many as the values.
        unsafe { values.as_ptr().copy_to(elements.as_ptr().cast_mut().cast(), values.len()) };
    }
}

/// For natives. A range that is not inside the array throws.
impl Handle {
    pub fn length(&self) -> usize {
        self.get().length() as usize
    }

    #[inline(never)]
    pub fn range(&self, thread: &Thread, offset: i32, count: i32) -> Result<Range<usize>> {
        let (length, end) = (self.get().length(), offset.saturating_add(count));
        if offset < 0 || count < 0 || end as u32 > length {
            let index = if offset < 0 { offset } else { end.saturating_sub(1) };
            return Err(thread.throw(Fault::ArrayIndex { index, length }));
        }
        Ok(offset as usize..end as usize)
    }

    /// Fills `buffer` with the elements from `offset` on.
    pub fn read<T: Element>(&self, thread: &Thread, offset: i32, buffer: &mut [T]) -> Result<()> {
        let range = self.range(thread, offset, buffer.len() as i32)?;
        let elements = &self.get().elements::<T>()[range];
        buffer.iter_mut().zip(elements).for_each(|(value, element)| *value = element.get());
        Ok(())
    }

    pub fn write<T: Element>(&self, thread: &Thread, offset: i32, values: &[T]) -> Result<()> {
        let range = self.range(thread, offset, values.len() as i32)?;
        self.get().write(range.start, values);
        Ok(())
    }

    pub fn to_vec<T: Element>(&self) -> Vec<T> {
        self.get().elements().iter().map(Cell::get).collect()
    }
}

impl Thread {
    #[inline(never)]
    pub fn new_array_of<T: Element>(&self, values: &[T]) -> Result<Object> {
        let class = match T::ARRAY {
            b"[B" => loader::known().byte_array,
            descriptor => loader::load_class(self, descriptor).or_throw(self)?,
        };
        let array = self.new_array(class, values.len().try_into().unwrap_or(i32::MAX))?;
        array.write(0, values);
        Ok(array)
    }

    /// An array with one element, of the class `component`, for each item.
    pub fn new_object_array<T>(
        &self,
        component: &'static Class,
        items: impl ExactSizeIterator<Item = T>,
        mut element: impl FnMut(T) -> Result<Object>,
    ) -> Result<Object> {
        let class = loader::array_of(self, component).or_throw(self)?;
        let array = self.hold(self.new_array(class, items.len() as i32)?);
        for (index, item) in items.enumerate() {
            let value = element(item)?;
            array.get().set_element(self, index, Some(value));
        }
        Ok(array.get())
    }
}

/// `System.arraycopy`. It is no safepoint.
pub fn copy_array(
    from: Object,
    start: i32,
    to: Object,
    target: i32,
    count: i32,
) -> Result<(), Fault> {
    let (from_class, to_class) = (from.class(), to.class());
    let both_hold_objects =
        from_class.shape == Shape::ObjectArray && to_class.shape == Shape::ObjectArray;
    if !both_hold_objects && (from_class != to_class || !from_class.is_array()) {
        return Err(type_mismatch(from_class, to_class));
    }
    let [start_at, target_at, length] = [start, target, count].map(|value| value as u32);
    if (start | target | count) < 0
        || start_at + length > from.length()
        || target_at + length > to.length()
    {
        return Err(out_of_bounds(from, start, to, target, count));
    }
    if !both_hold_objects {
        let shift = from_class.element_shift;
        let at =
            |array: Object, index| array.address() + from_class.instance_size + (index << shift);
        // SAFETY: both ranges are inside their arrays, which have the same type.
        unsafe {
            pointer::<u8>(at(from, start_at))
                .copy_to(pointer(at(to, target_at)), (length << shift) as usize)
        };
        return Ok(());
    }
    let sources = &from.reference_elements()[start as usize..][..count as usize];
    let targets = &to.reference_elements()[target as usize..][..count as usize];
    let mismatch =
        to_class.component.filter(|_| !from_class.is_subtype_of(to_class)).and_then(|component| {
            sources
                .iter()
                .position(|it| it.get().is_some_and(|it| !it.class().is_subtype_of(&component)))
        });
    move_references(
        address_of(targets),
        address_of(sources),
        mismatch.map_or(length, |at| at as u32),
    );
    mismatch.map_or(Ok(()), |_| Err(element_mismatch(from_class, to_class)))
}

/// Copies `count` references between elements at these addresses, which may overlap. It goes word
/// by word, so that no other thread sees half a reference.
pub(crate) extern "C" fn move_references(to: u32, from: u32, count: u32) {
    cards::mark_range(to..to + 4 * count);
    // SAFETY: the callers have checked both ranges against their arrays.
    let [targets, sources] = [to, from]
        .map(|at| unsafe { std::slice::from_raw_parts(pointer::<Slot>(at), count as usize) });
    let pairs = sources.iter().zip(targets);
    let copy = |(source, target): (&Slot, &Slot)| target.set(source.get());
    if to > from { pairs.rev().for_each(copy) } else { pairs.for_each(copy) }
}

/// As `arraycopy`'s messages name an array's type.
fn element_name(array: &Class) -> String {
    match array.component {
        Some(component) if component.is_primitive() => source_name(component.descriptor),
        _ => "object array".to_owned(),
    }
}

#[cold]
fn type_mismatch(from: &Class, to: &Class) -> Fault {
    Kind::ArrayStore.because(if !from.is_array() {
        format!("arraycopy: source type {from} is not an array")
    } else if !to.is_array() {
        format!("arraycopy: destination type {to} is not an array")
    } else {
        format!(
            "arraycopy: type mismatch: can not copy {}[] into {}[]",
            element_name(from),
            element_name(to)
        )
    })
}

#[cold]
fn element_mismatch(from: &Class, to: &Class) -> Fault {
    let name = |array: &Class| array.component.map(|it| it.get().to_string()).unwrap_or_default();
    let (from_name, to_name) = (name(from), name(to));
    Kind::ArrayStore.because(if to.is_subtype_of(from) {
        format!(
            "arraycopy: element type mismatch: can not cast one of the elements of {from_name}[] \
             to the type of the destination array, {to_name}"
        )
    } else {
        format!("arraycopy: type mismatch: can not copy {from_name}[] into {to_name}[]")
    })
}

#[cold]
fn out_of_bounds(from: Object, start: i32, to: Object, target: i32, count: i32) -> Fault {
    let end = |index: i32| i64::from(index) + i64::from(count);
    let (what, index, array) = match () {
        _ if start < 0 => ("source", start.into(), from),
        _ if target < 0 => ("destination", target.into(), to),
        _ if count < 0 => {
            return Kind::ArrayIndex.because(format!("arraycopy: length {count} is negative"));
        }
        _ if end(start) > from.length().into() => ("last source", end(start), from),
        _ => ("last destination", end(target), to),
    };
    let (name, length) = (element_name(array.class()), array.length());
    Kind::ArrayIndex
        .because(format!("arraycopy: {what} index {index} out of bounds for {name}[{length}]"))
}
