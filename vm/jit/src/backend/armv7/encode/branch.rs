//! Branches and conditional execution.
//!
//! A distance is in bytes, from the first byte of the branch to its target.

use super::{Cond, Instruction, Reg, field};

/// The distance as the signed count of halfwords that the processor adds to `pc`, which reads four
/// bytes ahead, if that count fits in `bits`.
fn halfwords(distance: i32, bits: u32) -> Option<u32> {
    let count = distance.checked_sub(4)? >> 1;
    let limit = 1 << (bits - 1);
    (distance % 2 == 0 && (-limit..limit).contains(&count)).then_some(field(count as u32, 0, bits))
}

/// Always 32 bits long, so that it can be pointed elsewhere later. It reaches 16 MiB.
pub fn b_wide(distance: i32) -> Option<Instruction> {
    far(0x9000, distance)
}

pub fn bl(distance: i32) -> Option<Instruction> {
    far(0xd000, distance)
}

/// `11110 S imm10 | 1 link J1 1 J2 imm11`, where each J is set if its bit of the count equals S.
fn far(second: u32, distance: i32) -> Option<Instruction> {
    let count = halfwords(distance, 24)?;
    let sign = field(count, 23, 1);
    let j = |bit| u32::from(field(count, bit, 1) == sign);
    Some(Instruction::wide(
        0xf000 | sign << 10 | field(count, 11, 10),
        second | j(22) << 13 | j(21) << 11 | field(count, 0, 11),
    ))
}

/// `1101 cond imm8`
pub fn b_cond(cond: Cond, distance: i32) -> Option<Instruction> {
    let narrow = |count| Instruction::narrow(0xd000 | (cond as u32) << 8 | count);
    halfwords(distance, 8).map(narrow).or_else(|| b_cond_wide(cond, distance))
}

/// Always 32 bits long. It reaches 1 MiB.
///
/// `11110 S cond imm6 | 10 J1 0 J2 imm11`, for the count `S J2 J1 imm6 imm11`
pub fn b_cond_wide(cond: Cond, distance: i32) -> Option<Instruction> {
    let count = halfwords(distance, 20)?;
    Some(Instruction::wide(
        0xf000 | field(count, 19, 1) << 10 | (cond as u32) << 6 | field(count, 11, 6),
        0x8000 | field(count, 17, 1) << 13 | field(count, 18, 1) << 11 | field(count, 0, 11),
    ))
}

/// The target stays in Thumb state only if bit 0 of `rm` is set.
///
/// `010001110 Rm 000`
pub fn bx(rm: Reg) -> Instruction {
    Instruction::narrow(0x4700 | rm.at(3))
}

/// `010001111 Rm 000`
pub fn blx(rm: Reg) -> Instruction {
    Instruction::narrow(0x4780 | rm.at(3))
}

/// Makes the next one to four instructions conditional, each on its own entry of `conds`. Each
/// entry is the first or its negation.
///
/// `10111111 firstcond mask:4`, where the mask is the lowest bit of each later condition, then 1
pub fn it<const N: usize>(conds: [Cond; N]) -> Instruction {
    const { assert!(N >= 1 && N <= 4) };
    debug_assert!(conds.iter().all(|&cond| cond == conds[0] || cond == !conds[0]));
    let later = conds[1..].iter().fold(0, |mask, &cond| mask << 1 | (cond as u32 & 1));
    Instruction::narrow(0xbf00 | (conds[0] as u32) << 4 | (later << 1 | 1) << (4 - N))
}

pub const NOP: Instruction = Instruction::narrow(0xbf00);
