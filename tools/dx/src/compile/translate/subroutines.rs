//! Dex has no `jsr` or `ret`, so a subroutine is translated again for each chain of calls to it.

use anyhow::{Context, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::stack::Slot;

/// The subroutine calls in progress.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chain(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call {
    pub caller: Chain,
    pub subroutine: usize,
    /// Where the subroutine keeps its return address.
    pub slot: Option<Slot>,
    pub resume_at: usize,
}

/// Chain `n` ends with call `n - 1`. Chain zero is empty.
#[derive(Default)]
pub struct Subroutines(IndexSet<Call, FxBuildHasher>);

impl Subroutines {
    pub fn enter(&mut self, mut call: Call) -> Chain {
        // Subroutines cannot recurse: an earlier call to this one was left by a jump or a throw.
        if let Some(left) = self.calls(call.caller).find(|it| it.subroutine == call.subroutine) {
            call.caller = left.caller;
        }
        Chain(1 + self.0.insert_full(call).0)
    }

    /// The call that `ret slot` ends, which need not be the innermost.
    pub fn leave(&self, chain: Chain, slot: Slot) -> Result<Call> {
        let call = self.calls(chain).find(|call| call.slot == Some(slot));
        call.or(self.calls(chain).next()).context("ret outside a subroutine")
    }

    /// Innermost first.
    fn calls(&self, chain: Chain) -> impl Iterator<Item = Call> {
        let last_call = |chain: Chain| chain.0.checked_sub(1).map(|index| self.0[index]);
        std::iter::successors(last_call(chain), move |call| last_call(call.caller))
    }
}
