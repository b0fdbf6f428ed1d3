//! Multiplication and division.

use super::alu::two_low_registers;
use super::{Flags, Instruction, Reg, all_low};

/// `11111011 op1:4 Rn | Ra Rd op2:4 Rm`. The long forms keep their low half in `Ra`, and the
/// number of `pc` there stands for no accumulator.
fn encode(op1: u32, op2: u32, ra: Reg, rd: Reg, rn: Reg, rm: Reg) -> Instruction {
    Instruction::wide(0xfb00 | op1 << 4 | rn.at(0), ra.at(12) | rd.at(8) | op2 << 4 | rm.at(0))
}

/// The 32-bit form cannot set the flags, so no caller may ask for that.
pub fn mul(rd: Reg, rn: Reg, rm: Reg, flags: Flags) -> Instruction {
    debug_assert_ne!(flags, Flags::Set);
    if (rd == rn || rd == rm) && all_low([rn, rm]) && flags.allow_narrow() {
        return two_low_registers(0b1101, rd, if rd == rn { rm } else { rn });
    }
    mla(rd, rn, rm, Reg::PC)
}

/// `rd = ra + rn * rm`
pub fn mla(rd: Reg, rn: Reg, rm: Reg, ra: Reg) -> Instruction {
    encode(0b0000, 0b0000, ra, rd, rn, rm)
}

/// `rd = ra - rn * rm`
pub fn mls(rd: Reg, rn: Reg, rm: Reg, ra: Reg) -> Instruction {
    encode(0b0000, 0b0001, ra, rd, rn, rm)
}

/// The upper half of the signed product.
pub fn smmul(rd: Reg, rn: Reg, rm: Reg) -> Instruction {
    encode(0b0101, 0b0000, Reg::PC, rd, rn, rm)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongMultiply {
    Smull = 0b1000,
    Umull = 0b1010,
}

pub fn long_multiply(op: LongMultiply, low: Reg, high: Reg, rn: Reg, rm: Reg) -> Instruction {
    debug_assert_ne!(low, high);
    encode(op as u32, 0b0000, low, high, rn, rm)
}

/// Not in the baseline: it traps on Cortex-A8 and A9.
pub fn sdiv(rd: Reg, rn: Reg, rm: Reg) -> Instruction {
    encode(0b1001, 0b1111, Reg::PC, rd, rn, rm)
}
