//! How a trace ends, and the moves that put each value where what follows expects it.

pub(super) mod calls;
pub(super) mod contracts;
pub(super) mod jumps;
pub(super) mod transfers;
