//! The training file: what runs of a program have used, by name.
//!
//! It says nothing of a target, or of how the program was packed. An instruction is known by its
//! *ordinal*, the number of instructions before it, which unlike its offset is the same in every file.

mod digest;
mod encoding;
mod merge;

use std::num::NonZeroU32;

pub use digest::{Digest, Ordinals};
pub use encoding::{MAX_FILE_SIZE, TrainingError};

/// How many calls a context has at most.
pub const CONTEXT_DEPTH: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// Those that were loaded, arrays too, in order of first use.
    pub classes: Vec<ClassUse>,
    /// Those that ran, in order of first use, and those that observations name.
    pub methods: Vec<MethodUse>,
    pub resources: Vec<ResourceUse>,
    pub counts: Vec<Count>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassUse {
    pub descriptor: Vec<u8>,
    /// Whether reflection read its description.
    pub is_described: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodUse {
    pub class: Id,
    /// The name and the descriptor, as in `charAt(I)C`.
    pub signature: Vec<u8>,
    /// The [`Digest`] of its code, or zero if it ran none.
    pub digest: u64,
    pub entries: u64,
}

/// One block of a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceUse {
    pub path: Vec<u8>,
    pub block: u32,
}

/// A position among a recording's classes or methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(NonZeroU32);

impl Id {
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// An instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub method: Id,
    pub ordinal: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub at: Position,
    pub event: Event,
    pub times: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// A backward branch or an exception led to the instruction.
    Arrival,
    /// It gave its string or its class.
    Constant,
    /// Its method was entered while the thread's innermost class initialiser was this class's.
    EntryWhileInitializing(Id),
    /// Only the tracer knows what the number, the classes and the method mean.
    Observation {
        /// The innermost call first.
        context: [Option<Position>; CONTEXT_DEPTH],
        number: u32,
        classes: [Option<Id>; 2],
        method: Option<Id>,
    },
}
