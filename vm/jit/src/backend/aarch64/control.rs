//! Comparisons and branches.

use super::ZERO;
use super::arithmetic::compare_immediate;
use crate::backend::{Code, Cond, Label, Operand, Operation, STACK_LIMIT, SiteKind};
use crate::ir::{Condition, Type};

/// An immediate here is always zero.
pub(super) fn register_or_zero(operation: &Operation, at: usize) -> u8 {
    if let Operand::Immediate(_) = operation.args[at] { ZERO } else { operation.register(at) }
}

fn compare(code: &mut Code, operation: &Operation) {
    let (ty, n) = (operation.operand_type, operation.register(0));
    match (operation.args[1], ty.is_floating()) {
        (Operand::Immediate(value), false) => return compare_immediate(code, ty, n, value),
        (Operand::Immediate(_), true) => asm!(code; fcmp S(n), 0.0),
        (_, false) => asm!(code; cmp W(n), W(operation.register(1))),
        (_, true) => asm!(code; fcmp S(n), S(operation.register(1))),
    }
    code.size(ty);
}

pub(super) fn branch(code: &mut Code, cond: Cond, to: Label) {
    code.refer(SiteKind::Branch, to);
    asm!(code; b.eq 0);
    code.amend(cond as u32);
}

pub(super) fn branch_on_zero(code: &mut Code, if_zero: bool, ty: Type, n: u8, to: Label) {
    code.refer(SiteKind::Branch, to);
    match if_zero {
        true => asm!(code; cbz W(n), 0),
        false => asm!(code; cbnz W(n), 0),
    }
    code.size(ty);
}

fn branch_on_bit(code: &mut Code, if_zero: bool, n: u8, bit: u32, to: Label) {
    code.refer(SiteKind::Branch, to);
    match if_zero {
        true => asm!(code; tbz X(n), bit, 0),
        false => asm!(code; tbnz X(n), bit, 0),
    }
}

pub(super) fn guard(code: &mut Code, condition: Condition, operation: &Operation) {
    use Condition::*;
    let (ty, n, exit) = (operation.ty, operation.register(0), operation.exit());
    let is_with_zero = matches!(operation.args[1], Operand::Immediate(0)) && !ty.is_floating();
    match condition {
        Eq | Ne | Above if is_with_zero => branch_on_zero(code, condition != Eq, ty, n, exit),
        Lt | Ge if is_with_zero => branch_on_bit(code, condition == Lt, n, ty.bits() - 1, exit),
        _ => {
            compare(code, operation);
            branch(code, !Cond::of(condition, ty), exit);
        }
    }
}

pub(super) fn guard_bits(code: &mut Code, condition: Condition, operation: &Operation) {
    let (ty, n, exit) = (operation.ty, operation.register(0), operation.exit());
    match operation.args[1] {
        Operand::Immediate(mask) if mask.count_ones() == 1 => {
            return branch_on_bit(code, condition == Condition::Ne, n, mask.trailing_zeros(), exit);
        }
        Operand::Immediate(mask) if ty.is_wide() => asm!(code; tst X(n), mask as u64),
        Operand::Immediate(mask) => asm!(code; tst W(n), mask as u32),
        _ => asm!(code; tst W(n), W(operation.register(1))),
    }
    code.size(ty);
    branch(code, !Cond::of(condition, ty), exit);
}

pub(super) fn check_stack(code: &mut Code, full: Label) {
    asm!(code; ldr w16, [sp, STACK_LIMIT]; cmp w29, w16);
    branch(code, Cond::Hs, full);
}

pub(super) fn select(code: &mut Code, condition: Condition, operation: &Operation) {
    compare(code, operation);
    let [yes, no] = [2, 3].map(|at| register_or_zero(operation, at));
    asm!(code; csel W(operation.result()), W(yes), W(no), eq);
    code.select_on(Cond::of(condition, operation.operand_type));
}

pub(super) fn three_way(code: &mut Code, unordered: i8, operation: &Operation) {
    let d = operation.result();
    let below = if unordered < 0 && operation.operand_type.is_floating() {
        Condition::Below
    } else {
        Condition::Lt
    };
    compare(code, operation);
    asm!(code; cset W(d), ne; csneg W(d), W(d), W(d), eq);
    code.select_on(!Cond::of(below, operation.operand_type));
}

/// Every branch keeps a signed count of instructions in one field.
pub(super) fn retarget(instruction: u32, distance: i32) -> Option<u32> {
    let (lowest, bits) = match instruction >> 25 & 0x3f {
        0b00_1010 | 0b00_1011 => (0, 26),
        0b01_1011 => (5, 14),
        _ => (5, 19),
    };
    let (count, mask) = (distance / 4, (1 << bits) - 1);
    let reaches = (-1 << (bits - 1)..1 << (bits - 1)).contains(&count);
    reaches.then_some(instruction & !(mask << lowest) | (count as u32 & mask) << lowest)
}
