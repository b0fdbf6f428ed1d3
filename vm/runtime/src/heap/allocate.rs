//! Allocation, from a thread's own buffer where it can be.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fulmar_core::layout::{ArrayHeader, OBJECT_ALIGNMENT, ObjectHeader};

use super::{Handle, Object, Space, collect, heap, roots};
use crate::class::Class;
use crate::fault::{Fault, Result};
use crate::loader::known;
use crate::memory::pointer;
use crate::sync::publication_fence;
use crate::thread::Thread;

/// Buffers double from one size to the other, so a thread that seldom allocates wastes little.
const MIN_BUFFER_SIZE: u32 = 512;
const MAX_BUFFER_SIZE: u32 = 32 << 10;
/// A larger object that does not fit the buffer is placed on its own, and the buffer is kept.
const MAX_BUFFERED_OBJECT: u32 = 2 << 10;
/// An array of fewer elements has a size that cannot overflow.
const SHORT_ARRAY: u32 = 1 << 24;

/// How far past its limit the heap goes for a thread that deals with an `OutOfMemoryError`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Overdraft {
    None = 0,
    /// To make the error, with its stack trace.
    Error = 64 << 10,
    /// To print an uncaught one. It is larger, since errors that a program keeps may have used the other.
    Report = 512 << 10,
}

/// Memory for a thread, which must zero it as far as `dirty_end`.
pub(super) struct Grant {
    range: Range<u32>,
    dirty_end: u32,
}

impl Grant {
    fn zeroed(self) -> Range<u32> {
        let Self { range, dirty_end } = self;
        // SAFETY: the range is this thread's alone.
        unsafe { pointer::<u8>(range.start).write_bytes(0, (dirty_end - range.start) as usize) };
        range
    }
}

impl Space {
    /// At least `needed` bytes and at most `wanted`, if no collection is due.
    pub(super) fn take(&mut self, needed: u32, wanted: u32) -> Option<Grant> {
        let size = wanted.min(self.young_end.saturating_sub(self.top));
        (size >= needed).then(|| self.grant(size))
    }

    /// Exactly `size` bytes, which may end up to `overdraft` past what the heap can have.
    pub(super) fn overdraw(&mut self, size: u32, overdraft: Overdraft) -> Option<Grant> {
        let limit = self.region.start() + self.policy.capacity + overdraft as u32;
        let end = self.top.checked_add(size).filter(|&end| end <= limit)?;
        self.commit(end).then(|| self.grant(size))
    }

    fn grant(&mut self, size: u32) -> Grant {
        let range = self.top..self.top + size;
        let dirty_end = self.touched_end.clamp(range.start, range.end);
        self.top = range.end;
        self.touched_end = self.touched_end.max(range.end);
        self.stats.allocated_bytes += u64::from(size);
        Grant { range, dirty_end }
    }

    fn replace_buffer(&mut self, thread: &Thread, needed: u32, wanted: u32) -> Option<Grant> {
        self.retire_buffer(thread);
        self.take(needed, wanted)
    }

    /// Takes what is left of a thread's buffer out of use.
    pub(super) fn retire_buffer(&mut self, thread: &Thread) {
        let (top, end) = thread.buffer();
        self.stats.allocated_bytes -= u64::from(end.take() - top.take());
    }
}

pub(crate) fn retire_buffer(thread: &Thread) {
    heap().space.lock().retire_buffer(thread);
}

impl Thread {
    #[inline(always)]
    fn bump(&self, size: u32) -> Option<u32> {
        let (top, end) = self.buffer();
        (size <= end.get() - top.get()).then(|| top.replace(top.get() + size))
    }

    /// Succeeds only if the class is initialised and concrete, and the buffer has room.
    #[inline(always)]
    pub(crate) fn try_new_instance(&self, class: &Class) -> Option<Object> {
        Some(stamp(self.bump(class.allocation_size())?, class, None))
    }

    /// Succeeds only if the buffer has room.
    #[inline(always)]
    pub(crate) fn try_new_array(&self, class: &Class, length: u32) -> Option<Object> {
        (length < SHORT_ARRAY).then_some(())?;
        let end = class.instance_size + (length << class.element_shift);
        let size = (end + OBJECT_ALIGNMENT - 1) & !(OBJECT_ALIGNMENT - 1);
        Some(stamp(self.bump(size)?, class, Some(length)))
    }

    /// Runs neither the class's initialiser nor a constructor.
    pub fn new_instance(&self, class: &Class) -> Result<Object> {
        assert!(!class.is_array() && !class.is_primitive());
        Ok(stamp(self.allocate(class.instance_size)?, class, None))
    }

    /// `class` is that of the array.
    pub fn new_array(&self, class: &Class, length: i32) -> Result<Object> {
        assert!(class.is_array());
        let length =
            u32::try_from(length).map_err(|_| self.throw(Fault::NegativeArraySize(length)))?;
        let end = u64::from(class.instance_size) + (u64::from(length) << class.element_shift);
        let size = end.next_multiple_of(OBJECT_ALIGNMENT.into()).try_into().unwrap_or(u32::MAX);
        Ok(stamp(self.allocate(size)?, class, Some(length)))
    }

