//! Finds the exit by which compiled code has left, or to which a call will return.

use std::ops::Deref;

use super::records::{CHUNK_BYTES, ExitRecord, FrameId, FrameRecord, STUB_BYTES, TraceRecord};
use super::{Cache, Departure, Records};
use crate::ir::{ExitId, Reason};
use crate::snapshot_encoding::EncodedSnapshot;

/// An exit whose records have been looked up.
#[derive(Clone, Copy)]
pub struct ExitRef<'a> {
    records: &'a Records,
    trace: &'a TraceRecord,
    record: &'a ExitRecord,
}

impl Cache {
    /// Whether `address` is in a trace.
    #[inline(always)]
    pub fn holds(&self, address: u32) -> bool {
        self.gateway.is_in_trace(address as usize)
    }

    /// How many traces were installed before the one that `address` is in, since the last flush.
    pub fn trace_at(&self, address: u32) -> usize {
        self.records.traces.partition_point(|trace| trace.end <= address)
    }

    /// # Safety
    /// `address` is in a trace.
    #[inline(always)]
    unsafe fn find_trace(&self, address: u32) -> &TraceRecord {
        let Records { traces, index, .. } = &self.records;
        let chunk = (address - self.memory.start()) / CHUNK_BYTES;
        // SAFETY: the index covers every trace, and names none that lies past the address.
        unsafe {
            let mut at = *index.get_unchecked(chunk as usize) as usize;
            while traces.get_unchecked(at).end <= address {
                at += 1;
            }
            traces.get_unchecked(at)
        }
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
        // SAFETY: the caller's promise.
        let trace = unsafe { self.find_trace(inside) };
        let number = match departure {
            Departure::Exit(_) => (address - trace.stubs()) / STUB_BYTES - 1,
            Departure::Trap(_) => self.trapping_exit(trace, address),
            _ => u32::from(trace.exit_count) - 1,
        };
        // SAFETY: it is one of the trace's exits.
        let record =
            unsafe { self.records.exits.get_unchecked((trace.first_exit + number) as usize) };
        ExitRef { records: &self.records, trace, record }
    }

    /// The number of the exit of the access at `address`.
    #[cold]
    fn trapping_exit(&self, trace: &TraceRecord, address: u32) -> u32 {
        let exits = &self.records.exits[trace.first_exit as usize..][..trace.exit_count.into()];
        let is_there = |exit: &ExitRecord| u32::from(exit.site) == address - trace.code();
        let may_trap = |exit: &ExitRecord| matches!(exit.reason, Reason::Null | Reason::Fault);
        let number = exits.iter().position(|exit| may_trap(exit) && is_there(exit));
        number.expect("only an access that has an exit can fault") as u32
    }

    pub fn exit_ref(&self, exit: ExitId) -> ExitRef<'_> {
        ExitRef { records: &self.records, trace: self.trace_of(exit), record: self.exit(exit) }
    }
}

impl<'a> ExitRef<'a> {
    pub fn id(self) -> ExitId {
        let trace = self.records.traces.element_offset(self.trace);
        let index = self.records.exits.element_offset(self.record);
        let (trace, index) = trace.zip(index).expect("they are among the records");
        ExitId { trace: trace as u32, index: index as u32 }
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
            Some((record.frame.method, std::mem::replace(&mut pc, record.frame.call_pc)))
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
