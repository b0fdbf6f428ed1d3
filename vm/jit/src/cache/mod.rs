//! The code cache: compiled traces, and what the runtime must know to enter and leave them.
//!
//! One budget of bytes pays for code and records alike. Nothing is freed until everything is.

mod coherence;
mod exits;
mod gateway;
mod install;
mod memory;
mod records;
mod state;

pub use exits::ExitRef;
pub use gateway::{Departure, Gateway};
pub use install::{Installed, Room};
pub use records::{ExitRecord, FrameId, Growth, Head};
pub use state::{read_passed, write_result};

use crate::build::{ParentExit, ParentLoop};
use crate::ir::{ExitId, Frame, PreambleInst};
use crate::snapshot_encoding::EncodedSnapshot;
use memory::CodeMemory;
use records::*;
use rustc_hash::FxHashMap;
use std::io;
use std::ptr::NonNull;

/// The reach of the shortest unconditional branch.
pub const MAX_CACHE_BYTES: usize = 16 << 20;

pub struct Cache {
    memory: CodeMemory,
    gateway: Gateway,
    budget: usize,
    /// Where the next trace goes.
    top: u32,
    epoch: u32,
    records: Records,
}

#[derive(Default)]
struct Records {
    /// In order of address.
    traces: Vec<TraceRecord>,
    /// For each chunk of code, the last trace that starts no later than it does, or else the first.
    index: Vec<u32>,
    exits: Vec<ExitRecord>,
    snapshots: Vec<u32>,
    frames: Vec<FrameRecord>,
    trees: Vec<Tree>,
    preambles: Vec<PreambleInst>,
    /// By the address of a method, or of an instruction.
    heads: FxHashMap<u32, Head>,
    /// Branches that wait for a head to be compiled: its key, and their address.
    waiting: Vec<(u32, u32)>,
}

impl Records {
    fn bytes(&self) -> usize {
        size_of_val(&*self.traces)
            + size_of_val(&*self.index)
            + size_of_val(&*self.exits)
            + size_of_val(&*self.snapshots)
            + size_of_val(&*self.frames)
            + size_of_val(&*self.trees)
            + size_of_val(&*self.preambles)
            + self.heads.len() * HEAD_BYTES
            + size_of_val(&*self.waiting)
    }
}

impl Cache {
    /// Fails if the kernel refuses executable memory.
    ///
    /// # Safety
    /// `start` must begin a mapping below 4 GiB, of at least `budget` bytes, that is the cache's
    /// for good.
    pub unsafe fn new(start: NonNull<u8>, budget: usize) -> io::Result<Self> {
        assert!(budget <= MAX_CACHE_BYTES);
        // SAFETY: passed on to the caller.
        let mut memory = unsafe { CodeMemory::new(start, budget) };
        let (gateway, top) = Gateway::install(&mut memory)?;
        Ok(Self { memory, gateway, budget, top, epoch: 0, records: Records::default() })
    }

    pub fn gateway(&self) -> Gateway {
        self.gateway
    }

    /// Counts the flushes.
    #[inline]
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    pub fn used_bytes(&self) -> usize {
        (self.top - self.memory.start()) as usize + self.records.bytes()
    }

    /// The methods that have code.
    pub fn compiled_methods(&self) -> impl Iterator<Item = u32> {
        self.records.heads.iter().filter(|(_, head)| head.is_method).map(|(&method, _)| method)
    }

    /// Discards every trace. No thread may be in one, or be going to return to one.
    pub fn flush(&mut self) {
        self.top = self.gateway.first_trace();
        self.epoch += 1;
        self.records = Records::default();
    }

    /// `key` is the address of a method, or of an instruction.
    #[inline]
    pub fn head(&self, key: u32) -> Option<Head> {
        self.records.heads.get(&key).copied()
    }

    #[inline]
    pub fn compiled_head(&self, key: u32) -> Option<Head> {
        self.head(key).filter(Head::is_compiled)
    }

    #[inline]
    pub fn exit(&self, exit: ExitId) -> &ExitRecord {
        &self.records.exits[exit.index as usize]
    }

    /// Whether a trace starts at `exit` already.
    pub fn has_grown(&self, exit: ExitId) -> bool {
        self.exit(exit).site == GROWN
    }

    pub fn growth(&self, exit: ExitId) -> Growth {
        let trace = self.trace_of(exit);
        Growth {
            generation: trace.generation,
            tree_exits: self.records.trees[trace.tree as usize].exits,
        }
    }

    /// From the innermost outwards.
    pub fn frames(&self, innermost: FrameId) -> impl Iterator<Item = (FrameId, Frame)> {
        std::iter::successors(Some(innermost), |&id| self.frame(id).parent())
            .map(|id| (id, self.frame(id).frame))
    }

    /// All that the builder needs to start a trace at `exit`.
    pub fn parent_exit(&self, exit: ExitId) -> ParentExit<'_> {
        let ExitRecord { pc, frame, reason, retries, in_loop, .. } = *self.exit(exit);
        let enclosing = self.enclosing_loop(exit).filter(|_| in_loop).map(|(record, preamble)| {
            ParentLoop { extent: record.extent, preamble, contract: self.snapshot(record.exit) }
        });
        ParentExit {
            id: exit,
            pc,
            reason,
            retries,
            poll_up_to: self.trace_of(exit).poll_up_to,
            frames: self.frames(frame).map(|(_, frame)| frame).collect(),
            snapshot: self.snapshot(exit),
            enclosing,
        }
    }

    /// If `exit` is in a later version of the loop at `header`: the contract of that version.
    pub fn version_contract(&self, exit: ExitId, header: u32) -> Option<EncodedSnapshot<'_>> {
        let start = self.records.trees[self.trace_of(exit).tree as usize].version_of?;
        (self.exit(start).pc == header).then(|| self.snapshot(start))
    }

    /// Where a trace that jumps to `head` must put each register.
    pub fn contract(&self, head: Head) -> EncodedSnapshot<'_> {
        self.snapshot(head.exit)
    }

    fn snapshot(&self, exit: ExitId) -> EncodedSnapshot<'_> {
        self.exit_ref(exit).snapshot()
    }

    #[inline]
    fn frame(&self, id: FrameId) -> &FrameRecord {
        &self.records.frames[id.0 as usize]
    }

    fn enclosing_loop(&self, exit: ExitId) -> Option<(&LoopRecord, &[PreambleInst])> {
        let record = self.records.trees[self.trace_of(exit).tree as usize].label.as_ref()?;
        let preamble = record.preamble.start as usize..record.preamble.end as usize;
        Some((record, &self.records.preambles[preamble]))
    }

    #[inline]
    fn trace_of(&self, exit: ExitId) -> &TraceRecord {
        &self.records.traces[exit.trace as usize]
    }

    fn stub(&self, exit: ExitId) -> u32 {
        let trace = self.trace_of(exit);
        trace.stubs() + (exit.index - trace.first_exit) * STUB_BYTES
    }
}
