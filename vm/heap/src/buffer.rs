//! Allocation from a thread's own buffer.

use std::cell::Cell;

use fulmar_core::layout::{ArrayHeader, OBJECT_ALIGNMENT, ObjectHeader, PRIMITIVE_ELEMENTS};
use fulmar_memory::pointer;
use fulmar_memory::sync::publication_fence;
use fulmar_object::{Class, NoGc, Object};

use crate::space::{Grant, Overdraft, Space};

/// Buffers double from one size to the other, so a thread that seldom allocates wastes little.
const MIN_BUFFER_SIZE: u32 = 512;
const MAX_BUFFER_SIZE: u32 = 32 << 10;
/// A larger object that does not fit the buffer is placed on its own, and the buffer is kept.
const MAX_BUFFERED_OBJECT: u32 = 2 << 10;
/// An array of fewer elements has a size that cannot overflow.
pub const SHORT_ARRAY: u32 = 1 << 24;

/// What is left of the zeroed memory that a thread has to itself.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    top: &'a Cell<u32>,
    end: &'a Cell<u32>,
    pub(crate) allowance: &'a Allowance,
}

/// How much a thread gets when its buffer is used up.
#[derive(Default)]
pub struct Allowance {
    buffer_size: Cell<u32>,
    pub overdraft: Cell<Overdraft>,
}

/// What a thread asks of the heap.
#[derive(Clone, Copy)]
pub struct Demand {
    pub(crate) needed: u32,
    pub(crate) wanted: u32,
    /// Whether the memory is to be its new buffer.
    pub(crate) is_buffered: bool,
}

/// The class and the length of an object that is to be made.
#[derive(Clone, Copy)]
pub struct Blueprint {
    class: &'static Class,
    length: Option<u32>,
    size: u32,
}

impl Blueprint {
    pub fn instance(class: &'static Class) -> Self {
        assert!(!class.is_array() && !class.is_primitive());
        Self { class, length: None, size: class.instance_size }
    }

    /// `class` is that of the array.
    pub fn array(class: &'static Class, length: u32) -> Self {
        assert!(class.is_array());
        let end = u64::from(class.instance_size) + (u64::from(length) << class.element_shift);
        let size = end.next_multiple_of(OBJECT_ALIGNMENT.into()).try_into().unwrap_or(u32::MAX);
        Self { class, length: Some(length), size }
    }

    pub fn of(object: Object<'_>) -> Self {
        let class = object.class();
        Self { class, length: class.is_array().then(|| object.length()), size: object.size() }
    }

    pub fn size(self) -> u32 {
        self.size
    }

    /// # Safety
    /// `address` is that of fresh zeroed memory of this size in the heap.
    #[inline(always)]
    pub unsafe fn stamp(self, address: u32, no_gc: NoGc<'_>) -> Object<'_> {
        // SAFETY: the caller's promise.
        unsafe {
            (*pointer::<ObjectHeader>(address)).class = self.class.address();
            if let Some(length) = self.length {
                (*pointer::<ArrayHeader>(address)).length = length;
            }
            publication_fence();
            Object::from_address(address, no_gc).unwrap_unchecked()
        }
    }
}

impl<'a> Buffer<'a> {
    /// # Safety
    /// The cells start as zeros, and each collection is told of them. Only buffers and compiled code
    /// change them.
    #[inline(always)]
    pub unsafe fn new(top: &'a Cell<u32>, end: &'a Cell<u32>, allowance: &'a Allowance) -> Self {
        Self { top, end, allowance }
    }

    #[inline(always)]
    pub fn room(self) -> u32 {
        self.end.get() - self.top.get()
    }

    /// The address of `size` zeroed bytes.
    #[inline(always)]
    pub(crate) fn bump(self, size: u32) -> Option<u32> {
        (size <= self.room()).then(|| self.top.replace(self.top.get() + size))
    }

