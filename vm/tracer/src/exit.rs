//! Takes a side exit to the interpreter, and decides whether a trace grows there.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_jit::{Departure, ExitId, Reason};
use fulmar_memory::sync::publication_fence;
use fulmar_threads::Mutator;

use crate::next::{Next, Start};
use crate::policy;
use crate::recording::Position;
use crate::saved::{frame_at, with_saved};
use crate::tracer::Tracer;

/// What the heap must have room for after an exit that lacked it: all that an exit can rebuild.
pub(crate) const REBUILT_BYTES: u32 = 2048;

impl Tracer {
    /// # Safety
    /// Compiled code has just left so, in the frame at `outermost`.
    #[inline(always)]
    pub(crate) unsafe fn after_exit(
        &self,
        thread: &mut Mutator<'_>,
        departure: Departure,
        outermost: u32,
    ) -> Next {
        let cache = self.cache(thread.no_gc());
        let exit = cache.exit_for(departure);
        let needs_buffer = cache.exit(exit).reason == Reason::Allocation;
        if needs_buffer && thread.try_refill_buffer() {
            return Next::Run { frame: outermost, address: cache.retry_address(exit) };
        }
        // SAFETY: the caller's promise.
        let has_fitted = unsafe { self.restore(thread, exit, outermost) };
        let next = self.follow(thread, exit);
        if (needs_buffer || !has_fitted) && !thread.refill_buffer(REBUILT_BYTES) {
            // Only the interpreter can run out of memory at the right instruction.
            self.flush(thread, "the heap is full");
        }
        next
    }

    /// Gives the interpreter the state of an exit. Says whether the objects that compiled code had put
    /// off making fitted in the thread's buffer.
    ///
    /// # Safety
    /// The thread has just left by this exit, in the frame at `outermost`.
    #[inline(always)]
    pub(crate) unsafe fn restore(
        &self,
        thread: &Mutator<'_>,
        exit: ExitId,
        outermost: u32,
    ) -> bool {
        let cache = self.cache(thread.no_gc());
        let mut has_fitted = true;
        let allocate = |size| {
            has_fitted &= size <= thread.buffer().room();
            thread.heap().take_headroom(thread.buffer(), size)
        };
        // SAFETY: the caller's promise, and the frames are whole once restored.
        unsafe {
            let (frame, result) =
                with_saved(thread, |saved| cache.restore(exit, saved, outermost, allocate));
            let [outermost, frame] = [outermost, frame].map(|address| frame_at(address));
            if outermost.return_address() == self.gateway.interpreter_return() {
                outermost.set_return_address(0);
            }
            publication_fence();
            thread.set_frame(frame.address());
            if cache.exit(exit).reason == Reason::Return {
                thread.set_result(result);
                frame.advance(Position::of(frame).pc.opcode().units());
            }
        }
        has_fitted
    }

    /// Counts `exit`, whose state the thread now has, and decides what comes of it.
    #[inline(always)]
    pub(crate) fn follow(&self, thread: &mut Mutator<'_>, exit: ExitId) -> Next {
        let cache = self.cache(thread.no_gc());
        let record = cache.exit(exit);
        self.reporter.exit(record.reason);
        if matches!(record.reason, Reason::Head | Reason::Poll)
            && cache.compiled_head(record.pc).is_some()
        {
            return Next::Head;
        }
        let Some(needed) = policy::exit_threshold(self.options.threshold, record.reason) else {
            return Next::Interpret;
        };
        // Threads may lose each other's counts, which only delays the trace.
        let heat = record.heat.load(Relaxed).saturating_add(1);
        record.heat.store(heat, Relaxed);
        if heat < needed { Next::Interpret } else { self.at_hot_exit(thread, exit) }
    }

    #[cold]
    fn at_hot_exit(&self, thread: &mut Mutator<'_>, exit: ExitId) -> Next {
        let cache = self.cache(thread.no_gc());
        let mut policy = self.policy.lock();
        if policy.may_record(Position::of(thread.frame()).pc.address()) {
            return Next::Record(Start::Exit { exit, epoch: cache.epoch() });
        }
        // The policy is not asked again for as many departures as the heat can count.
        cache.exit(exit).heat.store(i8::MIN, Relaxed);
        policy.note_interpreting(policy::ARRIVALS_PER_EXIT * u16::from(i8::MIN.unsigned_abs()));
        drop(policy);
        self.flush_if_due(thread);
        Next::Interpret
    }
}
