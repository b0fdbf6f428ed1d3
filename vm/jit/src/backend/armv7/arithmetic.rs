//! Arithmetic and conversions on single registers.

use super::encode::*;
use super::{FLOAT_SCRATCH, SCRATCH, float};
use crate::backend::{Code, Operation};
use crate::ir::{self, Binary, Type};

pub(super) fn is_low_mask(bits: i32) -> bool {
    bits > 0 && bits & bits.wrapping_add(1) == 0
}

pub(super) fn load_integer(code: &mut Code, rd: Reg, value: u32) {
    if let Some(operand) = Operand::immediate(value) {
        code.thumb(mov(rd, operand, Flags::Any));
    } else if let Some(operand) = Operand::immediate(!value) {
        code.thumb(mvn(rd, operand, Flags::Any));
    } else {
        code.thumb(movw(rd, value as u16));
        if value > 0xffff {
            code.thumb(movt(rd, (value >> 16) as u16));
        }
    }
}

/// Any value will do, if `rn` is not the scratch register.
pub(super) fn add_immediate(code: &mut Code, rd: Reg, rn: Reg, value: i32) {
    let plain = |op, size: i32| {
        Operand::immediate(size as u32).map(|size| alu(op, rd, rn, size, Flags::Any))
    };
    let (add, subtract) = (plain(Alu::Add, value), plain(Alu::Sub, value.wrapping_neg()));
    let shortest = if value < 0 { subtract.or(add) } else { add.or(subtract) };
    let instruction = shortest.or(add_wide(rd, rn, value)).unwrap_or_else(|| {
        load_integer(code, SCRATCH, value as u32);
        alu(Alu::Add, rd, rn, SCRATCH.into(), Flags::Any)
    });
    code.thumb(instruction);
}

pub(super) fn shift_of(op: Binary) -> Shift {
    match op {
        Binary::Shl => Shift::Lsl,
        Binary::Shr => Shift::Asr,
        Binary::Ushr => Shift::Lsr,
        _ => Shift::Ror,
    }
}

fn alu_of(op: Binary) -> Alu {
    match op {
        Binary::Add => Alu::Add,
        Binary::Sub => Alu::Sub,
        Binary::And => Alu::And,
        Binary::AndNot => Alu::Bic,
        Binary::Or => Alu::Orr,
        Binary::Xor => Alu::Eor,
        _ => unreachable!("{op:?} has an instruction of its own"),
    }
}

pub(super) fn shifted_by(register: Reg, shift: Shift, amount: u32) -> Operand {
    Operand::shifted(register, shift, amount % 32).expect("the amount is in range")
}

pub(super) fn binary(code: &mut Code, op: Binary, operation: &Operation) {
    if operation.ty.is_floating() {
        let [d, n, m] = [operation.result(), operation.register(0), operation.register(1)]
            .map(|at| float(operation.ty, at));
        let op = [VfpBinary::Add, VfpBinary::Sub, VfpBinary::Mul, VfpBinary::Div][op as usize];
        return code.thumb(vfp_binary(op, d, n, m));
    }
    let rd = operation.core_result();
    if operation.literal(0).is_some() {
        return code.thumb(alu(Alu::Rsb, rd, operation.core(1), operation.flexible(0), Flags::Any));
    }
    let rn = operation.core(0);
    if let Some(literal) = operation.literal(1) {
        return with_literal(code, op, rd, rn, literal);
    }
    let rm = operation.core(1);
    let instruction = match op {
        Binary::Mul => mul(rd, rn, rm, Flags::Any),
        Binary::MulHigh => smmul(rd, rn, rm),
        Binary::Div => sdiv(rd, rn, rm),
        Binary::RotateRight => shift_by_register(Shift::Ror, rd, rn, rm, Flags::Any),
        Binary::Shl | Binary::Shr | Binary::Ushr => {
            code.thumb(alu(Alu::And, SCRATCH, rm, Operand::byte(31), Flags::Any));
            shift_by_register(shift_of(op), rd, rn, SCRATCH, Flags::Any)
        }
        _ => alu(alu_of(op), rd, rn, rm.into(), Flags::Any),
    };
    code.thumb(instruction);
}

