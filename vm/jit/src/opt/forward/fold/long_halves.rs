//! `long` arithmetic on a 32-bit machine.
//!
//! There, a `long` is only ever the [`Op::Join`] of two `int`s, which no code computes. Its halves
//! are folded, shared, allocated and dropped on their own, so `(int) (x >>> 32)` costs nothing.

use super::Folder;
use crate::helpers;
use crate::ir::Binary::*;
use crate::ir::*;

impl Folder<'_> {
    /// The base for an access at an absolute `address`, which is a `long`.
    pub fn pointer(&mut self, address: Value) -> Value {
        if self.out.target.convention.halves_longs { self.halves(address).0 } else { address }
    }

    /// The type of the first result of a load or a call that gives `ty`.
    pub fn first_result_type(&self, ty: Type) -> Type {
        if self.out.target.is_halved(ty) { Type::Int } else { ty }
    }

    /// The whole result of the load or the call that was just added, or found.
    pub fn whole_result(&mut self, ty: Type, first: Value) -> Value {
        if !self.out.target.is_halved(ty) {
            return first;
        }
        let high = self.out.second_result(first);
        self.join(ty, first, high)
    }

    /// The pieces of `value` that each take a register.
    pub fn parts(&mut self, value: Value) -> impl Iterator<Item = Value> + use<> {
        let is_halved = self.out.target.is_halved(self.out.type_of(value));
        let (low, high) = if is_halved { self.halves(value) } else { (value, Value::NONE) };
        [low, high].into_iter().filter(|part| part.is_some())
    }

    /// The operands of a comparison of `a` with `b`.
    pub(super) fn comparands(&mut self, a: Value, b: Value) -> Args {
        if !self.out.target.is_halved(self.out.type_of(a)) {
            return [a, b, Value::NONE, Value::NONE];
        }
        let ((a_low, a_high), (b_low, b_high)) = (self.halves(a), self.halves(b));
        [a_low, b_low, a_high, b_high]
    }

    /// The low and high words of a 64-bit value.
    pub fn halves(&mut self, value: Value) -> (Value, Value) {
        let Inst { op, args: [low, high, ..], .. } = self.out.trace[value];
        match op {
            Op::Join => (low, high),
            Op::Const(bits) => (self.out.int(bits as i32), self.out.int((bits >> 32) as i32)),
            _ if self.out.target.convention.halves_longs => self.paired(Paired::Split, [value]),
            _ => {
                let long = self.reinterpret(value, Type::Long);
                let shifted = self.with_literal(Ushr, long, 32);
                (self.convert(long, Type::Int), self.convert(shifted, Type::Int))
            }
        }
    }

    pub fn join(&mut self, ty: Type, low: Value, high: Value) -> Value {
        let Inst { op, args: [whole, ..], .. } = self.out.trace[low];
        match (self.out.as_constant(low), self.out.as_constant(high)) {
            (Some(low), Some(high)) => self.out.constant(ty, high << 32 | low & 0xffff_ffff),
            _ if ty == Type::Double
                && op == Op::Paired(Paired::Split)
                && self.out.trace.high(low) == Some(high) =>
            {
                whole
            }
            _ if self.out.target.convention.halves_longs => {
                self.out.pure(Op::Join, ty, [low, high])
            }
            _ => {
                let [low, high] = [low, high].map(|word| match self.out.as_constant(word) {
                    Some(bits) => self.out.constant(Type::Long, bits & 0xffff_ffff),
                    None => self.out.pure(Op::Unary(Unary::ZeroExtend), Type::Long, [word]),
                });
                let high = self.with_literal(Shl, high, 32);
                let long = self.binary(Or, low, high);
                self.reinterpret(long, ty)
            }
        }
    }

    fn paired<const N: usize>(&mut self, op: Paired, args: [Value; N]) -> (Value, Value) {
        let low = self.out.pure(Op::Paired(op), Type::Int, args);
        (low, self.out.second_result(low))
    }

    pub(super) fn halved_binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let (a_low, a_high) = self.halves(a);
        let (low, high) = if op.is_shift() {
            self.halved_shift(op, a_low, a_high, b)
        } else {
            let (b_low, b_high) = self.halves(b);
            let may_carry = self.out.as_constant(b_low) != Some(0);
            match op {
                Add if may_carry => self.paired(Paired::Add, [a_low, b_low, a_high, b_high]),
                Sub if may_carry => self.paired(Paired::Sub, [a_low, b_low, a_high, b_high]),
                Mul => self.halved_product((a_low, a_high), (b_low, b_high)),
                MulHigh => return self.halved_high_product(a, b),
                _ => (self.binary(op, a_low, b_low), self.binary(op, a_high, b_high)),
            }
        };
        self.join(Type::Long, low, high)
    }

    fn halved_shift(
        &mut self,
        op: Binary,
        low: Value,
        high: Value,
        count: Value,
    ) -> (Value, Value) {
        let Some(count) = self.out.as_constant(count).map(|count| count & 63) else {
            return self.paired(Paired::Shift(op), [low, count, high]);
        };
        let mut merge = |op, stays, crosses| {
            let kept = self.with_literal(op, stays, count);
            let moved = self.with_literal(if op == Shl { Ushr } else { Shl }, crosses, 32 - count);
            self.binary(Or, kept, moved)
        };
        match (op, count) {
            (_, 0) => (low, high),
            (Shl, ..32) => {
                let high = merge(Shl, high, low);
                (self.with_literal(Shl, low, count), high)
            }
            (_, ..32) => (merge(Ushr, low, high), self.with_literal(op, high, count)),
            (Shl, _) => (self.out.int(0), self.with_literal(Shl, low, count - 32)),
            (Shr, _) => {
                (self.with_literal(Shr, high, count - 32), self.with_literal(Shr, high, 31))
            }
            _ => (self.with_literal(Ushr, high, count - 32), self.out.int(0)),
        }
    }

    fn halved_product(&mut self, a: (Value, Value), b: (Value, Value)) -> (Value, Value) {
        if self.is_sign_extended(a) && self.is_sign_extended(b) {
            return self.paired(Paired::MulSigned, [a.0, b.0]);
        }
        let (low, mut high) = self.paired(Paired::MulUnsigned, [a.0, b.0]);
        for (x, y) in [(a.0, b.1), (a.1, b.0)] {
            let cross = self.binary(Mul, x, y);
            high = self.binary(Add, high, cross);
        }
        (low, high)
    }

    fn is_sign_extended(&self, (low, high): (Value, Value)) -> bool {
        self.out.trace.as_literal_op(high, Shr) == Some((low, 31))
            || self.out.as_constant(high) == Some(0) && self.out.facts.of(low).min >= 0
            || self.out.as_constant(high) == Some(-1) && self.out.facts.of(low).max < 0
    }

    /// Long multiplication with 32-bit digits, of which the upper ones are signed.
    fn halved_high_product(&mut self, a: Value, b: Value) -> Value {
        let [a_low, b_low] = [a, b].map(|value| self.with_literal(And, value, 0xffff_ffff));
        let [a_high, b_high] = [a, b].map(|value| self.with_literal(Shr, value, 32));
        let mut product_plus = |x, y, (op, carried, literal)| {
            let (product, carry) =
                (self.binary(Mul, x, y), self.with_literal(op, carried, literal));
            self.binary(Add, product, carry)
        };
        let lowest = product_plus(a_low, b_low, (And, a, 0));
        let first = product_plus(a_high, b_low, (Ushr, lowest, 32));
        let second = product_plus(a_low, b_high, (And, first, 0xffff_ffff));
        let top = product_plus(a_high, b_high, (Shr, first, 32));
        let carry = self.with_literal(Shr, second, 32);
        self.binary(Add, top, carry)
    }

    pub(super) fn halved_unary(&mut self, op: Unary, a: Value) -> Value {
        let (low, high) = self.halves(a);
        let (zero, word) = (self.out.int(0), self.out.int(32));
        let (low, high) = match op {
            Unary::Neg => self.paired(Paired::Sub, [zero, low, zero, high]),
            Unary::ReverseBits | Unary::ReverseBytes => (self.unary(op, high), self.unary(op, low)),
            Unary::LeadingZeros => {
                let (in_low, in_high) = (self.unary(op, low), self.unary(op, high));
                let past_high = self.binary(Add, in_low, word);
                (self.select(Condition::Eq, [high, zero], past_high, in_high), zero)
            }
            _ => (self.unary(op, low), self.unary(op, high)),
        };
        self.join(Type::Long, low, high)
    }

    pub(super) fn halved_convert(&mut self, a: Value, to: Type) -> Value {
        match (self.out.type_of(a), to) {
            (Type::Int, _) => {
                let sign = if self.out.is_non_negative(a) {
                    self.out.int(0)
                } else {
                    self.with_literal(Shr, a, 31)
                };
                self.join(Type::Long, a, sign)
            }
            (_, Type::Int) => self.halves(a).0,
            (_, Type::Float) => self.call_pure(&helpers::LONG_TO_FLOAT, to, &[a]),
            (_, Type::Double) => self.halves_to_double(a),
            (_, Type::Long) => {
                let double = self.convert(a, Type::Double);
                self.call_pure(&helpers::DOUBLE_TO_LONG, to, &[double])
            }
        }
    }

    /// Each half converts exactly, so their sum is rounded only once.
    fn halves_to_double(&mut self, a: Value) -> Value {
        let (low, high) = self.halves(a);
        let centred = self.with_literal(Xor, low, i32::MIN.into());
        let [high, low] = [(high, Mul, 32), (centred, Add, 31)].map(|(half, op, power)| {
            let real = self.convert(half, Type::Double);
            let scale = self.real(Type::Double, (1u64 << power) as f64);
            self.binary(op, real, scale)
        });
        self.binary(Add, high, low)
    }
}
