//! Two-operand arithmetic.

use super::Folder;
use crate::helpers;
use crate::ir::Binary::*;
use crate::ir::*;
use crate::opt::passes::Pass;
use fulmar_core::arith::{self};

impl Folder<'_> {
    /// The count of a shift is always an `int`. An integer divisor must not be zero.
    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let ty = self.out.type_of(a);
        if ty.is_floating() {
            return self.floating(op, ty, a, b);
        }
        if matches!(op, Div | Rem) {
            return self.divide(op, ty, a, b);
        }
        // Constants go on the right, and otherwise the later value, so equal sums look equal.
        let rank = |value| (self.out.as_constant(value).is_some(), value);
        let (a, b) = if op.commutes() && rank(a) > rank(b) { (b, a) } else { (a, b) };
        if let Some(folded) = self.simplify(op, ty, a, b) {
            return folded;
        }
        if self.out.target.is_halved(ty) {
            self.halved_binary(op, a, b)
        } else {
            self.out.pure(Op::Binary(op), ty, [a, b])
        }
    }

    pub fn with_literal(&mut self, op: Binary, a: Value, literal: i64) -> Value {
        let b = self.literal_for(op, a, literal);
        self.binary(op, a, b)
    }

    /// The constant that can be the right operand of `a op literal`.
    pub fn literal_for(&mut self, op: Binary, a: Value, literal: i64) -> Value {
        let ty = if op.is_shift() { Type::Int } else { self.out.type_of(a) };
        self.out.constant(ty, literal)
    }

    /// `base + (index << shift)`
    pub fn element_address(&mut self, base: Value, index: Value, shift: u32) -> Value {
        if !index.is_some() {
            return base;
        }
        let scaled = self.with_literal(Shl, index, shift.into());
        self.binary(Add, base, scaled)
    }

    /// The three-way comparison, which gives `unordered` for NaN.
    pub fn compare(&mut self, a: Value, b: Value, unordered: i8) -> Value {
        let ty = self.out.type_of(a);
        if let (Some(a), Some(b)) = (self.out.as_constant(a), self.out.as_constant(b)) {
            return self.out.int(match ty {
                Type::Float | Type::Double => {
                    arith::compare(to_double(ty, a), to_double(ty, b), unordered.into())
                }
                Type::Int | Type::Long => arith::compare(a, b, 0),
            });
        }
        let args = self.comparands(a, b);
        self.out.pure(Op::Compare(unordered), Type::Int, args)
    }

    /// `a condition b ? yes : no`, all of them `int`s.
    pub fn select(
        &mut self,
        condition: Condition,
        [a, b]: [Value; 2],
        yes: Value,
        no: Value,
    ) -> Value {
        match self.out.decide(condition, a, b) {
            Some(true) => yes,
            Some(false) => no,
            None => self.out.pure(Op::Select(condition), Type::Int, [a, b, yes, no]),
        }
    }

    fn floating(&mut self, op: Binary, ty: Type, a: Value, b: Value) -> Value {
        let float_op = op.in_bytecode().expect("the others are for integers");
        let constant =
            |value| self.out.trace.constant(value).filter(|_| self.out.passes.has(Pass::Fold));
        match (constant(a).map(|a| to_double(ty, a)), constant(b).map(|b| to_double(ty, b))) {
            (Some(a), Some(b)) if ty == Type::Float => {
                self.real(ty, arith::on_floats(float_op, a as f32, b as f32).into())
            }
            (Some(a), Some(b)) => self.real(ty, arith::on_doubles(float_op, a, b)),
            (_, Some(divisor)) if op == Div && has_exact_reciprocal(divisor) => {
                let reciprocal = self.real(ty, divisor.recip());
                self.binary(Mul, a, reciprocal)
            }
            // A remainder is exact, so working in doubles loses nothing.
            _ if op == Rem => {
                let args = [a, b].map(|arg| self.convert(arg, Type::Double));
                let result = self.call_pure(&helpers::REMAINDER, Type::Double, &args);
                self.convert(result, ty)
            }
            _ => self.out.pure(Op::Binary(op), ty, [a, b]),
        }
    }

    pub(super) fn real(&mut self, ty: Type, value: f64) -> Value {
        let bits =
            if ty == Type::Float { (value as f32).to_bits().into() } else { value.to_bits() };
        self.out.constant(ty, bits as i64)
    }

    pub(super) fn simplify(&mut self, op: Binary, ty: Type, a: Value, b: Value) -> Option<Value> {
        if !self.out.passes.has(Pass::Fold) {
            return None;
        }
        match (self.out.as_constant(a), self.out.as_constant(b)) {
            (Some(a), Some(b)) => evaluate(op, ty, a, b).map(|bits| self.out.constant(ty, bits)),
            (None, Some(count)) if op.is_shift() => self.simplify_shift(op, ty, a, b, count),
            (None, Some(literal)) => self.simplify_literal(op, ty, a, b, literal),
            (Some(0), None) if op == Sub => Some(self.unary(Unary::Neg, b)),
            _ => self.simplify_variables(op, ty, a, b),
        }
    }

    fn simplify_literal(
        &mut self,
        op: Binary,
        ty: Type,
        a: Value,
        b: Value,
        literal: i64,
    ) -> Option<Value> {
        let is_power = |value: i64| value > 0 && value.count_ones() == 1;
        Some(match (op, literal) {
            (Add | Sub | Or | Xor, 0) | (Mul, 1) | (And, -1) => a,
            (Mul | And, 0) | (Or, -1) => self.out.constant(ty, literal),
            (Xor, -1) => self.unary(Unary::Not, a),
            (Mul, -1) => self.unary(Unary::Neg, a),
            (Sub, _) => self.with_literal(Add, a, literal.wrapping_neg()),
            (Mul, _) if is_power(literal) => self.with_literal(Shl, a, literal.ilog2().into()),
            (Mul, 3..) if is_power(literal - 1) && !self.out.target.is_halved(ty) => {
                let shifted = self.with_literal(Shl, a, literal.ilog2().into());
                self.binary(Add, a, shifted)
            }
            (Div | Rem, _) => self.divide_by_constant(op, ty, a, literal)?,
            (And, 0xffff_ffff) if let Some(word) = self.widened(a) => self.zero_extend(word),
            (And, 1..) if ty == Type::Int && is_power(literal + 1) && self.fits(a, literal) => a,
            (And, 1..=0xff)
                if let Some(byte) = self.out.trace.as_unary(a, Unary::SignExtendByte) =>
            {
                self.binary(And, byte, b)
            }
            (Add | Mul | And | Or | Xor, _)
                if let Some((inner, first)) = self.out.trace.as_literal_op(a, op) =>
            {
                self.with_literal(op, inner, evaluate(op, ty, first, literal)?)
            }
            // A value that guards have pinned down.
            _ if self.out.trace.constant(b).is_none() => self.with_literal(op, a, literal),
            _ => return None,
        })
    }

    fn simplify_shift(
        &mut self,
        op: Binary,
        ty: Type,
        a: Value,
        b: Value,
        given: i64,
    ) -> Option<Value> {
        let bits = i64::from(ty.bits());
        let count = given & (bits - 1);
        let inner = |op| self.out.trace.as_literal_op(a, op);
        Some(match op {
            _ if count == 0 => a,
            _ if self.out.trace.constant(b) != Some(count) => self.with_literal(op, a, count),
            Shr if self.out.is_non_negative(a) => self.binary(Ushr, a, b),
            _ if let Some((a, first)) = inner(op) => match op {
                _ if first + count < bits || op == RotateRight => {
                    self.with_literal(op, a, first + count)
                }
                Shr => self.with_literal(op, a, bits - 1),
                _ => self.out.constant(ty, 0),
            },
            _ => return None,
        })
    }

    fn simplify_variables(&mut self, op: Binary, ty: Type, a: Value, b: Value) -> Option<Value> {
        let trace = &self.out.trace;
        let mask = i64::from(ty.bits() - 1);
        Some(match op {
            Sub | Xor if a == b => self.out.constant(ty, 0),
            And | Or if a == b => a,
            Sub if let Some((x, y)) =
                trace.as_binary(a, Add).filter(|&(x, y)| b == x || b == y) =>
            {
                if b == x {
                    y
                } else {
                    x
                }
            }
            Add if let Some(b) = trace.as_unary(b, Unary::Neg) => self.binary(Sub, a, b),
            Sub if let Some(b) = trace.as_unary(b, Unary::Neg) => self.binary(Add, a, b),
            Or | Xor | Add
                if let Some((value, count)) = self.rotation(a, b).or(self.rotation(b, a)) =>
            {
                self.with_literal(RotateRight, value, count)
            }
            Shl | Shr | Ushr | RotateRight
                if let Some((count, kept)) = trace.as_literal_op(b, And)
                    && kept & mask == mask =>
            {
                self.binary(op, a, count)
            }
            _ => return None,
        })
    }

    /// The value and the count, if `left` and `right` are the two parts of a rotation.
    fn rotation(&self, left: Value, right: Value) -> Option<(Value, i64)> {
        let (value, up) = self.out.trace.as_literal_op(left, Shl)?;
        let (other, down) = self.out.trace.as_literal_op(right, Ushr)?;
        (value == other && up + down == self.out.type_of(value).bits().into())
            .then_some((value, down))
    }

    fn fits(&self, value: Value, max: i64) -> bool {
        self.out.facts.of(value).min >= 0 && i64::from(self.out.facts.of(value).max) <= max
    }
}

pub(super) fn to_double(ty: Type, bits: i64) -> f64 {
    if ty == Type::Float { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

/// A power of two, well within the range of a `float`.
fn has_exact_reciprocal(value: f64) -> bool {
    value.to_bits() << 12 == 0 && (1e-30..1e30).contains(&value.abs())
}

fn evaluate(op: Binary, ty: Type, a: i64, b: i64) -> Option<i64> {
    let op = op.in_bytecode()?;
    if ty.is_wide() {
        arith::on_longs(op, a, b)
    } else {
        arith::on_ints(op, a as i32, b as i32).map(i64::from)
    }
}