    #[inline(always)]
    pub fn try_new<'g>(self, blueprint: Blueprint, no_gc: NoGc<'g>) -> Option<Object<'g>> {
        // SAFETY: the memory has just been taken from the buffer.
        self.bump(blueprint.size).map(|address| unsafe { blueprint.stamp(address, no_gc) })
    }

    /// Succeeds only if the class is initialised and concrete, and the buffer has room.
    #[inline(always)]
    pub fn try_new_instance<'g>(
        self,
        class: &'static Class,
        no_gc: NoGc<'g>,
    ) -> Option<Object<'g>> {
        self.try_new(Blueprint { class, length: None, size: class.allocation_size() }, no_gc)
    }

    /// Succeeds only if the class is that of an array, and the buffer has room.
    #[inline(always)]
    pub fn try_new_array<'g>(
        self,
        class: &'static Class,
        length: u32,
        no_gc: NoGc<'g>,
    ) -> Option<Object<'g>> {
        (length < SHORT_ARRAY && class.is_array()).then_some(())?;
        let end = class.instance_size + (length << class.element_shift);
        let size = (end + OBJECT_ALIGNMENT - 1) & !(OBJECT_ALIGNMENT - 1);
        self.try_new(Blueprint { class, length: Some(length), size }, no_gc)
    }

    /// Makes an `int[]` whose length is not known until it is filled. `fill` is given all the room that
    /// there is, and says how many elements it has written, or `None` if it ran out.
    ///
    /// # Safety
    /// `fill` writes no more than it says, and does not use the buffer.
    #[inline]
    pub unsafe fn try_fill_ints<'g>(
        self,
        class: &'static Class,
        no_gc: NoGc<'g>,
        fill: impl FnOnce(&mut [i32]) -> Option<usize>,
    ) -> Option<Object<'g>> {
        let room = self.room().checked_sub(PRIMITIVE_ELEMENTS)? as usize / size_of::<i32>();
        // SAFETY: they are in the buffer, which is this thread's alone.
        let elements = unsafe {
            std::slice::from_raw_parts_mut(pointer(self.top.get() + PRIMITIVE_ELEMENTS), room)
        };
        let array =
            fill(elements).and_then(|length| self.try_new_array(class, length as u32, no_gc));
        if array.is_none() {
            elements.fill(0);
        }
        array
    }

    /// For an object that does not fit.
    pub fn demand_for(self, blueprint: Blueprint, may_refill: bool) -> Demand {
        match blueprint.size {
            size @ ..=MAX_BUFFERED_OBJECT if may_refill => self.demand_refill(Some(size)),
            size => Demand { needed: size, wanted: size, is_buffered: false },
        }
    }

    /// For a new buffer of the next size, or if there is no room for that, of at least `needed` bytes.
    pub fn demand_refill(self, needed: Option<u32>) -> Demand {
        let size = &self.allowance.buffer_size;
        size.update(|size| (2 * size).clamp(MIN_BUFFER_SIZE, MAX_BUFFER_SIZE));
        let needed = needed.map_or(size.get(), |size| size.next_multiple_of(OBJECT_ALIGNMENT));
        Demand { needed, wanted: size.get().max(needed), is_buffered: true }
    }

    /// Makes the grant the buffer.
    ///
    /// # Safety
    /// There has been no collection since it was granted.
    pub unsafe fn refill(self, grant: Grant) {
        // SAFETY: the caller's promise.
        let range = unsafe { grant.zeroed() };
        self.top.set(range.start);
        self.end.set(range.end);
    }

    /// Makes the object that `demand` was for.
    ///
    /// # Safety
    /// The grant answers the demand, which was for this blueprint, with no collection since.
    pub unsafe fn build<'g>(
        self,
        blueprint: Blueprint,
        demand: Demand,
        grant: Grant,
        no_gc: NoGc<'g>,
    ) -> Object<'g> {
        // SAFETY: the caller's promise.
        unsafe {
            let range = grant.zeroed();
            if demand.is_buffered {
                self.top.set(range.start + blueprint.size);
                self.end.set(range.end);
            }
            blueprint.stamp(range.start, no_gc)
        }
    }

    /// Takes what is left out of use.
    pub(crate) fn retire(self, space: &mut Space) {
        space.stats.allocated_bytes -= u64::from(self.end.take() - self.top.take());
    }

    /// At a collection, so that a thread which has calmed down gets small buffers again.
    pub(crate) fn slow_down(self) {
        self.allowance.buffer_size.update(|size| size / 4);
    }
}
