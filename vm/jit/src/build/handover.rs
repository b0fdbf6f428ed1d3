//! What a new trace is told about its surroundings.

use crate::ir::*;
use crate::snapshot_encoding::EncodedSnapshot;

/// The exit that a trace is to start at.
pub struct ParentExit<'a> {
    pub(crate) id: ExitId,
    pub(crate) pc: u32,
    pub(crate) reason: Reason,
    pub(crate) retries: u8,
    /// That of the trace which it leaves.
    pub(crate) poll_up_to: u32,
    /// From the innermost outwards.
    pub(crate) frames: heapless::Vec<Frame, MAX_FRAMES>,
    pub(crate) snapshot: EncodedSnapshot<'a>,
    /// The loop whose preamble still holds there.
    pub(crate) enclosing: Option<ParentLoop<'a>>,
}

pub(crate) struct ParentLoop<'a> {
    pub extent: LoopExtent,
    pub preamble: &'a [PreambleInst],
    /// That of its label.
    pub contract: EncodedSnapshot<'a>,
}

/// What the bytecode of a whole loop says about it. It guides choices, and nothing relies on it.
pub struct LoopShape<'a> {
    /// The address of its last instruction.
    pub last_pc: u32,
    pub registers: &'a [LoopRegister],
}

#[derive(Clone, Copy, Default)]
pub struct LoopRegister {
    pub is_written: bool,
    /// How often it is read as an `int` or a reference.
    pub word_uses: u8,
}
