//! Extensions, bit counts, reversals and bit fields. None of them touches the flags.

use super::alu::imm3_imm2;
use super::{Instruction, Reg, all_low};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Sxth,
    Sxtb,
    Uxth,
    Uxtb,
    Rev,
    Rbit,
    Clz,
}

/// ```text
/// 1011 opcode:6 Rm:3 Rd:3
/// 11111010 op1:4 Rn | 1111 Rd op2:4 Rm    Rn is 1111 in an extension, and otherwise repeats Rm
/// ```
pub fn unary(op: Unary, rd: Reg, rm: Reg) -> Instruction {
    let (narrow, op1, rn, op2) = match op {
        Unary::Sxth => (Some(0xb200), 0b0000, Reg::PC, 0b1000),
        Unary::Sxtb => (Some(0xb240), 0b0100, Reg::PC, 0b1000),
        Unary::Uxth => (Some(0xb280), 0b0001, Reg::PC, 0b1000),
        Unary::Uxtb => (Some(0xb2c0), 0b0101, Reg::PC, 0b1000),
        Unary::Rev => (Some(0xba00), 0b1001, rm, 0b1000),
        Unary::Rbit => (None, 0b1001, rm, 0b1010),
        Unary::Clz => (None, 0b1011, rm, 0b1000),
    };
    match narrow {
        Some(bits) if all_low([rd, rm]) => Instruction::narrow(bits | rm.at(3) | rd.at(0)),
        _ => {
            Instruction::wide(0xfa00 | op1 << 4 | rn.at(0), 0xf000 | rd.at(8) | op2 << 4 | rm.at(0))
        }
    }
}

/// Extracts `width` bits of `rn`, from bit `lowest` up.
///
/// `111100111100 Rn | 0 imm3 Rd imm2 0 width-1:5`
pub fn ubfx(rd: Reg, rn: Reg, lowest: u32, width: u32) -> Option<Instruction> {
    (lowest < 32 && (1..=32 - lowest).contains(&width))
        .then(|| Instruction::wide(0xf3c0 | rn.at(0), imm3_imm2(lowest) | rd.at(8) | (width - 1)))
}
