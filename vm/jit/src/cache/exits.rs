//! Finds the exit by which compiled code has left, or to which a call will return.

use std::ops::Deref;
use std::sync::atomic::AtomicI8;

use super::records::{CHUNK_BYTES, ExitRecord, FrameId, FrameRecord, STUB_BYTES, TraceRecord};
use super::{Cache, Departure, Growth, Records};
use crate::ir::{ExitId, Frame, Reason};
use crate::snapshot_encoding::EncodedSnapshot;

/// An exit whose records have been looked up.
#[derive(Clone, Copy)]
pub struct ExitRef<'a> {
    records: &'a Records,
    pub(super) trace: &'a TraceRecord,
    record: &'a ExitRecord,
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
            Departure::Exit(_) => (address - trace.stubs()) / STUB_BYTES - 1,
            Departure::Trap(_) => records.trapping_exit(trace, address),
            _ => u32::from(trace.exit_count) - 1,
        };
        // SAFETY: it is one of the trace's exits.
        let record = unsafe { records.exits.get_unchecked((trace.first_exit + number) as usize) };
        ExitRef { records, trace, record }
    }

    pub fn exit_ref(&self, exit: ExitId) -> ExitRef<'_> {
        let records = self.part(exit.is_stored);
        let (trace, record) =
            (&records.traces[exit.trace as usize], &records.exits[exit.index as usize]);
        ExitRef { records, trace, record }
    }
}

impl Records {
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
    fn trapping_exit(&self, trace: &TraceRecord, address: u32) -> u32 {
        let exits = &self.exits[trace.first_exit as usize..][..trace.exit_count.into()];
        let is_there = |exit: &ExitRecord| u32::from(exit.site) == address - trace.code();
        let may_trap = |exit: &ExitRecord| matches!(exit.reason, Reason::Null | Reason::Fault);
        let number = exits.iter().position(|exit| may_trap(exit) && is_there(exit));
        number.expect("only an access that has an exit can fault") as u32
    }
}

impl<'a> ExitRef<'a> {
    pub fn id(self) -> ExitId {
        let trace = self.records.traces.element_offset(self.trace);
        let index = self.records.exits.element_offset(self.record);
        let (trace, index) = trace.zip(index).expect("they are among the records");
        ExitId { trace: trace as u32, index: index as u32, is_stored: self.records.is_stored }
    }

    #[inline(always)]
    pub fn is_stored(self) -> bool {
        self.records.is_stored
    }

    /// A counter that is the runtime's to use.
    #[inline(always)]
    pub fn heat(self) -> &'a AtomicI8 {
        // SAFETY: the record is among the exits, and each of those has a counter.
        unsafe {
            let index =
                std::ptr::from_ref(self.record).offset_from_unsigned(self.records.exits.as_ptr());
            self.records.heat.get_unchecked(index)
        }
    }

    pub fn growth(self) -> Growth {
        let tree_exits = self.records.tree_exits[self.trace.tree as usize];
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
        self.trace.code() + u32::from(self.site)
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
            next = record.parent;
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
        let at = self.trace.snapshots as usize + usize::from(self.record.snapshot);
        // SAFETY: the trace's snapshots were copied there, and the writer gave this position.
        unsafe { EncodedSnapshot::new(&self.records.snapshots, at) }
    }
}

impl Deref for ExitRef<'_> {
    type Target = ExitRecord;

    #[inline(always)]
    fn deref(&self) -> &ExitRecord {
        self.record
    }
}
