//! The second operand of a data-processing instruction.

use super::{Reg, field};

/// A constant that fits twelve bits: a byte repeated in one of four patterns, or shifted left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModifiedImmediate {
    pub(super) value: u32,
    pub(super) bits: u32,
}

impl ModifiedImmediate {
    pub const fn new(value: u32) -> Option<Self> {
        let (byte0, byte1) = (field(value, 0, 8), field(value, 8, 8));
        let bits = if value == byte0 {
            byte0
        } else if value == byte0 * 0x0001_0001 {
            0x100 | byte0
        } else if value == byte1 * 0x0100_0100 {
            0x200 | byte1
        } else if value == byte0 * 0x0101_0101 {
            0x300 | byte0
        } else {
            // `rotation:5 bcdefgh` stands for `1bcdefgh` rotated right by 8 to 31 bits.
            let rotation = value.leading_zeros() + 8;
            let byte = value.rotate_left(rotation);
            if byte > 0xff {
                return None;
            }
            rotation << 7 | field(byte, 0, 7)
        };
        Some(Self { value, bits })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Lsl = 0b00,
    Lsr = 0b01,
    Asr = 0b10,
    Ror = 0b11,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShiftedReg {
    pub(super) register: Reg,
    pub(super) shift: Shift,
    pub(super) amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Immediate(ModifiedImmediate),
    Register(Reg),
    Shifted(ShiftedReg),
}

impl Operand {
    pub const fn immediate(value: u32) -> Option<Self> {
        match ModifiedImmediate::new(value) {
            Some(immediate) => Some(Self::Immediate(immediate)),
            None => None,
        }
    }

    /// Every byte is a modified immediate.
    pub const fn byte(value: u8) -> Self {
        Self::Immediate(ModifiedImmediate { value: value as u32, bits: value as u32 })
    }

    pub const fn shifted(register: Reg, shift: Shift, amount: u32) -> Option<Self> {
        match amount {
            // An amount field of zero would mean 32, or a rotation through the carry.
            0 => Some(Self::Register(register)),
            1..32 => Some(Self::Shifted(ShiftedReg { register, shift, amount })),
            _ => None,
        }
    }
}

impl From<Reg> for Operand {
    fn from(register: Reg) -> Self {
        Self::Register(register)
    }
}
