//! `Math`, and the bit operations of the number classes.

use fulmar_jit::Type::{self, Double, Float, Int, Long};
use fulmar_jit::{Binary, Condition, Helper, Unary};

use super::{Outcome, Recorder, Table};
use crate::helpers;

pub(super) const TABLES: &[Table] = &[
    (
        "Ljava/lang/Math;",
        &[
            ("sqrt(D)D", |it| it.apply(Double, &[Unary::Sqrt])),
            ("sin(D)D", |it| it.function::<1>(&helpers::SIN)),
            ("cos(D)D", |it| it.function::<1>(&helpers::COS)),
            ("tan(D)D", |it| it.function::<1>(&helpers::TAN)),
            ("exp(D)D", |it| it.function::<1>(&helpers::EXP)),
            ("log(D)D", |it| it.function::<1>(&helpers::LOG)),
            ("pow(DD)D", |it| it.function::<2>(&helpers::POW)),
            ("abs(D)D", |it| it.apply(Double, &[Unary::Abs])),
            ("abs(F)F", |it| it.apply(Float, &[Unary::Abs])),
            ("abs(I)I", |it| it.absolute()),
            ("min(II)I", |it| it.extreme(Condition::Le)),
            ("max(II)I", |it| it.extreme(Condition::Ge)),
            ("multiplyHigh(JJ)J", |it| it.combine(Binary::MulHigh, Long)),
        ],
    ),
    (
        "Ljava/lang/StrictMath;",
        &[
            ("asin(D)D", |it| it.function::<1>(&helpers::ASIN)),
            ("acos(D)D", |it| it.function::<1>(&helpers::ACOS)),
            ("atan(D)D", |it| it.function::<1>(&helpers::ATAN)),
            ("atan2(DD)D", |it| it.function::<2>(&helpers::ATAN2)),
        ],
    ),
    (
        "Ljava/lang/Integer;",
        &[
            ("numberOfLeadingZeros(I)I", |it| it.count(Int, &[Unary::LeadingZeros])),
            ("numberOfTrailingZeros(I)I", |it| {
                it.count(Int, &[Unary::ReverseBits, Unary::LeadingZeros])
            }),
            ("reverse(I)I", |it| it.apply(Int, &[Unary::ReverseBits])),
            ("reverseBytes(I)I", |it| it.apply(Int, &[Unary::ReverseBytes])),
            ("rotateRight(II)I", |it| it.combine(Binary::RotateRight, Int)),
            ("rotateLeft(II)I", |it| it.rotate_left()),
        ],
    ),
    (
        "Ljava/lang/Long;",
        &[
            ("numberOfLeadingZeros(J)I", |it| it.count(Long, &[Unary::LeadingZeros])),
            ("numberOfTrailingZeros(J)I", |it| {
                it.count(Long, &[Unary::ReverseBits, Unary::LeadingZeros])
            }),
            ("reverse(J)J", |it| it.apply(Long, &[Unary::ReverseBits])),
            ("reverseBytes(J)J", |it| it.apply(Long, &[Unary::ReverseBytes])),
        ],
    ),
    (
        "Ljava/lang/Float;",
        &[
            ("floatToRawIntBits(F)I", |it| it.reinterpret(Float, Int)),
            ("intBitsToFloat(I)F", |it| it.reinterpret(Int, Float)),
        ],
    ),
    (
        "Ljava/lang/Double;",
        &[
            ("doubleToRawLongBits(D)J", |it| it.reinterpret(Double, Long)),
            ("longBitsToDouble(J)D", |it| it.reinterpret(Long, Double)),
        ],
    ),
];

impl Recorder<'_> {
    fn chain(&mut self, ty: Type, ops: &[Unary]) -> fulmar_jit::Value {
        let argument = self.operand(0, ty);
        ops.iter().fold(argument, |value, &op| self.builder.unary(op, value))
    }

    fn apply(&mut self, ty: Type, ops: &[Unary]) -> Outcome {
        let result = self.chain(ty, ops);
        self.give(result)
    }

    /// Of `N` `double`s.
    fn function<const N: usize>(&mut self, helper: &'static Helper) -> Outcome {
        let arguments: [_; N] = std::array::from_fn(|at| self.operand(2 * at, Double));
        self.give_call(helper, Double, &arguments)
    }

    fn count(&mut self, ty: Type, ops: &[Unary]) -> Outcome {
        let count = self.chain(ty, ops);
        let result = self.builder.convert(count, Int);
        self.give(result)
    }

    fn combine(&mut self, op: Binary, ty: Type) -> Outcome {
        let [a, b] = [0, ty.words().into()].map(|operand| self.operand(operand, ty));
        let result = self.builder.binary(op, a, b);
        self.give(result)
    }

    fn rotate_left(&mut self) -> Outcome {
        let [value, count] = [0, 1].map(|operand| self.operand(operand, Int));
        let count = self.builder.unary(Unary::Neg, count);
        let result = self.builder.binary(Binary::RotateRight, value, count);
        self.give(result)
    }

    fn absolute(&mut self) -> Outcome {
        let (value, zero) = (self.operand(0, Int), self.builder.int(0));
        let negated = self.builder.unary(Unary::Neg, value);
        let result = self.builder.select(Condition::Ge, [value, zero], value, negated);
        self.give(result)
    }

    fn extreme(&mut self, keeps_first: Condition) -> Outcome {
        let [a, b] = [0, 1].map(|operand| self.operand(operand, Int));
        let result = self.builder.select(keeps_first, [a, b], a, b);
        self.give(result)
    }

    fn reinterpret(&mut self, from: Type, to: Type) -> Outcome {
        let value = self.operand(0, from);
        let result = self.builder.reinterpret(value, to);
        self.give(result)
    }
}
