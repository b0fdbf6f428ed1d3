//! A thread's counters of arrivals at methods and loop headers.
//!
//! They have no keys, so that counting is one load and one store. Each that runs out is a vote for
//! the JIT, which tells apart the instructions that share it.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use fulmar_core::layout::COUNTER_COUNT;
use fulmar_object::{CodePtr, Method};
use fulmar_threads::Thread;

#[inline(always)]
pub fn counter(thread: &Thread, pc: u32) -> &Cell<i16> {
    &thread.counters()[(pc as usize / 2) % COUNTER_COUNT]
}

/// Counts an arrival at the instruction at `pc`, and tells whether to call the seam.
#[inline(always)]
pub fn tick(thread: &Thread, pc: u32) -> bool {
    let counter = counter(thread, pc);
    counter.set(counter.get().wrapping_sub(1));
    counter.get() <= 0
}

/// Whether a method that has just been entered should go to the JIT.
#[inline(always)]
pub fn is_hot(thread: &Thread, method: &Method, entry: CodePtr) -> bool {
    method.state.is_open.load(Relaxed) || tick(thread, entry.address())
}
