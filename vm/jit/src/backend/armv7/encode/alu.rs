//! Arithmetic, logic, comparisons, moves and shifts.

use super::{Flags, Instruction, Operand, Reg, Shift, ShiftedReg, all_low, field};

/// The values are the opcodes of the 32-bit forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alu {
    And = 0b0000,
    Bic = 0b0001,
    Orr = 0b0010,
    Orn = 0b0011,
    Eor = 0b0100,
    Add = 0b1000,
    Adc = 0b1010,
    Sbc = 0b1011,
    Sub = 0b1101,
    Rsb = 0b1110,
}

/// `rd = rn op operand`
pub fn alu(op: Alu, rd: Reg, rn: Reg, operand: Operand, flags: Flags) -> Instruction {
    let narrow = match operand {
        Operand::Immediate(immediate) => narrow_with_immediate(op, rd, rn, immediate.value, flags),
        Operand::Register(rm) => narrow_with_register(op, rd, rn, rm, flags),
        Operand::Shifted(_) => None,
    };
    narrow.unwrap_or_else(|| wide(op, rd, rn, operand, flags))
}

/// ```text
/// 11110 i 0 op:4 S Rn | 0 imm3 Rd imm8
/// 1110101   op:4 S Rn | 0 imm3 Rd imm2 shift:2 Rm
/// ```
/// The number of `pc` stands for no register: as `Rd` it makes a comparison, as `Rn` a move.
fn wide(op: Alu, rd: Reg, rn: Reg, operand: Operand, flags: Flags) -> Instruction {
    let first = (op as u32) << 5 | flags.s_bit() | rn.at(0);
    let second = match operand {
        Operand::Immediate(immediate) => return with_imm12(0xf000 | first, rd, immediate.bits),
        Operand::Register(rm) => rm.at(0),
        Operand::Shifted(ShiftedReg { register, shift, amount }) => {
            imm3_imm2(amount) | (shift as u32) << 4 | register.at(0)
        }
    };
    Instruction::wide(0xea00 | first, rd.at(8) | second)
}

/// `..... i .......... | 0 imm3 Rd imm8`
fn with_imm12(first: u32, rd: Reg, bits: u32) -> Instruction {
    let second = field(bits, 8, 3) << 12 | rd.at(8) | field(bits, 0, 8);
    Instruction::wide(first | field(bits, 11, 1) << 10, second)
}

/// A shift amount or bit position, in place in a second half: `. imm3 .... imm2 ......`
pub(super) fn imm3_imm2(amount: u32) -> u32 {
    field(amount, 2, 3) << 12 | field(amount, 0, 2) << 6
}

/// `010000 opcode:4 Rm:3 Rdn:3`
pub(super) fn two_low_registers(opcode: u32, rdn: Reg, rm: Reg) -> Instruction {
    Instruction::narrow(0x4000 | opcode << 6 | rm.at(3) | rdn.at(0))
}

/// ```text
/// 10101 Rd:3 imm8               add rd, sp, #4 * imm8
/// 0011 sub Rdn:3 imm8
/// 000111 sub imm3 Rn:3 Rd:3
/// ```
fn narrow_with_immediate(
    op: Alu,
    rd: Reg,
    rn: Reg,
    value: u32,
    flags: Flags,
) -> Option<Instruction> {
    if op == Alu::Add && rn == Reg::SP && rd.is_low() && flags != Flags::Set {
        return (value & !0x3fc == 0).then(|| Instruction::narrow(0xa800 | rd.at(8) | value >> 2));
    }
    if !(all_low([rd, rn]) && flags.allow_narrow()) {
        return None;
    }
    let sub = u32::from(op == Alu::Sub);
    match (op, value) {
        (Alu::Add | Alu::Sub, ..256) if rd == rn => {
            Some(Instruction::narrow(0x3000 | sub << 11 | rd.at(8) | value))
        }
        (Alu::Add | Alu::Sub, ..8) => {
            Some(Instruction::narrow(0x1c00 | sub << 9 | value << 6 | rn.at(3) | rd.at(0)))
        }
        (Alu::Rsb, 0) => Some(two_low_registers(0b1001, rd, rn)),
        _ => None,
    }
}

/// ```text
/// 01000100 D Rm:4 Rdn:3         add, which keeps the flags
/// 000110 sub Rm:3 Rn:3 Rd:3
/// ```
fn narrow_with_register(op: Alu, rd: Reg, rn: Reg, rm: Reg, flags: Flags) -> Option<Instruction> {
    let commutes = matches!(op, Alu::And | Alu::Orr | Alu::Eor | Alu::Add | Alu::Adc);
    let (rn, rm) = if commutes && rd == rm { (rm, rn) } else { (rn, rm) };
    if op == Alu::Add && rd == rn && flags != Flags::Set {
        return Some(Instruction::narrow(0x4400 | rd.split() | rm.at(3)));
    }
    if !(all_low([rd, rn, rm]) && flags.allow_narrow()) {
        return None;
    }
    let opcode = match op {
        Alu::Add | Alu::Sub => {
            let sub = u32::from(op == Alu::Sub);
            return Some(Instruction::narrow(0x1800 | sub << 9 | rm.at(6) | rn.at(3) | rd.at(0)));
        }
        Alu::And => 0b0000,
        Alu::Eor => 0b0001,
        Alu::Adc => 0b0101,
        Alu::Sbc => 0b0110,
        Alu::Orr => 0b1100,
        Alu::Bic => 0b1110,
        Alu::Orn | Alu::Rsb => return None,
    };
    (rd == rn).then(|| two_low_registers(opcode, rd, rm))
}

