//! The passes over a finished trace that starts at a loop's header.

pub(crate) mod invariant_code_motion;
pub(crate) mod preamble;
pub(crate) mod range_check_elimination;
