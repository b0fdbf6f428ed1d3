//! The form in which a loop's preamble outlives its trace, for side traces to replay.

use super::inst::Args;
use super::location::Slot;
use super::op::Op;
use super::value::Type;

pub(crate) const MAX_PREAMBLE: usize = 160;

pub(crate) type Preamble = heapless::Vec<PreambleInst, MAX_PREAMBLE>;

/// Its operands count from the start of the preamble, from one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PreambleInst {
    pub op: Op,
    pub ty: Type,
    pub args: Args,
    /// Where the body has its value.
    pub slot: Option<Slot>,
    /// Whether it is the first value of a slot that changes, or a guard on one.
    pub varies: bool,
    /// Whether it is one of two results, which are computed together and so cannot arrive apart.
    pub is_paired: bool,
}
