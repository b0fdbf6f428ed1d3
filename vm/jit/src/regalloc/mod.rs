//! Register allocation, in one forward scan as the code is emitted.
//!
//! Forward, because a side trace starts with its registers already chosen. In a straight line the
//! next use of every value is known, so the one that is needed last is the one evicted. A value
//! that is still at home, or is constant, is loaded at its first use and evicted for free.

mod allocator;
mod lifetimes;
mod loop_contract;
mod moves;

pub(crate) use allocator::{Allocator, Tables};
pub(crate) use lifetimes::{END, LABEL, position_of};
pub(crate) use loop_contract::LoopContract;
