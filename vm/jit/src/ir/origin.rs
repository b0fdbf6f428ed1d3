//! Where a trace starts.

use super::trace::MAX_EXITS;

/// Names an exit of an installed trace, until the next flush. The compiler only hands it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitId {
    pub(crate) trace: u32,
    /// Among those of its trace.
    pub(crate) exit: u16,
    pub(crate) is_stored: bool,
}

impl ExitId {
    /// No other exit in the cache has the same.
    pub fn number(self) -> u32 {
        (self.trace * MAX_EXITS as u32 + u32::from(self.exit)) << 1 | u32::from(self.is_stored)
    }

    /// The number of its trace, if that is a stored one.
    #[inline]
    pub fn stored_trace(self) -> Option<usize> {
        self.is_stored.then_some(self.trace as usize)
    }
}

/// The addresses of a loop's first and last bytecodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LoopExtent {
    pub header: u32,
    pub last: u32,
}

impl LoopExtent {
    pub fn contains(self, pc: u32) -> bool {
        (self.header..=self.last).contains(&pc)
    }
}

/// How a trace is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The exit that leads here, unless it is the interpreter.
    pub parent: Option<ExitId>,
    /// The method or the bytecode that others find it by, if it is a head.
    pub head: Option<u32>,
    pub is_method: bool,
    /// Every cycle of jumps has one to a head that is not past its tree's. Those poll.
    pub poll_up_to: u32,
    /// The loop whose header it starts at.
    pub own_loop: Option<LoopExtent>,
    /// Grows with each earlier version of the loop, whose assumptions failed.
    pub caution: u8,
    /// What a root counts as in its tree's [growth](crate::Growth).
    pub generation: u8,
}

impl Origin {
    pub const NONE: Self = Self {
        parent: None,
        head: None,
        is_method: false,
        poll_up_to: 0,
        own_loop: None,
        caution: 0,
        generation: 0,
    };
}
