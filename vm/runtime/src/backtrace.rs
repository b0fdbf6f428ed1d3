//! The calls that are under way in a thread, as the kernel keeps them in an exception.

use fulmar_object::{CodePtr, Method};

/// Most stacks are no deeper.
const USUAL_DEPTH: usize = 64;

/// For each call, from the innermost outwards: the method's address, and its instruction's offset.
pub struct Backtrace {
    calls: Vec<[i32; 2]>,
    limit: usize,
}

impl Backtrace {
    #[inline]
    pub(crate) fn new(limit: usize) -> Self {
        Self { calls: Vec::with_capacity(USUAL_DEPTH), limit }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.calls.len() >= self.limit
    }

    /// A native has no instruction.
    #[inline(always)]
    pub fn extend(&mut self, calls: impl IntoIterator<Item = (&'static Method, Option<CodePtr>)>) {
        for (method, pc) in calls {
            let offset = pc.map_or(0, |pc| method.offset_of(pc));
            self.calls.push([method.address() as i32, offset as i32]);
        }
    }

    #[inline]
    pub fn calls(&self) -> &[[i32; 2]] {
        &self.calls[..self.calls.len().min(self.limit)]
    }
}
