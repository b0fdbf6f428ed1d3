//! Side tables, for what a pass knows about each value.

use super::trace::{MAX_INSTS, Trace};
use super::value::Value;
use heapless::Vec;
use std::ops::{Index, IndexMut};

/// A table with an entry for each value, of which a short trace touches only the start.
pub(crate) struct PerValue<T>(Vec<T, MAX_INSTS>);

impl<T: Clone> PerValue<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn filled(trace: &Trace, fill: T) -> Self {
        let mut table = Self::new();
        table.reset(trace, fill);
        table
    }

    pub fn reset(&mut self, trace: &Trace, fill: T) {
        self.0.clear();
        self.extend_to(trace, fill);
    }

    /// Adds the entry of the trace's newest value. Both are full at the same time.
    #[inline]
    pub fn push(&mut self, entry: T) {
        _ = self.0.push(entry);
    }

    pub fn extend_to(&mut self, trace: &Trace, fill: T) {
        self.0.resize(trace.insts.len(), fill).expect("both have the same capacity");
    }
}

impl<T> Index<Value> for PerValue<T> {
    type Output = T;

    #[inline]
    fn index(&self, value: Value) -> &T {
        &self.0[value.index()]
    }
}

impl<T> IndexMut<Value> for PerValue<T> {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut T {
        &mut self.0[value.index()]
    }
}
