//! The condition codes, which both instruction sets share.

use crate::ir::{Condition, Type};

/// In the order of their encodings, where the lowest bit negates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cond {
    Eq,
    Ne,
    Hs,
    Lo,
    Mi,
    Pl,
    Vs,
    Vc,
    Hi,
    Ls,
    Ge,
    Lt,
    Gt,
    Le,
}

impl Cond {
    pub const ALL: [Self; 14] = {
        use Cond::*;
        [Eq, Ne, Hs, Lo, Mi, Pl, Vs, Vc, Hi, Ls, Ge, Lt, Gt, Le]
    };
}

impl std::ops::Not for Cond {
    type Output = Self;

    fn not(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl Cond {
    /// The code that holds after comparing two values of type `ty`.
    pub(crate) fn of(condition: Condition, ty: Type) -> Self {
        use Cond::*;
        // Comparing NaN sets C and V.
        let codes = if ty.is_floating() {
            [Eq, Ne, Mi, Ge, Gt, Ls, Lt, Pl, Hi, Le]
        } else {
            [Eq, Ne, Lt, Ge, Gt, Le, Lo, Hs, Hi, Ls]
        };
        codes[condition as usize]
    }
}
