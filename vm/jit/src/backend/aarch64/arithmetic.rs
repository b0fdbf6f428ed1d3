//! Arithmetic and conversions.

use super::{SCRATCH, ZERO};
use crate::backend::{Code, Operand, Operation};
use crate::ir::Binary::*;
use crate::ir::{Binary, Type, Unary};
use dynasmrt::aarch64::{encode_logical_immediate_32bit, encode_logical_immediate_64bit};

/// Twelve bits, perhaps shifted up by twelve, of either sign.
pub(super) fn is_addend(value: i64) -> bool {
    let size = value.unsigned_abs();
    size & !0xfff == 0 || size & !0xff_f000 == 0
}

/// A repeated, rotated run of ones.
pub(super) fn is_bit_pattern(ty: Type, bits: i64) -> bool {
    match ty.is_wide() {
        true => encode_logical_immediate_64bit(bits as u64).is_some(),
        false => encode_logical_immediate_32bit(bits as u32).is_some(),
    }
}

pub(super) fn add_immediate(code: &mut Code, ty: Type, d: u8, n: u8, value: i64) {
    let size = value.unsigned_abs() as u32;
    match (value < 0, size < 4096) {
        (false, true) => asm!(code; add WSP(d), WSP(n), size),
        (false, false) => asm!(code; add WSP(d), WSP(n), size >> 12, lsl 12),
        (true, true) => asm!(code; sub WSP(d), WSP(n), size),
        (true, false) => asm!(code; sub WSP(d), WSP(n), size >> 12, lsl 12),
    }
    code.size(ty);
}

pub(super) fn compare_immediate(code: &mut Code, ty: Type, n: u8, value: i64) {
    // With the flags set, register 31 discards the result. Zero must be subtracted, for its carry.
    add_immediate(code, ty, ZERO, n, -value);
    code.amend(1 << 29 | u32::from(value == 0) << 30);
}

pub(super) fn load_integer(code: &mut Code, ty: Type, d: u8, bits: i64) {
    let (ty, count) =
        if ty.is_wide() && bits >> 32 != 0 { (Type::Long, 4) } else { (Type::Int, 2) };
    let chunks = || (0..count).map(|at| (16 * at, (bits >> (16 * at)) as u32 & 0xffff));
    let differing = |fill| chunks().filter(move |chunk| chunk.1 != fill);
    let fill = if differing(0xffff).count() < differing(0).count() { 0xffff } else { 0 };
    if differing(fill).count() > 1 && is_bit_pattern(ty, bits) {
        return with_literal(code, Or, ty, d, ZERO, bits);
    }
    let (first_shift, first) = differing(fill).next().unwrap_or((0, fill));
    match fill {
        0 => asm!(code; movz W(d), first),
        _ => asm!(code; movn W(d), first ^ fill),
    }
    let place = |code: &mut Code, shift: u32| {
        code.amend((shift / 16) << 21);
        code.size(ty);
    };
    place(code, first_shift);
    for (shift, chunk) in differing(fill).skip(1) {
        asm!(code; movk W(d), chunk);
        place(code, shift);
    }
}

pub(super) fn binary(code: &mut Code, op: Binary, operation: &Operation) {
    let (ty, d, n) = (operation.ty, operation.result(), operation.register(0));
    if let Operand::Immediate(literal) = operation.args[1] {
        return with_literal(code, op, ty, d, n, literal);
    }
    let m = operation.register(1);
    match (op, ty.is_floating()) {
        (Add, true) => asm!(code; fadd S(d), S(n), S(m)),
        (Sub, true) => asm!(code; fsub S(d), S(n), S(m)),
        (Mul, true) => asm!(code; fmul S(d), S(n), S(m)),
        (Div, true) => asm!(code; fdiv S(d), S(n), S(m)),
        (Add, _) => asm!(code; add W(d), W(n), W(m)),
        (Sub, _) => asm!(code; sub W(d), W(n), W(m)),
        (Mul, _) => asm!(code; mul W(d), W(n), W(m)),
        (Div, _) => asm!(code; sdiv W(d), W(n), W(m)),
        (And, _) => asm!(code; and W(d), W(n), W(m)),
        (AndNot, _) => asm!(code; bic W(d), W(n), W(m)),
        (Or, _) => asm!(code; orr W(d), W(n), W(m)),
        (Xor, _) => asm!(code; eor W(d), W(n), W(m)),
        (Shl, _) => asm!(code; lsl W(d), W(n), W(m)),
        (Shr, _) => asm!(code; asr W(d), W(n), W(m)),
        (Ushr, _) => asm!(code; lsr W(d), W(n), W(m)),
        (RotateRight, _) => asm!(code; ror W(d), W(n), W(m)),
        (MulHigh, _) if ty.is_wide() => asm!(code; smulh X(d), X(n), X(m)),
        (MulHigh, _) => asm!(code; smull X(SCRATCH), W(n), W(m); lsr X(d), X(SCRATCH), 32),
        (Rem, _) => unreachable!("the builder expands it"),
    }
    code.size(ty);
}

