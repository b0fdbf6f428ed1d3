//! Instruction selection: fuses IR instructions into the forms that both machines have.

use crate::backend::Machine;
use crate::ir::Binary::*;
use crate::ir::*;
use crate::opt::passes::{Pass, Passes};

/// A null base plus an offset below this is sure to fault.
pub const NULL_PAGE: u32 = 4096;

pub(crate) fn select_instructions<M: Machine>(
    trace: &mut Trace,
    uses: &PerValue<u8>,
    passes: Passes,
) {
    let mut selector = Selector { trace, uses };
    let mut previous = [Value::NONE; 2];
    for value in selector.trace.values() {
        if !selector.trace[value].is_executed() {
            continue;
        }
        let earlier = &mut previous[usize::from(selector.trace[value].hoisted)];
        let is_access = matches!(selector.trace[value].op, Op::Load(_) | Op::Store(_));
        match is_access {
            _ if !passes.has(Pass::Select) => {}
            true => selector.pair_stores(*earlier, value),
            false => selector.fuse(value, M::TARGET.convention.halves_longs),
        }
        if is_access && passes.has(Pass::Traps) {
            selector.trap_null(*earlier, value);
        }
        *earlier = value;

        let (inst, mut in_registers, mut immediates) = (&selector.trace[value], 0, 0);
        for (at, &arg) in inst.args.iter().enumerate().filter(|(_, arg)| arg.is_some()) {
            match selector.trace.constant(arg) {
                Some(bits) if M::is_immediate(inst, at, bits) => immediates |= 1 << at,
                _ => in_registers |= 1 << at,
            }
        }
        let inst = &mut selector.trace[value];
        (inst.in_registers, inst.immediates) = (in_registers, immediates);
    }
}

struct Selector<'a> {
    trace: &'a mut Trace,
    uses: &'a PerValue<u8>,
}

