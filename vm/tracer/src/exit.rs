//! Takes a side exit to the interpreter, and decides whether a trace grows there.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_jit::{Departure, ExitId, ExitRef, Reason};
use fulmar_memory::sync::publication_fence;
use fulmar_threads::{Mutator, Thread};

use crate::next::{Next, Start};
use crate::policy::{self, Verdict};
use crate::recording::Position;
use crate::saved::frame_at;
use crate::tracer::Tracer;

/// What the heap must have room for after an exit that lacked it: all that an exit can rebuild.
pub(crate) const REBUILT_BYTES: u32 = 2048;

/// An exit needs more than counting: it is hot, or it is stored and its trace may be waiting.
struct Attention {
    is_hot: bool,
}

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
        // SAFETY: the caller's promise.
        let exit = unsafe { self.cache(thread.no_gc()).exit_for(departure) };
        let mut is_short_of_memory = false;
        if exit.reason == Reason::Allocation {
            if thread.try_refill_buffer() {
                return Next::Run { frame: outermost, address: exit.retry_address() };
            }
            is_short_of_memory = true;
        }
        // SAFETY: the caller's promise.
        unsafe { self.restore(thread, exit, outermost, &mut is_short_of_memory) };
        let next = match self.count(thread, exit) {
            Ok(next) => next,
            Err(attention) => self.attend(thread, exit.id(), attention),
        };
        if is_short_of_memory {
            self.make_room(thread);
        }
        next
    }

    #[cold]
    fn make_room(&self, thread: &mut Mutator<'_>) {
        if !thread.refill_buffer(REBUILT_BYTES) {
            // Only the interpreter can run out of memory at the right instruction.
            self.flush(thread, "the heap is full");
        }
    }

    /// Gives the interpreter the state of an exit. Notes if the objects that compiled code had put off
    /// making did not fit in the thread's buffer.
    ///
    /// # Safety
    /// The thread has just left by this exit, in the frame at `outermost`.
    #[inline(always)]
    pub(crate) unsafe fn restore(
        &self,
        thread: &Thread,
        exit: ExitRef<'_>,
        outermost: u32,
        is_short_of_memory: &mut bool,
    ) {
        let allocate = |size| {
            *is_short_of_memory |= size > thread.buffer().room();
            thread.threads.heap.take_headroom(thread.buffer(), size)
        };
        // SAFETY: the caller's promise, and the frames are whole once restored. Only the thread itself
        // uses its saved registers.
        unsafe {
            let saved = &mut (*thread.state()).compiled;
            let frame = frame_at(exit.restore(saved, outermost, thread.result_address(), allocate));
            let outermost = frame_at(outermost);
            if outermost.return_address() == self.gateway.interpreter_return() {
                outermost.set_return_address(0);
            }
            publication_fence();
            thread.set_frame(frame.address());
            if exit.reason == Reason::Return {
                frame.advance(Position::of(frame).pc.opcode().units());
            }
        }
    }

    /// Counts `exit`, whose state the thread now has, and decides what comes of it.
    pub(crate) fn follow(&self, thread: &mut Mutator<'_>, exit: ExitId) -> Next {
        let next = self.count(thread, self.cache(thread.no_gc()).exit_ref(exit));
        next.unwrap_or_else(|attention| self.attend(thread, exit, attention))
    }

    #[inline(always)]
    fn count(&self, thread: &Mutator<'_>, exit: ExitRef<'_>) -> Result<Next, Attention> {
        self.reporter.exit(exit.reason);
        if matches!(exit.reason, Reason::Head | Reason::Poll)
            && self.cache(thread.no_gc()).compiled_head(exit.pc).is_some()
        {
            return Ok(Next::Head);
        }
        let Some(needed) =
            self.exit_thresholds[usize::from(exit.is_stored())][exit.reason as usize]
        else {
            return Ok(if exit.reason == Reason::Interpret {
                Next::Throw
            } else {
                Next::Interpret
            });
        };
        // Threads may lose each other's counts, and the count may wrap. Either only delays the trace.
        let heat = exit.heat().load(Relaxed).wrapping_add(1);
        exit.heat().store(heat, Relaxed);
        let is_hot = heat >= needed;
        if is_hot || exit.is_stored() { Err(Attention { is_hot }) } else { Ok(Next::Interpret) }
    }

    #[inline(never)]
    fn attend(&self, thread: &mut Mutator<'_>, exit: ExitId, attention: Attention) -> Next {
        if let Some((gates, trace)) = self.gates.as_ref().zip(exit.stored_trace())
            && gates.is_waiting(trace)
            && self.open_gate(thread, gates, trace)
        {
            return Next::Interpret;
        }
        if attention.is_hot { self.at_hot_exit(thread, exit) } else { Next::Interpret }
    }

    #[cold]
    fn at_hot_exit(&self, thread: &mut Mutator<'_>, exit: ExitId) -> Next {
        let cache = self.cache(thread.no_gc());
        let pc = Position::of(thread.frame()).pc.address();
        let verdict =
            self.policy.lock().exit_is_hot(exit.number(), pc, cache.exit_ref(exit).reason);
        match verdict {
            Verdict::Record => return Next::Record(Start::Exit { exit, epoch: cache.epoch() }),
            Verdict::Interpret => {}
            Verdict::Pause(arrivals) => self.pause(thread, arrivals),
        }
        let heat = cache.exit_ref(exit).heat();
        heat.store(heat.load(Relaxed).saturating_sub_unsigned(policy::RECOUNT), Relaxed);
        self.flush_if_due(thread);
        Next::Interpret
    }
}
