//! Constant folding, algebraic simplification and strength reduction.
//!
//! Each file is a set of rewriting rules. A rule builds its result by way of the [`Folder`] again,
//! so that the result is simplified in turn. No operand may be a virtual object.

mod binary;
mod division;
mod helper_calls;
mod long_halves;
mod unary;

use super::emitter::Emitter;

pub(crate) struct Folder<'a> {
    out: &'a mut Emitter,
}

/// Emits arithmetic to `out` in its simplest form.
pub(crate) fn fold(out: &mut Emitter) -> Folder<'_> {
    Folder { out }
}
