//! Java's arithmetic, written once for the interpreter and the constant folder.
//!
//! Conversions are absent because Rust's `as` already has Java's meaning: it saturates, maps NaN
//! to zero, and rounds to nearest.

/// A two-operand operation on `int` or `long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
}

macro_rules! integer_semantics {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        /// `None` stands for `ArithmeticException`.
        #[inline(always)]
        pub fn $name(self, left: $signed, right: $signed) -> Option<$signed> {
            Some(match self {
                Self::Add => left.wrapping_add(right),
                Self::Sub => left.wrapping_sub(right),
                Self::Mul => left.wrapping_mul(right),
                Self::Div | Self::Rem if right == 0 => return None,
                Self::Div => left.wrapping_div(right),
                Self::Rem => left.wrapping_rem(right),
                Self::And => left & right,
                Self::Or => left | right,
                Self::Xor => left ^ right,
                Self::Shl => left.wrapping_shl(right as u32),
                Self::Shr => left.wrapping_shr(right as u32),
                Self::Ushr => (left as $unsigned).wrapping_shr(right as u32) as $signed,
            })
        }
    };
}

impl IntegerOp {
    integer_semantics!(on_ints, i32, u32);
    integer_semantics!(on_longs, i64, u64);
}

/// A two-operand operation on `float` or `double`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

macro_rules! float_semantics {
    ($name:ident, $float:ty) => {
        #[inline(always)]
        pub fn $name(self, left: $float, right: $float) -> $float {
            match self {
                Self::Add => left + right,
                Self::Sub => left - right,
                Self::Mul => left * right,
                Self::Div => left / right,
                Self::Rem => left % right,
            }
        }
    };
}

impl FloatOp {
    float_semantics!(on_floats, f32);
    float_semantics!(on_doubles, f64);
}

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
        assert_eq!(IntegerOp::Div.on_ints(i32::MIN, -1), Some(i32::MIN));
        assert_eq!(IntegerOp::Rem.on_longs(i64::MIN, -1), Some(0));
        assert_eq!(IntegerOp::Rem.on_ints(1, 0), None);
    }

    #[test]
    fn shift_counts_are_masked() {
        assert_eq!(IntegerOp::Shl.on_ints(1, 33), Some(2));
        assert_eq!(IntegerOp::Ushr.on_longs(-1, -1), Some(1));
    }

    #[test]
    fn comparison_is_biased_only_for_nan() {
        assert_eq!(compare(f64::NAN, 0.0, 1), 1);
        assert_eq!(compare(f64::NAN, 0.0, -1), -1);
        assert_eq!(compare(-0.0, 0.0, 1), 0);
    }
}
