//! Runs ARM programs under QEMU's user mode, and counts the instructions they execute.
//!
//! QEMU is kinder than a board: it needs no instruction-cache flush, and on x86 it orders memory
//! strongly. Its wall time and resident size are mostly its own, so speed is measured in guest
//! instructions.

mod counter;
mod cpu;

pub use counter::{Block, Counter, Counts, Detail};
pub use cpu::Cpu;
