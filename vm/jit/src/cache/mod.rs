//! The code cache: compiled traces, and what the runtime must know to enter and leave them.
//!
//! One budget of bytes pays for code and records alike. Nothing is freed until everything is.

mod coherence;
mod exit_encoding;
mod exits;
mod gateway;
mod install;
mod memory;
mod records;
mod state;
mod stored;
mod tables;
mod writer;

pub use exits::ExitRef;
pub use gateway::{Departure, Gateway};
pub use install::{Installed, Room};
pub use records::{ExitRecord, Growth, Head};
pub use state::{read_passed, write_result};
pub use stored::StoredCode;
pub use tables::Tables;
pub use writer::{Added, CodeWriter, Placement, Refusal};

use crate::backend::{Machine, Native};
use crate::build::{ParentExit, ParentLoop};
use crate::ir::{ExitId, Helper, PreambleInst};
use crate::snapshot_encoding::EncodedSnapshot;
use memory::CodeMemory;
use records::*;
use std::io;
use std::ptr::NonNull;
use stored::Attached;

/// The reach of the shortest unconditional branch.
pub const MAX_CACHE_BYTES: usize = 16 << 20;

pub struct Cache {
    memory: CodeMemory,
    gateway: Gateway,
    extent: Extent,
    /// Where the next trace goes.
    top: u32,
    epoch: u32,
    records: Records,
    chains: Chains,
    stored: Option<Attached>,
}

/// The addresses that traces may have, each range as its start and its size. They never change.
#[derive(Clone, Copy)]
pub struct Extent {
    own: (u32, u32),
    stored: (u32, u32),
}

impl Extent {
    #[inline(always)]
    pub fn holds(&self, address: u32) -> bool {
        address.wrapping_sub(self.own.0) < self.own.1 || self.is_stored(address)
    }

    #[inline(always)]
    fn is_stored(&self, address: u32) -> bool {
        address.wrapping_sub(self.stored.0) < self.stored.1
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
        let gateway = Gateway::install::<Native>(&mut memory, None)?;
        Ok(Self::empty(memory, gateway, None))
    }

    /// One that starts with stored code, whose routines it shares. It writes no code yet.
    ///
    /// # Safety
    /// As for [`new`](Self::new). The stored code is executable, and was written for these tables, which
    /// nothing else uses, and for these helpers.
    pub unsafe fn beside(
        start: NonNull<u8>,
        budget: usize,
        code: StoredCode,
        tables: &'static Tables,
        helpers: &[&Helper],
    ) -> Self {
        // SAFETY: passed on to the caller.
        let memory = unsafe { CodeMemory::new(start, budget) };
        assert!(((code.addresses().end - memory.start()) as usize) <= MAX_CACHE_BYTES);
        Self::empty(memory, code.gateway, Some(Attached::new(code, tables, helpers)))
    }

    fn empty(memory: CodeMemory, gateway: Gateway, stored: Option<Attached>) -> Self {
        let (start, end) = (memory.start(), memory.start() + memory.size() as u32);
        let after_routines = |end: u32| (gateway.end(), end - gateway.end());
        let extent = match &stored {
            Some(stored) => Extent {
                own: (start, end - start),
                stored: after_routines(stored.code.addresses().end),
            },
            None => Extent { own: after_routines(end), stored: (0, 0) },
        };
        let (records, chains) = (Records { start, ..Records::default() }, Chains::default());
        Self { memory, gateway, extent, top: extent.own.0, epoch: 0, records, chains, stored }
    }

