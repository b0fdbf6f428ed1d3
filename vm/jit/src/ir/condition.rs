//! The comparisons that guards make.

use super::value::Type;
use std::cmp::Ordering;

/// On integers the last four are unsigned. On floating point they, and `Ne`, hold for NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
    Below,
    AboveOrEq,
    Above,
    BelowOrEq,
}

use Condition::*;

impl Condition {
    pub(crate) const ALL: [Self; 10] = [Eq, Ne, Lt, Ge, Gt, Le, Below, AboveOrEq, Above, BelowOrEq];

    /// The opposite, for integers.
    pub fn negated(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The same test with its operands exchanged.
    pub(crate) fn swapped(self) -> Self {
        static SWAPPED: [Condition; 10] =
            [Eq, Ne, Gt, Le, Lt, Ge, Above, BelowOrEq, Below, AboveOrEq];
        SWAPPED[self as usize]
    }

    pub(crate) fn is_unsigned(self) -> bool {
        self as usize >= Below as usize
    }

    /// The unsigned form of a signed ordering.
    pub(crate) fn unsigned(self) -> Self {
        if matches!(self, Lt | Ge | Gt | Le) { Self::ALL[self as usize + 4] } else { self }
    }

    pub(crate) fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Eq => ordering.is_eq(),
            Ne => ordering.is_ne(),
            Lt | Below => ordering.is_lt(),
            Ge | AboveOrEq => ordering.is_ge(),
            Gt | Above => ordering.is_gt(),
            Le | BelowOrEq => ordering.is_le(),
        }
    }

    /// Whether it holds between two constants.
    pub(crate) fn holds(self, ty: Type, a: i64, b: i64) -> bool {
        let ordering = match ty {
            Type::Float => f32::from_bits(a as u32).partial_cmp(&f32::from_bits(b as u32)),
            Type::Double => f64::from_bits(a as u64).partial_cmp(&f64::from_bits(b as u64)),
            // Sign extension keeps the unsigned order.
            _ if self.is_unsigned() => Some((a as u64).cmp(&(b as u64))),
            _ => Some(a.cmp(&b)),
        };
        ordering.map_or(self == Ne || self.is_unsigned(), |ordering| self.accepts(ordering))
    }

    /// Whether `other` holds between any two values that this holds between.
    pub(crate) fn implies(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Eq, Ge | Le | AboveOrEq | BelowOrEq)
                    | (Lt, Le | Ne)
                    | (Gt, Ge | Ne)
                    | (Below, BelowOrEq | Ne)
                    | (Above, AboveOrEq | Ne)
            )
    }
}