    /// A copy of an object or an array, with a fresh identity.
    pub fn shallow_copy(&self, original: &Handle) -> Result<Object> {
        let copy = stamp(self.allocate(original.get().size())?, original.class(), None);
        copy.copy_contents(original.get());
        publication_fence();
        Ok(copy)
    }

    /// The `java.lang.Class` that stands for a class.
    pub fn mirror(&self, class: &'static Class) -> Result<Object> {
        if let Some(mirror) = class.mirror.get() {
            return Ok(mirror);
        }
        let mirror = self.new_instance(known().class)?;
        mirror.field(known().class_address).store(class.address(), Relaxed);
        Ok(roots::set_constant(&class.mirror, mirror))
    }

    /// The address of zeroed memory, which must have a header by the next safepoint.
    fn allocate(&self, size: u32) -> Result<u32> {
        self.bump(size)
            .or_else(|| self.refill(size))
            .map_or_else(|| self.allocate_or_throw(size), Ok)
    }

    #[cold]
    fn allocate_or_throw(&self, size: u32) -> Result<u32> {
        if collect::await_cleaners(self)
            && let Some(address) = self.refill(size)
        {
            return Ok(address);
        }
        let mut space = heap().space.lock();
        space.policy.after_error();
        space.open_young(0);
        drop(space);
        Err(self.throw(Fault::OutOfMemory))
    }

    /// The address of a few KiB at most of zeroed memory, without a safepoint. It may lie past the
    /// heap's limit, so [`refill_buffer`](Self::refill_buffer) should follow soon.
    pub fn allocate_in_headroom(&self, size: u32) -> u32 {
        self.bump(size).unwrap_or_else(|| {
            let mut space = heap().space.lock();
            let end = space.top + size;
            if !space.commit(end) {
                crate::launch::fatal(
                    "the heap is full of objects that compiled code had put off making",
                );
            }
            space.grant(size).zeroed().start
        })
    }

    /// Sets how far past the heap's limit this thread may allocate.
    pub fn allow_overdraft(&self, overdraft: Overdraft) {
        self.heap_overdraft.set(overdraft)
    }

    /// Gives the thread a new buffer with room for `size` bytes, unless memory has run out.
    /// A safepoint.
    pub fn refill_buffer(&self, size: u32) -> bool {
        self.take_from_heap(size, true).inspect(|&start| self.buffer().0.set(start)).is_some()
    }

    /// Gives the thread a new buffer, if that takes no collection.
    pub fn try_refill_buffer(&self) -> bool {
        let wanted = self.next_buffer_size();
        let grant = heap().space.lock().replace_buffer(self, wanted, wanted);
        grant.map(|grant| self.use_buffer(grant.zeroed())).is_some()
    }

    fn next_buffer_size(&self) -> u32 {
        self.buffer_size.update(|size| (2 * size).clamp(MIN_BUFFER_SIZE, MAX_BUFFER_SIZE));
        self.buffer_size.get()
    }

    fn use_buffer(&self, range: Range<u32>) {
        let (top, end) = self.buffer();
        top.set(range.start);
        end.set(range.end);
    }

    fn refill(&self, size: u32) -> Option<u32> {
        self.take_from_heap(size, !super::stress(self) && size <= MAX_BUFFERED_OBJECT)
    }

    fn take_from_heap(&self, size: u32, is_buffered: bool) -> Option<u32> {
        let wanted = if is_buffered { self.next_buffer_size().max(size) } else { size };
        let mut space = heap().space.lock();
        let grant = match is_buffered {
            true => space.replace_buffer(self, size, wanted),
            false => space.take(size, wanted),
        };
        drop(space);
        let range = grant.or_else(|| collect::make_room(self, size, wanted))?.zeroed();
        if is_buffered {
            self.use_buffer(range.start + size..range.end);
        }
        Some(range.start)
    }
}

impl Object {
    /// Fills a new object from another of its class and size. Being young, it needs no cards.
    pub(crate) extern "C" fn copy_contents(self, original: Self) {
        for offset in (size_of::<ObjectHeader>() as u32..original.size()).step_by(8) {
            let [to, from] = [self, original].map(|it| pointer::<u64>(it.address() + offset));
            // SAFETY: both objects have this size.
            unsafe { to.write(from.read_volatile()) };
        }
    }
}

/// Makes fresh memory an object.
#[inline(always)]
fn stamp(address: u32, class: &Class, length: Option<u32>) -> Object {
    // SAFETY: the memory has just been allocated for an object of this class and length.
    unsafe {
        (*pointer::<ObjectHeader>(address)).class = class.address();
        if let Some(length) = length {
            (*pointer::<ArrayHeader>(address)).length = length;
        }
        publication_fence();
        Object::from_address(address).unwrap_unchecked()
    }
}