fn with_literal(code: &mut Code, op: Binary, ty: Type, d: u8, n: u8, literal: i64) {
    let (word, long, count) = (literal as u32, literal as u64, literal as u32 % ty.bits());
    match (op, ty.is_wide()) {
        (Add, _) => add_immediate(code, ty, d, n, literal),
        (And, false) => asm!(code; and WSP(d), W(n), word),
        (And, true) => asm!(code; and XSP(d), X(n), long),
        (Or, false) => asm!(code; orr WSP(d), W(n), word),
        (Or, true) => asm!(code; orr XSP(d), X(n), long),
        (Xor, false) => asm!(code; eor WSP(d), W(n), word),
        (Xor, true) => asm!(code; eor XSP(d), X(n), long),
        (Shl, false) => asm!(code; lsl W(d), W(n), count),
        (Shl, true) => asm!(code; lsl X(d), X(n), count),
        (Shr, false) => asm!(code; asr W(d), W(n), count),
        (Shr, true) => asm!(code; asr X(d), X(n), count),
        (Ushr, false) => asm!(code; lsr W(d), W(n), count),
        (Ushr, true) => asm!(code; lsr X(d), X(n), count),
        (RotateRight, false) => asm!(code; ror W(d), W(n), count),
        (RotateRight, true) => asm!(code; ror X(d), X(n), count),
        _ => unreachable!("{op:?} takes no immediate"),
    }
}

/// The plain form has zeros in the fields `shift:2` at bit 22, and `amount:6` at bit 10.
pub(super) fn shifted(
    code: &mut Code,
    op: Binary,
    shift: Binary,
    amount: u8,
    operation: &Operation,
) {
    binary(code, op, operation);
    let kind =
        [Shl, Ushr, Shr, RotateRight].iter().position(|&kind| kind == shift).unwrap_or_default();
    code.amend((kind as u32) << 22 | u32::from(amount) << 10);
}

pub(super) fn accumulate(code: &mut Code, op: Binary, operation: &Operation) {
    let (d, [n, m, a]) = (operation.result(), [0, 1, 2].map(|at| operation.register(at)));
    // On a Cortex-A53 it could give a wrong result (erratum 835769). Any other way here is a branch.
    if operation.ty.is_wide() && code.ends_with_memory_access() {
        asm!(code; nop);
    }
    match op {
        Add => asm!(code; madd W(d), W(n), W(m), W(a)),
        _ => asm!(code; msub W(d), W(n), W(m), W(a)),
    }
    code.size(operation.ty);
}

pub(super) fn extract(code: &mut Code, lowest: u8, width: u8, operation: &Operation) {
    asm!(code; ubfx X(operation.result()), X(operation.register(0)), u32::from(lowest), u32::from(width));
}

pub(super) fn unary(code: &mut Code, op: Unary, operation: &Operation) {
    let (ty, d, n) = (operation.ty, operation.result(), operation.register(0));
    match op {
        Unary::Neg if ty.is_floating() => asm!(code; fneg S(d), S(n)),
        Unary::Neg => asm!(code; neg W(d), W(n)),
        Unary::Not => asm!(code; mvn W(d), W(n)),
        Unary::Abs => asm!(code; fabs S(d), S(n)),
        Unary::Sqrt => asm!(code; fsqrt S(d), S(n)),
        Unary::SignExtendByte => asm!(code; sxtb W(d), W(n)),
        Unary::SignExtendShort => asm!(code; sxth W(d), W(n)),
        Unary::LeadingZeros => asm!(code; clz W(d), W(n)),
        Unary::ReverseBits => asm!(code; rbit W(d), W(n)),
        Unary::ReverseBytes if ty.is_wide() => asm!(code; rev X(d), X(n)),
        Unary::ReverseBytes => asm!(code; rev W(d), W(n)),
        Unary::ZeroExtend => return asm!(code; mov W(d), W(n)),
        Unary::Convert => return convert(code, operation.operand_type, ty, d, n),
        Unary::Reinterpret => return reinterpret(code, ty, d, n),
    }
    code.size(ty);
}

/// The conversions to integers saturate and map NaN to zero, as Java's do.
fn convert(code: &mut Code, from: Type, to: Type, d: u8, n: u8) {
    match (from, to) {
        (Type::Int, Type::Long) => return asm!(code; sxtw X(d), W(n)),
        (Type::Long, Type::Int) => return asm!(code; mov W(d), W(n)),
        (Type::Float, Type::Double) => return asm!(code; fcvt D(d), S(n)),
        (Type::Double, Type::Float) => return asm!(code; fcvt S(d), D(n)),
        (Type::Int | Type::Long, _) => asm!(code; scvtf S(d), W(n)),
        (Type::Float | Type::Double, _) => asm!(code; fcvtzs W(d), S(n)),
    }
    code.size(from);
    code.size(to);
}

pub(super) fn reinterpret(code: &mut Code, to: Type, d: u8, n: u8) {
    match to {
        Type::Int => asm!(code; fmov W(d), S(n)),
        Type::Long => asm!(code; fmov X(d), D(n)),
        Type::Float => asm!(code; fmov S(d), W(n)),
        Type::Double => asm!(code; fmov D(d), X(n)),
    }
}