/// `addw` or `subw`, for any constant within ±4095. They keep the flags.
///
/// `11110 i 10 sub 0 sub 0 Rn | 0 imm3 Rd imm8`
pub fn add_wide(rd: Reg, rn: Reg, value: i32) -> Option<Instruction> {
    let first = if value < 0 { 0xf2a0 } else { 0xf200 };
    let size = value.unsigned_abs();
    (size < 4096).then(|| with_imm12(first | rn.at(0), rd, size))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Cmp,
    Cmn,
    Tst,
}

/// Sets the flags and discards the result.
///
/// ```text
/// 00101 Rn:3 imm8
/// 01000101 N Rm:4 Rn:3          not for two low registers
/// ```
pub fn test(test: Test, rn: Reg, operand: Operand) -> Instruction {
    let (op, narrow_opcode) = match test {
        Test::Cmp => (Alu::Sub, Some(0b1010)),
        Test::Cmn => (Alu::Add, Some(0b1011)),
        Test::Tst => (Alu::And, Some(0b1000)),
    };
    match (test, operand, narrow_opcode) {
        (Test::Cmp, Operand::Immediate(immediate), _) if rn.is_low() && immediate.value < 256 => {
            Instruction::narrow(0x2800 | rn.at(8) | immediate.value)
        }
        (_, Operand::Register(rm), Some(opcode)) if all_low([rn, rm]) => {
            two_low_registers(opcode, rn, rm)
        }
        (Test::Cmp, Operand::Register(rm), _) => {
            Instruction::narrow(0x4500 | rn.split() | rm.at(3))
        }
        _ => wide(op, Reg::PC, rn, operand, Flags::Set),
    }
}

/// With a shifted operand, this is the shift by a constant.
///
/// ```text
/// 01000110 D Rm:4 Rd:3          keeps the flags
/// 00100 Rd:3 imm8
/// 000 shift:2 imm5 Rm:3 Rd:3    not for `ror`
/// ```
pub fn mov(rd: Reg, operand: Operand, flags: Flags) -> Instruction {
    let narrow = rd.is_low() && flags.allow_narrow();
    Instruction::narrow(match operand {
        Operand::Register(rm) if flags != Flags::Set => 0x4600 | rd.split() | rm.at(3),
        Operand::Register(rm) if narrow && rm.is_low() => rm.at(3) | rd.at(0),
        Operand::Immediate(immediate) if narrow && immediate.value < 256 => {
            0x2000 | rd.at(8) | immediate.value
        }
        Operand::Shifted(ShiftedReg { register, shift, amount })
            if narrow && register.is_low() && shift != Shift::Ror =>
        {
            (shift as u32) << 11 | amount << 6 | register.at(3) | rd.at(0)
        }
        _ => return wide(Alu::Orr, rd, Reg::PC, operand, flags),
    })
}

pub fn mvn(rd: Reg, operand: Operand, flags: Flags) -> Instruction {
    match operand {
        Operand::Register(rm) if all_low([rd, rm]) && flags.allow_narrow() => {
            two_low_registers(0b1111, rd, rm)
        }
        _ => wide(Alu::Orn, rd, Reg::PC, operand, flags),
    }
}

/// `11110 i 100100 imm4 | 0 imm3 Rd imm8`
pub fn movw(rd: Reg, value: u16) -> Instruction {
    with_imm12(0xf240 | u32::from(value >> 12), rd, value.into())
}

/// Replaces the upper half of `rd`.
///
/// `11110 i 101100 imm4 | 0 imm3 Rd imm8`
pub fn movt(rd: Reg, value: u16) -> Instruction {
    with_imm12(0xf2c0 | u32::from(value >> 12), rd, value.into())
}

/// Shifts `rn` by the whole low byte of `rm`, so counts of 32 to 255 shift everything out.
///
/// `111110100 shift:2 S Rn | 1111 Rd 0000 Rm`
pub fn shift_by_register(shift: Shift, rd: Reg, rn: Reg, rm: Reg, flags: Flags) -> Instruction {
    if rd == rn && all_low([rd, rm]) && flags.allow_narrow() {
        let opcode = match shift {
            Shift::Lsl => 0b0010,
            Shift::Lsr => 0b0011,
            Shift::Asr => 0b0100,
            Shift::Ror => 0b0111,
        };
        return two_low_registers(opcode, rd, rm);
    }
    let first = 0xfa00 | (shift as u32) << 5 | flags.s_bit() | rn.at(0);
    Instruction::wide(first, 0xf000 | rd.at(8) | rm.at(0))
}
