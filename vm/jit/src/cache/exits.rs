//! Finds the exit by which compiled code has left, or to which a call will return.

use std::ops::Deref;
use std::sync::atomic::AtomicI8;

use super::exit_encoding::{EncodedExits, HAS_GROWN};
use super::records::{CHUNK_BYTES, ExitRecord, FrameId, FrameRecord, STUB_BYTES, TraceRecord};
use super::{Cache, Departure, Growth, Records};
use crate::codegen::assemble::RETURN_EXIT;
use crate::ir::{ExitId, Frame, Reason};
use crate::snapshot_encoding::EncodedSnapshot;

/// An exit whose records have been looked up.
#[derive(Clone, Copy)]
pub struct ExitRef<'a> {
    records: &'a Records,
    pub(super) trace: &'a TraceRecord,
    number: u16,
    record: ExitRecord,
}

impl Cache {
    /// Whether `address` is in a trace.
    #[inline(always)]
    pub fn holds(&self, address: u32) -> bool {
        self.extent.holds(address)
    }

    /// How many traces were installed before the one that `address` is in, since the last flush.
    pub fn trace_at(&self, address: u32) -> usize {
        self.records.traces.partition_point(|trace| trace.end <= address)
    }

    /// The exit by which compiled code left, or for a call, the one that it will return to.
    ///
    /// # Safety
    /// A trace has departed so, or has made such a call, since the last flush.
    #[inline(always)]
    pub unsafe fn exit_for(&self, departure: Departure) -> ExitRef<'_> {
        let address = departure.address().expect("a return has no exit");
        // A stub's return address lies past its trace, if the stub is the last.
        let inside = if matches!(departure, Departure::Exit(_)) { address - 2 } else { address };
        let records = self.part(self.extent.is_stored(inside));
        // SAFETY: the caller's promise.
        let trace = unsafe { records.find_trace(inside) };
        let number = match departure {
            Departure::Exit(_) => ((address - trace.stubs()) / STUB_BYTES - 1) as u16,
            Departure::Trap(_) => records.trapping_exit(trace, address),
            _ => {
                // SAFETY: the trace ends in a call.
                let (pc, frame) = unsafe { records.exits_of(trace).first_place() };
                let record = ExitRecord::of_waiting_call(pc, frame);
                return ExitRef { records, trace, number: RETURN_EXIT, record };
            }
        };
        // SAFETY: it is one of the trace's exits.
        let record = unsafe { records.exits_of(trace).get(number.into()).0 };
        ExitRef { records, trace, number, record }
    }

    pub fn exit_ref(&self, exit: ExitId) -> ExitRef<'_> {
        let records = self.part(exit.is_stored);
        let trace = &records.traces[exit.trace as usize];
        ExitRef { records, trace, number: exit.exit, record: records.read(trace, exit.exit).0 }
    }
}

impl Records {
    pub(super) fn note_grown(&mut self, exit: ExitId) {
        let (_, flags) = self.read(&self.traces[exit.trace as usize], exit.exit);
        let at = flags.addr() - self.exits.as_ptr().addr();
        self.exits.to_mut()[at] |= HAS_GROWN;
    }

    #[inline(always)]
    fn exits_of(&self, trace: &TraceRecord) -> EncodedExits {
        let start = self.exits.as_ptr().wrapping_add(trace.exits as usize);
        EncodedExits { start, count: trace.exit_count.into() }
    }

    /// For one of these traces.
    #[inline(never)]
    pub(super) fn read(&self, trace: &TraceRecord, number: u16) -> (ExitRecord, *const u8) {
        assert!(number < trace.exit_count);
        // SAFETY: its exits were written there.
        unsafe { self.exits_of(trace).get(number.into()) }
    }

