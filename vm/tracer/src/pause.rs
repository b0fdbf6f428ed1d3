//! Keeps a thread out of compiled code for a while, when the policy finds that exits cost too much.

use fulmar_interpreter::counters;
use fulmar_runtime::upcalls::Jit;
use fulmar_threads::Mutator;

use crate::tracer::Tracer;

/// The frames that a pause reaches. If the thread returns further, it has done enough work.
const PAUSED_FRAMES: usize = 16;

impl Tracer {
    /// Closes every loop, and the methods that the thread is in. Compiled callers would call those
    /// regardless, so their frames become the interpreter's.
    pub(crate) fn pause(&self, thread: &Mutator<'_>, arrivals: u16) {
        counters::unwatch_all(thread);
        counters::schedule_sample(thread, arrivals);
        for frame in thread.frames(thread.no_gc()).take(PAUSED_FRAMES) {
            frame.method().inspect(|method| method.state.set_countdown(arrivals));
            if self.returns_to_compiled(frame) {
                // SAFETY: the walk has completed a frame's callers by the time that it yields that frame.
                unsafe { frame.set_return_address(0) };
            }
        }
    }
}