    pub fn gateway(&self) -> Gateway {
        self.gateway
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn stored_code(&self) -> Option<&StoredCode> {
        self.stored.as_ref().map(|stored| &stored.code)
    }

    /// Changes whenever a thread that has left compiled code for a safepoint may not go back.
    #[inline]
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    pub fn start_epoch(&mut self) {
        self.epoch += 1;
    }

    pub fn used_bytes(&self) -> usize {
        (self.top - self.memory.start()) as usize + self.record_bytes()
    }

    /// Those of the bytes in use that are not code.
    pub fn record_bytes(&self) -> usize {
        self.records.bytes() + self.chains.bytes()
    }

    /// The methods that have code in the cache.
    pub fn compiled_methods(&self) -> impl Iterator<Item = u32> {
        self.chains.heads.iter().filter(|(_, head)| head.is_method).map(|(&method, _)| method)
    }

    /// Discards every trace but the stored ones. No thread may be in one, or be going to return to one.
    pub fn flush(&mut self) {
        self.start_epoch();
        self.top = self.extent.own.0;
        self.records = Records { start: self.records.start, ..Records::default() };
        self.chains = Chains::default();
        if let Some(stored) = self.stored.as_mut().filter(|stored| stored.link_count > 0) {
            stored.tables.unlink_all();
            stored.link_count = 0;
        }
    }

    /// `key` is the address of a method, or of an instruction.
    #[inline]
    pub fn head(&self, key: u32) -> Option<Head> {
        self.chains.heads.get(&key).copied().or_else(|| self.stored_code()?.head(key))
    }

    #[inline]
    pub fn compiled_head(&self, key: u32) -> Option<Head> {
        self.head(key).filter(Head::is_compiled)
    }

    /// Whether a trace starts at `exit` already.
    pub fn has_grown(&self, exit: ExitId) -> bool {
        let is_linked = |stored: &Attached| stored.tables.is_linked(self.link_key(exit));
        self.exit_ref(exit).has_grown
            || exit.is_stored && self.stored.as_ref().is_some_and(is_linked)
    }

    /// All that the builder needs to start a trace at `exit`.
    pub fn parent_exit(&self, id: ExitId) -> ParentExit<'_> {
        let exit = self.exit_ref(id);
        let ExitRecord { pc, reason, retries, in_loop, .. } = *exit;
        let enclosing =
            in_loop.then(|| self.enclosing_loop(id)).flatten().map(|(record, preamble)| {
                ParentLoop { extent: record.extent, preamble, contract: self.snapshot(record.exit) }
            });
        ParentExit {
            id,
            pc,
            reason,
            retries,
            poll_up_to: exit.trace.poll_up_to,
            frames: exit.frames().map(|(_, frame)| frame).collect(),
            snapshot: exit.snapshot(),
            enclosing,
        }
    }

    /// If `exit` is in a later version of the loop at `header`: the contract of that version.
    pub fn version_contract(&self, exit: ExitId, header: u32) -> Option<EncodedSnapshot<'_>> {
        let start = self.tree_of(exit)?.version_of?;
        (self.exit_ref(start).pc == header).then(|| self.snapshot(start))
    }

    /// Where a trace that jumps to `head` must put each register.
    pub fn contract(&self, head: Head) -> EncodedSnapshot<'_> {
        self.snapshot(head.exit)
    }

    fn snapshot(&self, exit: ExitId) -> EncodedSnapshot<'_> {
        self.exit_ref(exit).snapshot()
    }

    #[inline(always)]
    fn part(&self, is_stored: bool) -> &Records {
        self.stored.as_ref().filter(|_| is_stored).map_or(&self.records, |it| &it.code.records)
    }

    fn trace_of(&self, exit: ExitId) -> &TraceRecord {
        &self.part(exit.is_stored).traces[exit.trace as usize]
    }

    fn tree_of(&self, exit: ExitId) -> Option<&LoopTree> {
        let (loops, tree) = (&self.chains.loops, self.trace_of(exit).tree);
        let at = loops.binary_search_by_key(&tree, |it| it.tree).ok()?;
        (!exit.is_stored).then(|| &loops[at])
    }

    fn enclosing_loop(&self, exit: ExitId) -> Option<(&LoopRecord, &[PreambleInst])> {
        let record = self.tree_of(exit)?.label.as_ref()?;
        let preamble = record.preamble.start as usize..record.preamble.end as usize;
        Some((record, &self.chains.preambles[preamble]))
    }

    fn stub(&self, exit: ExitId) -> u32 {
        self.trace_of(exit).stubs() + u32::from(exit.exit) * STUB_BYTES
    }

    /// The return address of the exit's stub.
    fn link_key(&self, exit: ExitId) -> u32 {
        self.stub(exit) + STUB_BYTES + Native::CODE_TAG
    }
}
