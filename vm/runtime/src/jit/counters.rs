//! The interpreter's counters of arrivals at methods and loop headers.
//!
//! They have no keys, so that counting is one load and one store. Each that runs out is a vote for
//! the [`Policy`](super::policy::Policy), which tells apart the instructions that share it.

use std::cell::Cell;

use super::{JIT, policy};

const COUNTER_COUNT: usize = 512;

/// The JIT's part of a thread.
pub struct ThreadData {
    counters: [Cell<i16>; COUNTER_COUNT],
    /// The key and the instruction of the head by which it last entered compiled code.
    pub(super) entered: Cell<(u32, u32)>,
}

fn arrivals_per_vote() -> u16 {
    JIT.get().map_or(u16::MAX, |jit| policy::arrivals_per_vote(jit.options.threshold))
}

impl ThreadData {
    pub(crate) fn new() -> Self {
        let start = clamp(arrivals_per_vote());
        Self { counters: std::array::from_fn(|_| Cell::new(start)), entered: Cell::new((0, 0)) }
    }

    #[inline(always)]
    fn counter(&self, address: u32) -> &Cell<i16> {
        &self.counters[(address as usize / 2) % COUNTER_COUNT]
    }

    /// Counts an arrival at the instruction at `address`, and tells whether to call the seam.
    #[inline(always)]
    pub fn tick(&self, address: u32) -> bool {
        let counter = self.counter(address);
        counter.set(counter.get().wrapping_sub(1));
        counter.get() <= 0
    }

    /// Has the seam called at the next arrival.
    pub(super) fn arm(&self, address: u32) {
        self.counter(address).set(1);
    }

    pub(super) fn rewind(&self, address: u32) {
        self.postpone(address, arrivals_per_vote());
    }

    /// Has the seam called after so many arrivals, and gives how many more those are than before.
    pub(super) fn postpone(&self, address: u32, arrivals: u16) -> u16 {
        let before = self.counter(address).replace(clamp(arrivals));
        arrivals.saturating_sub(before.max(0) as u16)
    }
}

fn clamp(arrivals: u16) -> i16 {
    arrivals.try_into().unwrap_or(i16::MAX)
}
