//! What the cache keeps about each trace.

use crate::backend::{Machine, Native};
use crate::ir::{ExitId, Frame, LoopExtent, PreambleInst, Reason, Slot};
use bytemuck::NoUninit;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicI8;

pub(super) const STUB_BYTES: u32 = 4;
pub(super) const MAX_TREES: usize = 1 << u16::BITS;
/// The code for which one entry of the index says where to start looking for its trace.
pub(super) const CHUNK_BYTES: u32 = 256;
/// A table that doubles is, on average, about two thirds full.
pub(super) const HEAD_BYTES: usize = (size_of::<(u32, Head)>() + 1) * 3 / 2;

/// What it takes to leave some traces, and to grow others from their exits. It is plain data, which is
/// the same on every machine.
#[derive(Default)]
pub(super) struct Records {
    /// The address that the index counts from.
    pub start: u32,
    pub is_stored: bool,
    /// In order of address.
    pub traces: Cow<'static, [TraceRecord]>,
    /// For each chunk of code, the last trace that starts no later than it does, or else the first.
    pub index: Cow<'static, [u32]>,
    /// For each trace, its [exits](super::exit_encoding) and then their snapshots.
    pub exits: Cow<'static, [u8]>,
    pub frames: Cow<'static, [FrameRecord]>,
    /// How many exits each tree has.
    pub tree_exits: Cow<'static, [u16]>,
    /// For each exit, a counter that is the runtime's to use.
    pub heat: Vec<AtomicI8>,
}

impl Records {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.traces)
            + size_of_val(&*self.index)
            + size_of_val(&*self.exits)
            + size_of_val(&*self.frames)
            + size_of_val(&*self.tree_exits)
            + size_of_val(&*self.heat)
    }
}

/// What it takes to chain new traces to the cache's own.
#[derive(Default)]
pub(super) struct Chains {
    /// In order of tree.
    pub loops: Vec<LoopTree>,
    pub preambles: Vec<PreambleInst>,
    /// By the address of a method, or of an instruction.
    pub heads: FxHashMap<u32, Head>,
    /// Branches that wait for a head to be compiled: its key, and their address.
    pub waiting: Vec<(u32, u32)>,
}

impl Chains {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.loops)
            + size_of_val(&*self.preambles)
            + self.heads.len() * HEAD_BYTES
            + size_of_val(&*self.waiting)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FrameId(pub(super) u32);

/// An exit, as it is read from its stored form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitRecord {
    /// Where the innermost frame goes on. After a call, it is the call.
    pub pc: u32,
    pub(super) frame: FrameId,
    pub reason: Reason,
    pub(crate) retries: u8,
    pub(crate) in_loop: bool,
    /// Whether all of its snapshot must be read before any is written.
    pub(super) needs_staging: bool,
    /// Whether a trace of the same records starts there.
    pub(super) has_grown: bool,
    /// How far before the trace's stubs the first branch or table entry is that leads to it.
    pub(super) site: u32,
}

impl ExitRecord {
    /// As much of a call's return as a walk of the stack needs.
    #[inline(always)]
    pub(super) fn of_waiting_call(pc: u32, frame: FrameId) -> Self {
        let (reason, retries, in_loop) = (Reason::Return, 0, false);
        Self { pc, frame, reason, retries, in_loop, needs_staging: true, has_grown: false, site: 0 }
    }
}

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(super) struct TraceRecord {
    /// The address after its last stub.
    pub end: u32,
    /// Where its own start in [`Records::exits`], and in [`Records::heat`].
    pub exits: u32,
    pub heat: u32,
    pub poll_up_to: u32,
    pub tree: u16,
    pub exit_count: u16,
    pub callee_frame: Slot,
    pub generation: u8,
    pub padding: u8,
}

impl TraceRecord {
    #[inline]
    pub fn stubs(&self) -> u32 {
        self.end - u32::from(self.exit_count) * STUB_BYTES
    }
}

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(super) struct FrameRecord {
    pub method: u32,
    pub call_pc: u32,
    /// Its parent, and below that its base.
    links: u32,
}

impl FrameRecord {
    const BASES: u32 = Slot::STACK_WORDS as u32;

    pub fn new(Frame { method, call_pc, base }: Frame, parent: FrameId) -> Self {
        const MAX_FRAMES: usize = super::MAX_CACHE_BYTES / size_of::<FrameRecord>();
        const _: () = assert!(MAX_FRAMES <= (u32::MAX / FrameRecord::BASES) as usize);
        Self { method, call_pc, links: parent.0 * Self::BASES + u32::from(base.0) }
    }

    #[inline(always)]
    pub fn parent(&self) -> Option<FrameId> {
        (self.call_pc != 0).then_some(self.parent_if_any())
    }

    /// Meaningless for an outermost frame.
    #[inline(always)]
    pub fn parent_if_any(&self) -> FrameId {
        FrameId(self.links / Self::BASES)
    }

    #[inline(always)]
    pub fn base(&self) -> Slot {
        Slot((self.links % Self::BASES) as u16)
    }

    pub fn frame(&self) -> Frame {
        Frame { method: self.method, call_pc: self.call_pc, base: self.base() }
    }
}

/// A tree whose root has a label, or is a later version of a loop.
pub(super) struct LoopTree {
    pub tree: u16,
    pub code: u32,
    /// If it is a later version of a loop: the exit of the earlier preamble that it starts at.
    pub version_of: Option<ExitId>,
    pub label: Option<LoopRecord>,
}

pub(super) struct LoopRecord {
    pub extent: LoopExtent,
    pub label: u32,
    /// Its snapshot is the label's contract.
    pub exit: ExitId,
    pub preamble: Range<u32>,
}

/// A place that any trace may jump to.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// Its snapshot is the head's contract.
    pub exit: ExitId,
    pub(super) code: u32,
    /// The bytes of code before that, which load the contract from the frame.
    pub(super) loads: u16,
    pub is_method: bool,
}

impl Head {
    #[inline]
    pub fn is_compiled(&self) -> bool {
        self.code != 0
    }

    /// What calls it, if it is a method's.
    pub fn entry_from_call(&self) -> u32 {
        self.code + Native::CODE_TAG
    }

    /// Where to run from, with every register at home in a frame that has its return address.
    #[inline]
    pub fn entry_from_frame(&self) -> u32 {
        self.code - u32::from(self.loads) + Native::CODE_TAG
    }
}

/// How far a tree has spread, at one of its exits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Growth {
    /// How many failed guards lead from the root to here.
    pub generation: u8,
    pub tree_exits: u16,
}
