//! The ways out of a trace, and the Java state at each.

use super::location::{Residence, Slot};
use super::value::{Type, Value};
use std::ops::Range;

macro_rules! reasons {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// Why an exit is taken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($(#[$doc])* $variant,)*
        }

        impl Reason {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub const fn counter_name(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($name, "_exits"),)*
                }
            }
        }
    };
}

reasons! {
    /// A branch went the other way.
    Branch "branch",
    /// An entry of a switch's table.
    Case "case",
    /// A class, a switch's key or the like was not the one that was recorded.
    Speculation "speculation",
    Null "null",
    /// The instruction throws.
    Fault "fault",
    /// The thread's allocation buffer is used up.
    Allocation "allocation",
    /// A safepoint is wanted, or the stack is full.
    Poll "poll",
    /// A guard that was moved ahead of its loop failed.
    Invariant "invariant",
    /// The test that stands for all of a loop's range checks failed.
    Bounds "bounds",
    /// A call returned.
    Return "return",
    /// The recording stopped here.
    Unfinished "unfinished",
    /// The instruction is left to the interpreter, which goes on from there.
    Interpret "interpret",
    /// The way into a head that has no code yet, or at which a safepoint is wanted.
    Head "head",
}

impl Reason {
    /// Whether a trace may start at such an exit. The rest are work for the runtime.
    pub fn may_grow(self) -> bool {
        !matches!(self, Self::Null | Self::Fault | Self::Allocation | Self::Poll | Self::Interpret)
    }

    /// Whether a trace that starts at such an exit is the root of a new tree, and no side trace.
    pub fn starts_tree(self) -> bool {
        matches!(self, Self::Head | Self::Invariant | Self::Bounds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExitIdx(pub u16);

#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// Where the innermost frame goes on. After a call, it is the call.
    pub pc: u32,
    pub frame: FrameIdx,
    pub reason: Reason,
    /// How many guesses about the instruction at `pc` have failed, once this exit is taken.
    pub retries: u8,
    /// Whether what the enclosing loop computed ahead of time still holds.
    pub in_loop: bool,
    /// How many of the trace's bytecodes have run.
    pub steps: u16,
    /// The exit that its guard had, before that was moved ahead of the loop.
    pub hoisted_from: Option<ExitIdx>,
    pub snapshot: Snapshot,
}

/// Lists slots in order. A live slot that is not listed is at home.
#[derive(Clone, Debug)]
pub(crate) enum Snapshot {
    /// A range of `Trace::entries`.
    Values(Range<u16>),
    /// A range of `Trace::placed`: the state that the trace's last moves set up.
    Placed(Range<u16>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SnapshotEntry {
    pub slot: Slot,
    pub value: Value,
    pub known: Known,
}

/// What a side trace need not check again about a reference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Known {
    pub non_null: bool,
    /// The address of its exact class, or zero.
    pub class: u32,
}

/// A slot whose value has been given a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub slot: Slot,
    pub ty: Type,
    pub residence: Residence,
    pub known: Known,
    /// A constant's bits, or a virtual object's size.
    pub bits: i64,
}

impl Placed {
    pub fn new(slot: Slot, ty: Type, residence: impl Into<Residence>) -> Self {
        Self { slot, ty, residence: residence.into(), known: Known::default(), bits: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameIdx(pub u16);

/// One activation of a method within a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub method: u32,
    /// The call in the frame below, or zero for the frame that the trace started in.
    pub call_pc: u32,
    /// Where its header is.
    pub base: Slot,
}

impl Frame {
    /// The one that a root trace starts in.
    pub(crate) const fn outermost(method: u32) -> Self {
        Self { method, call_pc: 0, base: Slot(0) }
    }
}