impl Selector<'_> {
    /// The instruction that computes `arg`, if that could be done as part of `user` instead.
    fn fusible(&self, arg: Value, user: Value) -> Option<Inst> {
        let inst = &self.trace[arg];
        (self.uses[arg] == 1 && inst.is_executed() && inst.hoisted == self.trace[user].hoisted)
            .then_some(*inst)
    }

    fn replace<const N: usize>(&mut self, value: Value, absorbed: Value, op: Op, args: [Value; N]) {
        self.trace[absorbed].op = Op::Nop;
        let Inst { op, args, .. } = Inst::new(op, Type::Int, args);
        let needs = self.trace[value].needs | self.trace[absorbed].needs;
        self.trace[value] = Inst { op, args, needs, ..self.trace[value] };
    }

    fn fuse(&mut self, value: Value, is_narrow_machine: bool) {
        let Inst { op, ty, args: [a, b, c, _], .. } = self.trace[value];
        match op {
            _ if ty.is_floating() => {}
            Op::Binary(And) if let Some(mask) = self.trace.constant(b) => {
                self.fuse_mask(value, a, mask)
            }
            Op::Binary(op @ (Add | Sub | And | Or | Xor)) if self.trace.constant(b).is_none() => {
                _ = self.fuse_operand(value, op, a, b)
                    || op.commutes() && self.fuse_operand(value, op, b, a);
            }
            Op::Guard(condition @ (Condition::Eq | Condition::Ne))
                if !c.is_some()
                    && self.trace.constant(b) == Some(0)
                    && let Some(Inst { op: Op::Binary(And), args: [x, y, ..], .. }) =
                        self.fusible(a, value) =>
            {
                self.replace(value, a, Op::GuardBits(condition), [x, y]);
            }
            Op::Unary(Unary::Convert)
                if ty == Type::Int
                    && !is_narrow_machine
                    && self.fusible(a, value).is_some()
                    && let Some((long, count @ ..=32)) =
                        self.trace.as_literal_op(a, Ushr).or(self.trace.as_literal_op(a, Shr)) =>
            {
                self.replace(value, a, Op::Extract { lowest: count as u8, width: 32 }, [long]);
            }
            _ => {}
        }
    }

    /// Folds what computes the right operand into `left op right`.
    fn fuse_operand(&mut self, value: Value, op: Binary, left: Value, right: Value) -> bool {
        let Some(Inst { op: inner, args: [x, y, ..], .. }) = self.fusible(right, value) else {
            return false;
        };
        let bits = self.trace[value].ty.bits();
        match (op, inner, self.trace.constant(y)) {
            (Add | Sub, Op::Binary(RotateRight), _) => return false,
            (_, Op::Binary(shift), Some(count)) if shift.is_shift() => {
                self.replace(
                    value,
                    right,
                    Op::Shifted(op, shift, (count as u32 % bits) as u8),
                    [left, x],
                );
            }
            (Add | Sub, Op::Binary(Mul), _) => {
                self.replace(value, right, Op::Accumulate(op), [x, y, left])
            }
            (And, Op::Unary(Unary::Not), _) => {
                self.replace(value, right, Op::Binary(AndNot), [left, x])
            }
            _ => return false,
        }
        true
    }

    fn fuse_mask(&mut self, value: Value, a: Value, mask: i64) {
        let Some(inner) = self.fusible(a, value) else { return };
        let (width, bits) = (mask.trailing_ones(), inner.ty.bits());
        let count = self.trace.constant(inner.args[1]).map(|count| count as u32 % bits);
        match (inner.op, count) {
            _ if mask <= 0 || mask >> width != 0 => {}
            (Op::Binary(Shr | Ushr), Some(lowest)) if lowest + width <= bits => {
                let op = Op::Extract { lowest: lowest as u8, width: width as u8 };
                self.replace(value, a, op, [inner.args[0]]);
            }
            // The load moves down to the mask, so nothing may come between them.
            (Op::Load(access), _)
                if (access.width, width) == (Width::Byte, 8)
                    && inner.exit.is_none()
                    && (a.0 + 1..value.0)
                        .all(|between| !self.trace[Value(between)].is_executed()) =>
            {
                let access = Access { width: Width::UnsignedByte, ..access };
                self.replace(value, a, Op::Load(access), inner.args);
            }
            _ => {}
        }
    }

    /// Stores of neighbouring words become one. Those of `Unsafe` may be unaligned, and cannot.
    fn pair_stores(&mut self, earlier: Value, value: Value) {
        let word_store = |value| match self.trace[value] {
            Inst {
                op: Op::Store(access),
                ty: Type::Int,
                args: [base, Value::NONE, word, Value::NONE],
                exit,
                ..
            } if access.width.shift(Type::Int) == 2
                && !access.is_ordered()
                && access.region != Region::Unknown =>
            {
                Some((access, base, word, exit))
            }
            _ => None,
        };
        if let Some((second, other, high, _)) = word_store(value)
            && let Some((first, base, low, exit)) = word_store(earlier)
            && base == other
            && first.offset + 4 == second.offset
            && first.offset < 256
        {
            self.replace(value, earlier, Op::Store(first), [base, Value::NONE, low, high]);
            (self.trace[value].exit, self.trace[value].checks) = (exit, self.trace[earlier].checks);
        }
    }

    /// A null check just before an access through that reference is left to the access.
    fn trap_null(&mut self, earlier: Value, value: Value) {
        let (guard, inst) = (&self.trace[earlier], &self.trace[value]);
        if let (Op::Load(access) | Op::Store(access), Some(exit)) = (&inst.op, guard.exit)
            && matches!(guard.op, Op::Guard(Condition::Ne))
            && self.trace[exit].reason == Reason::Null
            && inst.args[..2] == [guard.args[0], Value::NONE]
            && access.offset + 8 <= NULL_PAGE
        {
            let checks = guard.checks;
            self.trace[earlier].op = Op::Nop;
            let inst = &mut self.trace[value];
            (inst.exit, inst.checks, inst.needs) = (Some(exit), checks, inst.needs.without(checks));
        }
    }
}
