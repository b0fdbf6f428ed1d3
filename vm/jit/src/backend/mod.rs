//! The two machines.
//!
//! Each [`Machine`] only says which operands fit in
//! an instruction, and encodes what it is given in the registers that it is given.
//!
//! Compiled code keeps the stack pointer at the thread's state, and a frame pointer at the header
//! of the Java frame that the trace started in. A general register that holds an `int` has its
//! upper half clear.

mod aarch64;
mod armv7;
mod code;
mod cond;
#[cfg(test)]
pub mod disassemble;
mod machine;
mod offsets;
mod routine;
pub(crate) mod watch;

pub(crate) use code::{Code, Label, SiteKind};
pub use cond::Cond;
pub(crate) use machine::{Machine, Needs, Operand, Operation};
pub use routine::MethodLayout;
pub(crate) use routine::{LINK_HASH_BITS, Routine};
pub use watch::Report;
pub(crate) use watch::WATCH_SPILLS;
pub(crate) use {aarch64::Aarch64, armv7::Armv7};

use offsets::*;

/// The machine that this program runs on. Any other can only interpret.
pub(crate) type Native = cfg_select! {
    target_arch = "arm" => armv7::Armv7,
    _ => aarch64::Aarch64,
};

/// What code can be compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Aarch64,
    Armv7,
}

impl Architecture {
    /// The one that this program runs on, if it is either.
    pub const NATIVE: Option<Self> = cfg_select! {
        target_arch = "aarch64" => Some(Self::Aarch64),
        target_arch = "arm" => Some(Self::Armv7),
        _ => None,
    };
}