fn with_literal(code: &mut Code, op: Binary, rd: Reg, rn: Reg, literal: i32) {
    let (plain, inverted) =
        (Operand::immediate(literal as u32), Operand::immediate(!literal as u32));
    let instruction = match (op, plain, inverted) {
        (Binary::Add, ..) => return add_immediate(code, rd, rn, literal),
        _ if op.is_shift() => mov(rd, shifted_by(rn, shift_of(op), literal as u32), Flags::Any),
        (Binary::And, ..) if literal == 0xff => unary(Unary::Uxtb, rd, rn),
        (Binary::And, ..) if literal == 0xffff => unary(Unary::Uxth, rd, rn),
        (_, Some(operand), _) => alu(alu_of(op), rd, rn, operand, Flags::Any),
        (Binary::And, _, Some(operand)) => alu(Alu::Bic, rd, rn, operand, Flags::Any),
        (Binary::Or, _, Some(operand)) => alu(Alu::Orn, rd, rn, operand, Flags::Any),
        _ => ubfx(rd, rn, 0, literal.trailing_ones()).expect("only a low mask is left"),
    };
    code.thumb(instruction);
}

pub(super) fn shifted(
    code: &mut Code,
    op: Binary,
    shift: Binary,
    amount: u8,
    operation: &Operation,
) {
    let operand = shifted_by(operation.core(1), shift_of(shift), amount.into());
    code.thumb(alu(alu_of(op), operation.core_result(), operation.core(0), operand, Flags::Any));
}

pub(super) fn accumulate(code: &mut Code, op: Binary, operation: &Operation) {
    let instruction = if op == Binary::Add { mla } else { mls };
    code.thumb(instruction(
        operation.core_result(),
        operation.core(0),
        operation.core(1),
        operation.core(2),
    ));
}

pub(super) fn extract(code: &mut Code, lowest: u8, width: u8, operation: &Operation) {
    let instruction = ubfx(operation.core_result(), operation.core(0), lowest.into(), width.into());
    code.thumb(instruction.expect("the field is within the word"));
}

pub(super) fn single_operand(code: &mut Code, op: ir::Unary, operation: &Operation) {
    if operation.ty.is_floating() || operation.operand_type.is_floating() {
        return floating_unary(code, op, operation);
    }
    let (rd, rm) = (operation.core_result(), operation.core(0));
    code.thumb(match op {
        ir::Unary::Neg => alu(Alu::Rsb, rd, rm, Operand::byte(0), Flags::Any),
        ir::Unary::Not => mvn(rd, rm.into(), Flags::Any),
        ir::Unary::SignExtendByte => unary(Unary::Sxtb, rd, rm),
        ir::Unary::SignExtendShort => unary(Unary::Sxth, rd, rm),
        ir::Unary::LeadingZeros => unary(Unary::Clz, rd, rm),
        ir::Unary::ReverseBits => unary(Unary::Rbit, rd, rm),
        ir::Unary::ReverseBytes => unary(Unary::Rev, rd, rm),
        _ => unreachable!("{op:?} is not from int to int"),
    });
}

fn floating_unary(code: &mut Code, op: ir::Unary, operation: &Operation) {
    let (to, from) = (operation.ty, operation.operand_type);
    let (d, m) = (float(to, operation.result()), float(from, operation.register(0)));
    let word = float(Type::Float, FLOAT_SCRATCH);
    match (op, from, to) {
        (ir::Unary::Neg, ..) => code.thumb(vfp_unary(VfpUnary::Neg, d, m)),
        (ir::Unary::Abs, ..) => code.thumb(vfp_unary(VfpUnary::Abs, d, m)),
        (ir::Unary::Sqrt, ..) => code.thumb(vfp_unary(VfpUnary::Sqrt, d, m)),
        (ir::Unary::Reinterpret, Type::Int, _) => code.thumb(vmov_from_core(d, operation.core(0))),
        (ir::Unary::Reinterpret, ..) => code.thumb(vmov_to_core(operation.core_result(), m)),
        (_, Type::Int, _) => {
            code.thumb_all([
                vmov_from_core(word, operation.core(0)),
                vfp_unary(VfpUnary::FromInt, d, word),
            ]);
        }
        (_, _, Type::Int) => {
            code.thumb_all([
                vfp_unary(VfpUnary::ToInt, word, m),
                vmov_to_core(operation.core_result(), word),
            ]);
        }
        _ => code.thumb(vfp_unary(VfpUnary::Convert, d, m)),
    }
}
