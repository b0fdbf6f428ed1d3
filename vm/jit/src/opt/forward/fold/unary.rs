//! One-operand arithmetic and conversions.

use super::Folder;
use super::binary::to_double;
use crate::ir::Unary::*;
use crate::ir::*;
use crate::opt::analysis::facts::Facts;
use crate::opt::passes::Pass;

impl Folder<'_> {
    /// The result has the operand's type.
    pub fn unary(&mut self, op: Unary, a: Value) -> Value {
        let ty = self.out.type_of(a);
        match self.out.passes.has(Pass::Fold).then(|| self.simplify_unary(op, ty, a)).flatten() {
            Some(folded) => folded,
            None if self.out.target.is_halved(ty) => self.halved_unary(op, a),
            None => self.out.pure(Op::Unary(op), ty, [a]),
        }
    }

    fn simplify_unary(&mut self, op: Unary, ty: Type, a: Value) -> Option<Value> {
        let fits = |width| self.out.facts.of(a).lies_within(Facts::of_width(width));
        let bits = match (op, self.out.as_constant(a)) {
            (Neg, Some(bits)) if ty.is_floating() => bits ^ 1 << (ty.bits() - 1),
            (Neg, Some(bits)) => bits.wrapping_neg(),
            (Not, Some(bits)) => !bits,
            (SignExtendByte, Some(bits)) => (bits as i8).into(),
            (SignExtendShort, Some(bits)) => (bits as i16).into(),
            (SignExtendByte, _) if fits(Width::Byte) => return Some(a),
            (SignExtendShort, _) if fits(Width::Short) => return Some(a),
            (Neg | Not | ReverseBits | ReverseBytes, _) => return self.out.trace.as_unary(a, op),
            _ => return None,
        };
        Some(self.out.constant(ty, bits))
    }

    /// An `int` as it reads back from memory of `width`.
    pub fn truncate(&mut self, a: Value, width: Width) -> Value {
        match width {
            Width::Byte => self.unary(SignExtendByte, a),
            Width::Short => self.unary(SignExtendShort, a),
            Width::UnsignedByte => self.with_literal(Binary::And, a, 0xff),
            Width::Char => self.with_literal(Binary::And, a, 0xffff),
            Width::Full | Width::Reference => a,
        }
    }

    /// Java's cast.
    pub fn convert(&mut self, a: Value, to: Type) -> Value {
        let from = self.out.type_of(a);
        match self.out.as_constant(a) {
            _ if from == to => a,
            Some(bits) => self.convert_constant(bits, from, to),
            None if to == Type::Int
                && let Some(word) = self.widened(a) =>
            {
                word
            }
            None if self.out.target.is_halved(from) || self.out.target.is_halved(to) => {
                self.halved_convert(a, to)
            }
            None => self.out.pure(Op::Unary(Convert), to, [a]),
        }
    }

    fn convert_constant(&mut self, bits: i64, from: Type, to: Type) -> Value {
        let real = to_double(from, bits);
        match (from.is_floating(), to) {
            (false, Type::Int | Type::Long) => self.out.constant(to, bits),
            // Straight to float: going by a double would round twice.
            (false, Type::Float) => self.real(to, (bits as f32).into()),
            (false, Type::Double) => self.real(to, bits as f64),
            (true, Type::Int) => self.out.int(real as i32),
            (true, Type::Long) => self.out.constant(to, real as i64),
            (true, Type::Float | Type::Double) => self.real(to, real),
        }
    }

    /// The `int` that this `long` was made from.
    pub(super) fn widened(&self, long: Value) -> Option<Value> {
        let word =
            self.out.trace.as_unary(long, Convert).or(self.out.trace.as_unary(long, ZeroExtend))?;
        (self.out.type_of(long) == Type::Long && self.out.type_of(word) == Type::Int)
            .then_some(word)
    }

    pub fn zero_extend(&mut self, word: Value) -> Value {
        let zero = self.out.int(0);
        self.join(Type::Long, word, zero)
    }

    /// The same bits as a value of type `to`, which has the same size.
    pub fn reinterpret(&mut self, a: Value, to: Type) -> Value {
        let from = self.out.type_of(a);
        match self.out.trace.constant(a) {
            _ if from == to => a,
            Some(bits) => self.out.constant(to, bits),
            None if let Some(original) = self.out.trace.as_unary(a, Reinterpret) => original,
            None if self.out.target.is_halved(from) || self.out.target.is_halved(to) => {
                let (low, high) = self.halves(a);
                self.join(to, low, high)
            }
            None => self.out.pure(Op::Unary(Reinterpret), to, [a]),
        }
    }
}
