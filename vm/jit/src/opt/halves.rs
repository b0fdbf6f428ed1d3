//! `long` arithmetic on a 32-bit machine.
//!
//! There, a `long` is only ever the [`Op::Join`] of two `int`s, which no code computes. Its halves
//! are folded, shared, allocated and dropped on their own, so `(int) (x >>> 32)` costs nothing.

use crate::build::Builder;
use crate::ir::Binary::*;
use crate::ir::*;

extern "C" fn long_to_float(value: i64) -> f32 {
    value as f32
}

extern "C" fn double_to_long(value: f64) -> i64 {
    value as i64
}

impl Builder {
    pub(crate) fn is_halved(&self, ty: Type) -> bool {
        ty == Type::Long && self.target.halves_longs
    }

    /// The pieces of `value` that each take a register.
    pub(crate) fn parts(&mut self, value: Value) -> impl Iterator<Item = Value> + use<> {
        let is_halved = self.is_halved(self.type_of(value));
        let (low, high) = if is_halved { self.halves(value) } else { (value, Value::NONE) };
        [low, high].into_iter().filter(|part| part.is_some())
    }

    /// The operands of a comparison of `a` with `b`.
    pub(super) fn comparands(&mut self, a: Value, b: Value) -> Args {
        if !self.is_halved(self.type_of(a)) {
            return [a, b, Value::NONE, Value::NONE];
        }
        let ((a_low, a_high), (b_low, b_high)) = (self.halves(a), self.halves(b));
        [a_low, b_low, a_high, b_high]
    }

    /// The low and high words of a 64-bit value.
    pub fn halves(&mut self, value: Value) -> (Value, Value) {
        let Inst { op, args: [low, high, ..], .. } = self.trace[value];
        match op {
            Op::Join => (low, high),
            Op::Const(bits) => (self.int(bits as i32), self.int((bits >> 32) as i32)),
            _ if self.target.halves_longs => self.paired(Paired::Split, [value]),
            _ => {
                let long = self.reinterpret(value, Type::Long);
                let shifted = self.with_literal(Ushr, long, 32);
                (self.convert(long, Type::Int), self.convert(shifted, Type::Int))
            }
        }
    }

    pub(crate) fn join(&mut self, ty: Type, low: Value, high: Value) -> Value {
        let Inst { op, args: [whole, ..], .. } = self.trace[low];
        match (self.as_constant(low), self.as_constant(high)) {
            (Some(low), Some(high)) => self.constant(ty, high << 32 | low & 0xffff_ffff),
            _ if ty == Type::Double
                && op == Op::Paired(Paired::Split)
                && self.trace.high(low) == Some(high) =>
            {
                whole
            }
            _ if self.target.halves_longs => self.pure(Op::Join, ty, [low, high]),
            _ => {
                let [low, high] = [low, high].map(|word| match self.as_constant(word) {
                    Some(bits) => self.constant(Type::Long, bits & 0xffff_ffff),
                    None => self.pure(Op::Unary(Unary::ZeroExtend), Type::Long, [word]),
                });
                let high = self.with_literal(Shl, high, 32);
                let long = self.binary(Or, low, high);
                self.reinterpret(long, ty)
            }
        }
    }

    fn paired<const N: usize>(&mut self, op: Paired, args: [Value; N]) -> (Value, Value) {
        let low = self.pure(Op::Paired(op), Type::Int, args);
        (low, self.second_result(low))
    }

    pub(super) fn halved_binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let (a_low, a_high) = self.halves(a);
        let (low, high) = if op.is_shift() {
            self.halved_shift(op, a_low, a_high, b)
        } else {
            let (b_low, b_high) = self.halves(b);
            let may_carry = self.as_constant(b_low) != Some(0);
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
        let Some(count) = self.as_constant(count).map(|count| count & 63) else {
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
            (Shl, _) => (self.int(0), self.with_literal(Shl, low, count - 32)),
            (Shr, _) => {
                (self.with_literal(Shr, high, count - 32), self.with_literal(Shr, high, 31))
            }
            _ => (self.with_literal(Ushr, high, count - 32), self.int(0)),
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
        self.trace.as_literal_op(high, Shr) == Some((low, 31))
            || self.as_constant(high) == Some(0) && self.facts.of(low).min >= 0
            || self.as_constant(high) == Some(-1) && self.facts.of(low).max < 0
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
        let (zero, word) = (self.int(0), self.int(32));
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
        match (self.type_of(a), to) {
            (Type::Int, _) => {
                let sign = if self.is_non_negative(a) {
                    self.int(0)
                } else {
                    self.with_literal(Shr, a, 31)
                };
                self.join(Type::Long, a, sign)
            }
            (_, Type::Int) => self.halves(a).0,
            (_, Type::Float) => self.call(crate::helper!(long_to_float, None), Some(to), &[a]),
            (_, Type::Double) => self.halves_to_double(a),
            (_, Type::Long) => {
                let double = self.convert(a, Type::Double);
                self.call(crate::helper!(double_to_long, None), Some(to), &[double])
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
