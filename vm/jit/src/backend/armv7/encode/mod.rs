//! Encodes Thumb-2 and VFPv3-D16 instructions.
//!
//! Each function returns one instruction, in its 16-bit form if it has one. What may not fit a
//! field is checked by a constructor that returns `None`. Bit layouts are written most significant
//! bit first, with `|` between the two halves of a 32-bit instruction.

mod alu;
mod branch;
mod immediate;
mod memory;
mod multiply;
mod registers;
mod unary;
mod vfp;

pub use crate::backend::Cond;
pub use alu::*;
pub use branch::*;
pub use immediate::*;
pub use memory::*;
pub use multiply::*;
pub use registers::*;
pub use unary::*;
pub use vfp::*;

/// A 16-bit instruction, or a 32-bit one with its first half in the upper bits. That half is
/// never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Instruction(u32);

impl Instruction {
    const fn narrow(bits: u32) -> Self {
        debug_assert!(bits < 0xe800);
        Self(bits)
    }

    const fn wide(first: u32, second: u32) -> Self {
        debug_assert!(first >= 0xe800 && first <= 0xffff && second <= 0xffff);
        Self(first << 16 | second)
    }

    /// In bytes.
    pub const fn size(self) -> usize {
        if self.0 > 0xffff { 4 } else { 2 }
    }

    /// In memory order. Only as many count as its size.
    pub fn bytes(self) -> [u8; 4] {
        let first_half_low = if self.size() == 4 { self.0.rotate_left(16) } else { self.0 };
        first_half_low.to_le_bytes()
    }
}

/// What an instruction may do to the condition flags. Most 16-bit forms have no choice: they set
/// the flags outside an IT block, and keep them inside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flags {
    Set,
    Keep,
    Any,
    /// Keep them, as an instruction in an IT block.
    InItBlock,
}

impl Flags {
    fn allow_narrow(self) -> bool {
        self != Self::Keep
    }

    /// The S bit of a 32-bit form, in place in its first half.
    fn s_bit(self) -> u32 {
        u32::from(self == Self::Set) << 4
    }
}

/// `count` bits of `value`, from bit `lowest` up.
const fn field(value: u32, lowest: u32, count: u32) -> u32 {
    (value >> lowest) & ((1 << count) - 1)
}

#[cfg(test)]
mod tests;
