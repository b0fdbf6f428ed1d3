//! Java's arithmetic, written once for the interpreter and the constant folder.
//!
//! Conversions are absent because Rust's `as` already has Java's meaning: it saturates, maps NaN
//! to zero, and rounds to nearest.

pub use dexfmt::BinaryOp;

use BinaryOp::*;

macro_rules! integer_semantics {
    ($name:ident, $signed:ty, $unsigned:ty, $divide:path) => {
        /// `None` stands for `ArithmeticException`.
        #[inline(always)]
        pub fn $name(op: BinaryOp, left: $signed, right: $signed) -> Option<$signed> {
            Some(match op {
                Add => left.wrapping_add(right),
                Sub => left.wrapping_sub(right),
                Mul => left.wrapping_mul(right),
                Div | Rem if right == 0 => return None,
                Div => $divide(left, right),
                Rem => left.wrapping_sub($divide(left, right).wrapping_mul(right)),
                And => left & right,
                Or => left | right,
                Xor => left ^ right,
                Shl => left.wrapping_shl(right as u32),
                Shr => left.wrapping_shr(right as u32),
                Ushr => (left as $unsigned).wrapping_shr(right as u32) as $signed,
            })
        }
    };
}

integer_semantics!(on_ints, i32, u32, i32::wrapping_div);
integer_semantics!(on_longs, i64, u64, divide_longs);

#[inline(always)]
fn divide_longs(left: i64, right: i64) -> i64 {
    if cfg!(target_pointer_width = "32") {
        divide_by_estimates(left, right)
    } else {
        left.wrapping_div(right)
    }
}

/// A 32-bit machine's library divides a bit at a time. Its floating point gets 50 bits at once, and
/// an estimate that is never too high leaves a remainder to go on with.
fn divide_by_estimates(left: i64, right: i64) -> i64 {
    const WORD: f64 = (1u64 << 32) as f64;
    const JUST_UNDER_ONE: f64 = 1.0 - 4.0 * f64::EPSILON;
    // The machine converts only words.
    let real = |value: u64| f64::from((value >> 32) as u32) * WORD + f64::from(value as u32);
    let (mut rest, divisor, mut quotient) = (left.unsigned_abs(), right.unsigned_abs(), 0u64);
    let reciprocal = JUST_UNDER_ONE / real(divisor);
    while rest >= divisor {
        let estimate = real(rest) * reciprocal;
        let high = (estimate / WORD) as u32;
        let low = (estimate - f64::from(high) * WORD) as u32;
        let step = (u64::from(high) << 32 | u64::from(low)).max(1);
        quotient += step;
        rest -= step * divisor;
    }
    if (left ^ right) < 0 { (quotient as i64).wrapping_neg() } else { quotient as i64 }
}

macro_rules! float_semantics {
    ($name:ident, $float:ty) => {
        #[inline(always)]
        pub fn $name(op: BinaryOp, left: $float, right: $float) -> $float {
            match op {
                Add => left + right,
                Sub => left - right,
                Mul => left * right,
                Div => left / right,
                Rem => left % right,
                And | Or | Xor | Shl | Shr | Ushr => unreachable!("it is for integers"),
            }
        }
    };
}

float_semantics!(on_floats, f32);
float_semantics!(on_doubles, f64);

/// The three-way comparison of `cmp-long`, `cmpl` (`unordered` is -1) and `cmpg` (it is 1).
#[inline(always)]
pub fn compare<T: PartialOrd>(left: T, right: T, unordered: i32) -> i32 {
    left.partial_cmp(&right).map_or(unordered, |order| order as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_wraps_and_refuses_zero() {
        assert_eq!(on_ints(Div, i32::MIN, -1), Some(i32::MIN));
        assert_eq!(on_longs(Rem, i64::MIN, -1), Some(0));
        assert_eq!(on_ints(Rem, 1, 0), None);
    }

    #[test]
    fn shift_counts_are_masked() {
        assert_eq!(on_ints(Shl, 1, 33), Some(2));
        assert_eq!(on_longs(Ushr, -1, -1), Some(1));
    }

    #[test]
    fn comparison_is_biased_only_for_nan() {
        assert_eq!(compare(f64::NAN, 0.0, 1), 1);
        assert_eq!(compare(f64::NAN, 0.0, -1), -1);
        assert_eq!(compare(-0.0, 0.0, 1), 0);
    }

    #[test]
    fn estimates_divide_exactly() {
        let near = |bits: u32| [-1, 0, 1, 12345].map(|offset| (1i64 << bits).wrapping_add(offset));
        let values =
            || (0..64).flat_map(near).flat_map(|value| [value, value.wrapping_neg(), value / 3]);
        for (left, right) in values().flat_map(|left| values().map(move |right| (left, right))) {
            if right != 0 {
                assert_eq!(
                    divide_by_estimates(left, right),
                    left.wrapping_div(right),
                    "{left} / {right}"
                );
            }
        }
    }
}
