//! Comparisons and branches.

use super::encode::*;
use super::{FRAME, SCRATCH, float, memory};
use crate::backend::{Code, Label, Operation, STACK_LIMIT, SiteKind};
use crate::ir::{Condition, Type};

pub(super) fn refer(code: &mut Code, to: Label, placeholder: Option<Instruction>) {
    code.refer(SiteKind::Branch, to);
    code.thumb(placeholder.expect("a branch reaches itself"));
}

pub(super) fn branch(code: &mut Code, cond: Cond, to: Label) {
    refer(code, to, b_cond_wide(cond, 0));
}

/// Compares the first two operands.
fn compare(code: &mut Code, operation: &Operation) {
    let ty = operation.operand_type;
    if ty.is_floating() {
        let d = float(ty, operation.register(0));
        let comparison = match operation.literal(1) {
            Some(_) => vcmp_zero(d),
            None => vfp_unary(VfpUnary::Compare, d, float(ty, operation.register(1))),
        };
        return code.thumb_all([comparison, VMRS]);
    }
    let unfit =
        operation.literal(1).filter(|&literal| Operand::immediate(literal as u32).is_none());
    code.thumb(match unfit.and_then(|literal| Operand::immediate(literal.wrapping_neg() as u32)) {
        Some(negated) => test(Test::Cmn, operation.core(0), negated),
        None => test(Test::Cmp, operation.core(0), operation.flexible(1)),
    });
}

/// Compares two `long`s, and gives the code under which `condition` holds.
fn compare_halves(code: &mut Code, condition: Condition, operation: &Operation) -> Cond {
    use Condition::*;
    let half = |at| test(Test::Cmp, operation.core(at), operation.flexible(at + 1));
    if matches!(condition, Eq | Ne) {
        code.thumb_all([half(0), it([Cond::Eq]), half(2)]);
        return Cond::of(condition, Type::Int);
    }
    // A subtraction's flags tell only "less" from "not less". Starting with a borrow makes
    // "less" mean "at most".
    if matches!(condition, Gt | Le) {
        code.thumb(test(Test::Cmn, operation.core(0), Operand::byte(0)));
        code.thumb(alu(Alu::Sbc, SCRATCH, operation.core(0), operation.flexible(1), Flags::Set));
    } else {
        code.thumb(half(0));
    }
    code.thumb(alu(Alu::Sbc, SCRATCH, operation.core(2), operation.flexible(3), Flags::Set));
    if matches!(condition, Lt | Le) { Cond::Lt } else { Cond::Ge }
}

pub(super) fn guard(code: &mut Code, condition: Condition, operation: &Operation) {
    let holds = if operation.has(2) {
        compare_halves(code, condition, operation)
    } else {
        compare(code, operation);
        Cond::of(condition, operation.ty)
    };
    branch(code, !holds, operation.exit());
}

pub(super) fn guard_bits(code: &mut Code, condition: Condition, operation: &Operation) {
    code.thumb(test(Test::Tst, operation.core(0), operation.flexible(1)));
    branch(code, !Cond::of(condition, Type::Int), operation.exit());
}

pub(super) fn check_stack(code: &mut Code, scratch: Reg, full: Label) {
    memory::word(code, true, scratch, Reg::SP, STACK_LIMIT);
    code.thumb(test(Test::Cmp, FRAME, scratch.into()));
    branch(code, Cond::Hs, full);
}

pub(super) fn select(code: &mut Code, condition: Condition, operation: &Operation) {
    let (rd, cond) = (operation.core_result(), Cond::of(condition, operation.operand_type));
    let [yes, no] = [2, 3].map(|at| operation.flexible(at));
    let take = |operand| mov(rd, operand, Flags::InItBlock);
    compare(code, operation);
    if yes == rd.into() {
        code.thumb_all([it([!cond]), take(no)]);
    } else if no == rd.into() {
        code.thumb_all([it([cond]), take(yes)]);
    } else {
        code.thumb_all([mov(rd, no, Flags::Keep), it([cond]), take(yes)]);
    }
}

pub(super) fn three_way(code: &mut Code, unordered: i8, operation: &Operation) {
    let ty = operation.operand_type;
    let set = |rd, cond, value: i32| {
        let value = Operand::immediate(value as u32).expect("both 1 and -1 fit");
        [it([cond]), mov(rd, value, Flags::InItBlock)]
    };
    let below = Cond::of(
        if unordered < 0 && ty.is_floating() { Condition::Below } else { Condition::Lt },
        ty,
    );
    let rd = operation.core_result();
    if operation.has(2) {
        // The low halves decide, as unsigned numbers, unless the high ones differ.
        compare(code, operation);
        code.thumb(mov(SCRATCH, Operand::byte(0), Flags::Keep));
        code.thumb_all(set(SCRATCH, Cond::Hi, 1));
        code.thumb_all(set(SCRATCH, Cond::Lo, -1));
        code.thumb(test(Test::Cmp, operation.core(2), operation.flexible(3)));
        code.thumb(mov(rd, SCRATCH.into(), Flags::Keep));
    } else {
        compare(code, operation);
        code.thumb(mov(rd, Operand::byte(0), Flags::Keep));
    }
    code.thumb_all(set(rd, Cond::Ne, 1));
    code.thumb_all(set(rd, below, -1));
}

pub(super) fn dispatch(code: &mut Code, index: Reg) {
    // `pc` reads as four bytes on, rounded down to a word; and the table must start on a word.
    let is_aligned = code.position().is_multiple_of(4);
    code.thumb(add_wide(SCRATCH, Reg::PC, if is_aligned { 4 } else { 8 }).expect("it is small"));
    let entry = Address::indexed(SCRATCH, index, 2).expect("the shift is small");
    code.thumb(transfer(Transfer::Load(Size::Word), Reg::PC, entry));
    if !is_aligned {
        code.thumb(NOP);
    }
}

/// Bit 12 of the second half is clear in a conditional branch, and bit 14 is set in a call.
pub(super) fn retarget(instruction: [u8; 4], distance: i32) -> Option<[u8; 4]> {
    let word = u32::from_le_bytes(instruction);
    let (first, second) = (word & 0xffff, word >> 16);
    let retargeted = match (second >> 14 & 1, second >> 12 & 1) {
        (1, _) => bl(distance),
        (_, 1) => b_wide(distance),
        _ => b_cond_wide(Cond::ALL[first as usize >> 6 & 0xf], distance),
    };
    retargeted.map(Instruction::bytes)
}
