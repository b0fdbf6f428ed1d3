//! Integer division: by multiplication when the divisor is constant, and by other means when the
//! machine has no instruction for it.

use super::Folder;
use crate::helpers;
use crate::ir::Binary::*;
use crate::ir::*;

impl Folder<'_> {
    pub(super) fn divide(&mut self, op: Binary, ty: Type, a: Value, b: Value) -> Value {
        self.simplify(op, ty, a, b).unwrap_or_else(|| self.divide_in_full(op, ty, a, b))
    }

    fn divide_in_full(&mut self, op: Binary, ty: Type, a: Value, b: Value) -> Value {
        let quotient = if self.out.target.is_halved(ty) {
            self.call_pure(&helpers::DIVIDE_LONGS, ty, &[a, b])
        } else if self.out.target.has_divide {
            self.out.pure(Op::Binary(Div), ty, [a, b])
        } else {
            self.divide_as_doubles(a, b)
        };
        if op == Div { quotient } else { self.remainder(a, b, quotient) }
    }

    /// A `double` has bits enough that truncating its quotient is exact.
    fn divide_as_doubles(&mut self, a: Value, b: Value) -> Value {
        let [x, y] = [a, b].map(|value| self.convert(value, Type::Double));
        let real = self.out.pure(Op::Binary(Div), Type::Double, [x, y]);
        let quotient = self.convert(real, Type::Int);
        if self.out.facts.of(a).min > i32::MIN {
            return quotient;
        }
        // The conversion saturates where `MIN_VALUE / -1` must wrap.
        let (minus_one, negated) = (self.out.int(-1), self.unary(Unary::Neg, a));
        self.select(Condition::Eq, [b, minus_one], negated, quotient)
    }

    fn remainder(&mut self, a: Value, b: Value, quotient: Value) -> Value {
        let product = self.binary(Mul, quotient, b);
        let remainder = self.binary(Sub, a, product);
        if self.out.type_of(a) == Type::Int && self.out.is_non_negative(b) {
            let limit = i64::from(self.out.facts.of(b).max) - 1;
            let min = if self.out.is_non_negative(a) { 0 } else { -limit };
            self.out
                .facts
                .refine(remainder, self.out.facts.relied_on(), |it| it.narrow(min, limit));
        }
        remainder
    }

    pub(super) fn divide_by_constant(
        &mut self,
        op: Binary,
        ty: Type,
        a: Value,
        divisor: i64,
    ) -> Option<Value> {
        let size = divisor.checked_abs().filter(|&size| size != 0 && size == ty.canonical(size))?;
        if op == Rem && size.count_ones() == 1 && self.out.is_non_negative(a) {
            return Some(self.with_literal(And, a, size - 1));
        }
        let quotient = match size.count_ones() {
            1 => self.divide_by_power(ty, a, size.ilog2().into()),
            _ => self.divide_by_reciprocal(ty, a, size),
        };
        Some(match op {
            Div if divisor < 0 => self.unary(Unary::Neg, quotient),
            Div => quotient,
            _ => {
                let size = self.out.constant(ty, size);
                self.remainder(a, size, quotient)
            }
        })
    }

    /// A shift rounds down, so a negative dividend is first raised by one less than the divisor.
    fn divide_by_power(&mut self, ty: Type, a: Value, shift: i64) -> Value {
        if shift == 0 || self.out.is_non_negative(a) {
            return self.with_literal(Shr, a, shift);
        }
        let bits = i64::from(ty.bits());
        let sign = if shift == 1 { a } else { self.with_literal(Shr, a, bits - 1) };
        let bias = self.with_literal(Ushr, sign, bits - shift);
        let biased = self.binary(Add, a, bias);
        self.with_literal(Shr, biased, shift)
    }

    fn divide_by_reciprocal(&mut self, ty: Type, a: Value, divisor: i64) -> Value {
        let (multiplier, shift) = reciprocal(divisor as u64, ty.bits());
        let multiplier = ty.canonical(multiplier as i64);
        let mut product = self.with_literal(MulHigh, a, multiplier);
        if multiplier < 0 {
            // The multiplication took the top bit for a sign, which cost `a` times the word's range.
            product = self.binary(Add, product, a);
        }
        let floor = self.with_literal(Shr, product, shift.into());
        let quotient = if self.out.is_non_negative(a) {
            floor
        } else {
            let is_negative = self.with_literal(Ushr, a, i64::from(ty.bits() - 1));
            self.binary(Add, floor, is_negative)
        };
        if ty == Type::Int {
            let facts = *self.out.facts.of(a);
            let [min, max] = [facts.min, facts.max].map(|bound| i64::from(bound) / divisor);
            self.out.facts.refine(quotient, self.out.facts.relied_on(), |it| it.narrow(min, max));
        }
        quotient
    }
}

/// The smallest `shift`, and the multiplier, for which `n * multiplier >> (bits + shift)` is the
/// floor of `n / divisor` for every `n` up to `2^(bits - 1)`.
///
/// The multiplier is `2^(bits + shift) / divisor` rounded up. If that rounding added `excess` to
/// the numerator, the product is too high by `n * excess / divisor`, which is harmless while
/// `n * excess <= 2^(bits + shift)`.
fn reciprocal(divisor: u64, bits: u32) -> (u64, u32) {
    // Long division of a power of two, one bit for each further shift.
    let half_range = 1u64 << (bits - 1);
    let (mut quotient, mut remainder) = (half_range / divisor, half_range % divisor);
    let mut shift = 0;
    loop {
        let fits = 2 * remainder >= divisor;
        quotient = 2 * quotient + u64::from(fits);
        remainder = 2 * remainder - if fits { divisor } else { 0 };
        if (divisor - remainder).div_ceil(2) <= 1 << shift {
            return (quotient + u64::from(remainder != 0), shift);
        }
        shift += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::reciprocal;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn the_reciprocal_is_exact_for_the_hardest_dividends(
            bits in prop::sample::select(&[32u32, 64][..]),
            seed: u64,
            dropped in 1..62u32,
        ) {
            let divisor = seed >> (64 - bits) >> (1 + dropped % (bits - 2));
            prop_assume!(divisor.count_ones() > 1);
            let (multiplier, shift) = reciprocal(divisor, bits);
            let (divisor, limit) = (u128::from(divisor), 1u128 << (bits - 1));
            let last_multiple = limit - limit % divisor;
            for n in [divisor - 1, divisor, last_multiple - 1, last_multiple, limit - 1] {
                prop_assert_eq!((n * u128::from(multiplier)) >> (bits + shift), n / divisor);
            }
        }
    }
}