    /// # Safety
    /// `number` is that of an exit of `trace`, which is one of these.
    #[inline(always)]
    pub(super) unsafe fn snapshot(&self, trace: &TraceRecord, number: u16) -> EncodedSnapshot<'_> {
        // SAFETY: its snapshots were written after its exits.
        unsafe { EncodedSnapshot::new(self.exits_of(trace).end(), number) }
    }

    /// # Safety
    /// `address` is in a trace.
    #[inline(always)]
    unsafe fn find_trace(&self, address: u32) -> &TraceRecord {
        let Self { traces, index, start, .. } = self;
        let chunk = (address - start) / CHUNK_BYTES;
        // SAFETY: the index covers every trace, and names none that lies past the address.
        unsafe {
            let mut at = *index.get_unchecked(chunk as usize) as usize;
            while traces.get_unchecked(at).end <= address {
                at += 1;
            }
            traces.get_unchecked(at)
        }
    }

    /// The number of the exit of the access at `address`.
    #[cold]
    fn trapping_exit(&self, trace: &TraceRecord, address: u32) -> u16 {
        let has_trapped = |&number: &u16| {
            let ExitRecord { reason, site, .. } = self.read(trace, number).0;
            matches!(reason, Reason::Null | Reason::Fault) && trace.stubs() - site == address
        };
        (0..trace.exit_count).find(has_trapped).expect("only an access that has an exit can fault")
    }
}

impl<'a> ExitRef<'a> {
    #[inline(always)] // Or the whole exit would have to be put in memory.
    pub fn id(self) -> ExitId {
        let trace = self.records.traces.element_offset(self.trace).expect("it is among them");
        ExitId { trace: trace as u32, exit: self.number, is_stored: self.records.is_stored }
    }

    #[inline(always)]
    pub fn is_stored(self) -> bool {
        self.records.is_stored
    }

    /// A counter that is the runtime's to use.
    #[inline(always)]
    pub fn heat(self) -> &'a AtomicI8 {
        // SAFETY: each exit has a counter.
        unsafe {
            self.records.heat.get_unchecked(self.trace.heat as usize + usize::from(self.number))
        }
    }

    pub fn growth(self) -> Growth {
        let tree_exits = self.records.tree_exits[usize::from(self.trace.tree)];
        Growth { generation: self.trace.generation, tree_exits }
    }

    /// From the innermost outwards.
    pub(super) fn frames(self) -> impl Iterator<Item = (FrameId, Frame)> + use<'a> {
        let record = |id: FrameId| &self.records.frames[id.0 as usize];
        std::iter::successors(Some(self.record.frame), move |&id| record(id).parent())
            .map(move |id| (id, record(id).frame()))
    }

    /// Where to try again the allocation that took it, with the registers as it left them.
    #[inline]
    pub fn retry_address(self) -> u32 {
        self.trace.stubs() - self.site
    }

    /// For the return of a call: the frame that its trace runs in, given the frame of the callee.
    #[inline(always)]
    pub fn outermost_caller(self, callee: u32) -> u32 {
        callee - self.trace.callee_frame.bytes()
    }

    /// The method and the current instruction of each frame, from the innermost outwards.
    #[inline(always)]
    pub fn activations(self) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let (mut next, mut pc) = (self.frame, self.pc);
        std::iter::from_fn(move || {
            // SAFETY: a frame that has a call has a parent.
            let record = (pc != 0).then(|| unsafe { self.frame_record(next) })?;
            next = record.parent_if_any();
            Some((record.method, std::mem::replace(&mut pc, record.call_pc)))
        })
    }

    /// # Safety
    /// `id` is from this exit, or from one of its frames.
    #[inline(always)]
    pub(super) unsafe fn frame_record(self, id: FrameId) -> &'a FrameRecord {
        // SAFETY: a frame is recorded before anything that names it.
        unsafe { self.records.frames.get_unchecked(id.0 as usize) }
    }

    #[inline(always)]
    pub(super) fn snapshot(self) -> EncodedSnapshot<'a> {
        // SAFETY: it is one of the trace's exits.
        unsafe { self.records.snapshot(self.trace, self.number) }
    }
}

impl Deref for ExitRef<'_> {
    type Target = ExitRecord;

    #[inline(always)]
    fn deref(&self) -> &ExitRecord {
        &self.record
    }
}
