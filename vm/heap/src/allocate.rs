//! Gives threads memory, without collecting.

use fulmar_core::layout::ObjectHeader;
use fulmar_memory::{fatal, pointer};
use fulmar_object::Object;

use crate::buffer::{Buffer, Demand};
use crate::heap::Heap;
use crate::space::Grant;

impl Heap {
    /// `None` if a collection is due.
    pub fn take(&self, buffer: Buffer<'_>, demand: Demand) -> Option<Grant> {
        let mut space = self.space.lock();
        if demand.is_buffered {
            buffer.retire(&mut space);
        }
        space.take(demand.needed, demand.wanted)
    }

    /// The address of a few KiB at most of zeroed memory. It may lie past the heap's limit, so the
    /// buffer should be refilled soon.
    pub fn take_headroom(&self, buffer: Buffer<'_>, size: u32) -> u32 {
        buffer.bump(size).unwrap_or_else(|| match self.space.lock().take_headroom(size) {
            // SAFETY: it has just been granted.
            Some(grant) => unsafe { grant.zeroed() }.start,
            None => fatal("the heap is full of objects that compiled code had put off making"),
        })
    }

    pub fn retire(&self, buffer: Buffer<'_>) {
        buffer.retire(&mut self.space.lock());
    }

    /// The program is about to be told that memory has run out, and may use what room is left.
    pub fn note_exhaustion(&self) {
        let mut space = self.space.lock();
        space.policy.after_error();
        space.open_young(0);
    }
}

/// Fills a new object from another.
///
/// # Safety
/// The two have the same class and size, and `copy` is young, so that it needs no cards.
pub unsafe extern "C" fn copy_contents(copy: Object<'_>, original: Object<'_>) {
    for offset in (size_of::<ObjectHeader>() as u32..original.size()).step_by(8) {
        let [to, from] = [copy, original].map(|it| pointer::<u64>(it.address() + offset));
        // SAFETY: both objects have this size.
        unsafe { to.write(from.read_volatile()) };
    }
}
