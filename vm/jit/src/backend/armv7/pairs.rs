//! Arithmetic on the two halves of a `long`.

use super::arithmetic::shift_of;
use super::encode::*;
use super::{SCRATCH, float};
use crate::backend::{Code, Operation};
use crate::ir::{Binary, Paired, Type};

pub(super) fn join(code: &mut Code, operation: &Operation) {
    code.thumb(vmov_from_pair(
        float(Type::Double, operation.result()),
        operation.core(0),
        operation.core(1),
    ));
}

pub(super) fn paired(code: &mut Code, op: Paired, operation: &Operation) {
    let (low, high) = (operation.core_result(), operation.second_result());
    let multiply =
        |op| long_multiply(op, low, high.unwrap_or(SCRATCH), operation.core(0), operation.core(1));
    match op {
        Paired::Add => with_carry(code, Alu::Add, Alu::Adc, operation),
        Paired::Sub => with_carry(code, Alu::Sub, Alu::Sbc, operation),
        Paired::MulSigned => code.thumb(multiply(LongMultiply::Smull)),
        Paired::MulUnsigned => code.thumb(multiply(LongMultiply::Umull)),
        Paired::Shift(op) => shift(code, op, operation),
        Paired::Split => {
            code.thumb(vmov_to_pair(
                low,
                high.unwrap_or(SCRATCH),
                float(Type::Double, operation.register(0)),
            ));
        }
    }
}

fn with_carry(code: &mut Code, first: Alu, second: Alu, operation: &Operation) {
    let (low, high) = (operation.core_result(), operation.second_result().unwrap_or(SCRATCH));
    let is_still_needed = low == operation.core(2) || operation.flexible(3) == low.into();
    let sum = if is_still_needed { SCRATCH } else { low };
    code.thumb(alu(first, sum, operation.core(0), operation.flexible(1), Flags::Set));
    code.thumb(alu(second, high, operation.core(2), operation.flexible(3), Flags::Any));
    if is_still_needed {
        code.thumb(mov(low, sum.into(), Flags::Any));
    }
}

/// A shift by a register gives zero, or the sign, for any count from 32 to 255.
fn shift(code: &mut Code, op: Binary, operation: &Operation) {
    let count = Reg::new(operation.temporary.expect("it asks for one").number());
    let results = [Some(operation.core_result()), operation.second_result()];
    // `giving` is the half that bits leave, and `taking` the half that they enter.
    let (giver, taker) = if op == Binary::Shl { (0, 1) } else { (1, 0) };
    let (giving, taking) = (operation.core(2 * giver), operation.core(2 * taker));
    let (forwards, backwards) =
        if op == Binary::Shl { (Shift::Lsl, Shift::Lsr) } else { (Shift::Lsr, Shift::Lsl) };
    let by = |shift, rd, rn, rm| shift_by_register(shift, rd, rn, rm, Flags::Keep);

    code.thumb(alu(Alu::And, count, operation.core(1), Operand::byte(63), Flags::Any));
    if let Some(taken) = results[taker] {
        code.thumb_all([
            by(forwards, taken, taking, count),
            alu(Alu::Rsb, SCRATCH, count, Operand::byte(32), Flags::Any),
            by(backwards, SCRATCH, giving, SCRATCH),
            alu(Alu::Orr, taken, taken, SCRATCH.into(), Flags::Any),
            alu(Alu::Sub, SCRATCH, count, Operand::byte(32), Flags::Set),
            it([Cond::Pl]),
            by(shift_of(op), taken, giving, SCRATCH),
        ]);
    }
    results[giver].inspect(|&given| code.thumb(by(shift_of(op), given, giving, count)));
}
