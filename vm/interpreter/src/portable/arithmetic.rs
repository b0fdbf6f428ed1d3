//! Moves, constants and arithmetic.
#![allow(non_snake_case)]

use dexfmt::{BinaryOp, Kind, Numeric, Storage};
use fulmar_core::arith;

use super::{Machine, Operands, Outcome, Stop};

/// Evaluates `$body` with `$T` as the Rust type of a [`Numeric`].
macro_rules! with_type {
    ($numeric:expr, $T:ident => $body:expr) => {
        match $numeric {
            Numeric::Int => with_type!(i32, $T, $body),
            Numeric::Long => with_type!(i64, $T, $body),
            Numeric::Float => with_type!(f32, $T, $body),
            Numeric::Double => with_type!(f64, $T, $body),
        }
    };
    ($rust:ty, $T:ident, $body:expr) => {{
        type $T = $rust;
        $body
    }};
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn Move(&mut self, it: Operands, kind: Kind) -> Outcome {
        match kind.is_wide() {
            true => self.define(it, self.get::<u64>(it, 1)),
            false => self.define(it, self.get::<u32>(it, 1)),
        }
    }

    #[inline(always)]
    pub(super) fn Const(&mut self, it: Operands) -> Outcome {
        self.define(it, it.value as i32)
    }

    #[inline(always)]
    pub(super) fn ConstWide(&mut self, it: Operands) -> Outcome {
        self.define(it, it.value)
    }

    #[inline(always)]
    pub(super) fn Compare(&mut self, it: Operands, ty: Numeric, unordered: i32) -> Outcome {
        with_type!(ty, T => self.define(it, arith::compare::<T>(self.get(it, 1), self.get(it, 2), unordered)))
    }

    #[inline(always)]
    pub(super) fn Neg(&mut self, it: Operands, ty: Numeric) -> Outcome {
        match ty {
            Numeric::Int => self.define(it, self.get::<i32>(it, 1).wrapping_neg()),
            Numeric::Long => self.define(it, self.get::<i64>(it, 1).wrapping_neg()),
            Numeric::Float => self.define(it, -self.get::<f32>(it, 1)),
            Numeric::Double => self.define(it, -self.get::<f64>(it, 1)),
        }
    }

    #[inline(always)]
    pub(super) fn Not(&mut self, it: Operands, ty: Numeric) -> Outcome {
        match ty.is_wide() {
            true => self.define(it, !self.get::<u64>(it, 1)),
            false => self.define(it, !self.get::<u32>(it, 1)),
        }
    }

    #[inline(always)]
    pub(super) fn Convert(&mut self, it: Operands, from: Numeric, to: Numeric) -> Outcome {
        with_type!(from, From => with_type!(to, To => self.define(it, self.get::<From>(it, 1) as To)))
    }

    #[inline(always)]
    pub(super) fn Truncate(&mut self, it: Operands, to: Storage) -> Outcome {
        let value = self.get::<i32>(it, 1);
        let truncated: i32 = match to {
            Storage::Byte => (value as i8).into(),
            Storage::Char => (value as u16).into(),
            _ => (value as i16).into(),
        };
        self.define(it, truncated)
    }

    #[inline(always)]
    pub(super) fn Binary(&mut self, it: Operands, op: BinaryOp, ty: Numeric) -> Outcome {
        // The operands are the last two registers, in the two-address forms too.
        let (left, right) = (it.count - 2, it.count - 1);
        match ty {
            Numeric::Int => self.on_ints(it, op, self.get(it, left), self.get(it, right)),
            Numeric::Long => {
                let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr);
                let right =
                    if is_shift { self.get::<i32>(it, right).into() } else { self.get(it, right) };
                self.define(it, arith::on_longs(op, self.get(it, left), right).ok_or(Stop::Slow)?)
            }
            Numeric::Float => {
                self.define(it, arith::on_floats(op, self.get(it, left), self.get(it, right)))
            }
            Numeric::Double => {
                self.define(it, arith::on_doubles(op, self.get(it, left), self.get(it, right)))
            }
        }
    }

    #[inline(always)]
    pub(super) fn BinaryLiteral(&mut self, it: Operands, op: BinaryOp) -> Outcome {
        self.on_ints(it, op, self.get(it, 1), it.value as i32)
    }

    #[inline(always)]
    pub(super) fn ReverseSub(&mut self, it: Operands) -> Outcome {
        self.on_ints(it, BinaryOp::Sub, it.value as i32, self.get(it, 1))
    }

    #[inline(always)]
    fn on_ints(&mut self, it: Operands, op: BinaryOp, left: i32, right: i32) -> Outcome {
        self.define(it, arith::on_ints(op, left, right).ok_or(Stop::Slow)?)
    }
}
