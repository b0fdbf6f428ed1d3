//! Runs ARM programs under QEMU: in its user mode, where their instructions are counted, and on an
//! emulated board with a real kernel.
//!
//! QEMU is kinder than a board: it needs no instruction-cache flush, and on x86 it orders memory
//! strongly. Its wall time and resident size are mostly its own, so speed is measured in guest
//! instructions.

mod board;
mod counter;
mod cpu;

pub use board::{Board, Emulator};
pub use counter::{Block, Counter, Counts, Detail};
pub use cpu::Cpu;
