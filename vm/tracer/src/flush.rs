//! Empties the cache: when it is full, or when the program breaks what compiled code assumed.
//!
//! A thread at a safepoint is never in a trace, but it may have frames that would return to one.
//! Those already hold their registers, so filling in their headers makes them the interpreter's.

use fulmar_interpreter::counters;
use fulmar_threads::{Mutator, Stopped};

use crate::addresses::method_at;
use crate::tracer::Tracer;

/// Makes every frame that waits in compiled code the interpreter's.
pub(crate) fn deoptimize_callers(world: &Stopped<'_>) {
    for frame in world.iter().flat_map(|thread| thread.frames(world.no_gc())) {
        // SAFETY: the walk has completed a frame's callers by the time that it yields that frame.
        unsafe { frame.set_return_address(0) };
    }
}

impl Tracer {
    pub(crate) fn flush(&self, thread: &mut Mutator<'_>, cause: &str) {
        thread.stop_the_world(|world| self.flush_stopped(world, cause));
    }

    /// Flushes a full cache, if the policy says that the time has come.
    pub(crate) fn flush_if_due(&self, thread: &mut Mutator<'_>) {
        let is_due = || self.policy.lock().wants_flush();
        if is_due() {
            // Another thread may have done so first.
            thread
                .stop_the_world(|world| is_due().then(|| self.flush_stopped(world, "it is full")));
        }
    }

    pub(crate) fn flush_stopped(&self, world: &mut Stopped<'_>, cause: &str) {
        deoptimize_callers(world);
        world.iter().for_each(counters::unwatch_all);
        let cache = self.cache.get_mut(world);
        self.reporter.flush(cache, cause);
        for address in cache.compiled_methods() {
            // SAFETY: the cache lists methods, and zero stands for no code.
            unsafe {
                let state = method_at(address).state;
                state.set_countdown(self.options.threshold);
                state.set_entry_from_frame(0);
                state.set_compiled_offset(0);
            }
        }
        cache.flush();
        self.assumptions.note_flush();
        self.policy.lock().note_flush();
    }
}
