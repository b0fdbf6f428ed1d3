//! Empties the cache: when it is full, or when the program breaks what compiled code assumed.
//!
//! A thread at a safepoint is never in a trace, but it may have frames that would return to one.
//! Those already hold their registers, so filling in their headers makes them the interpreter's.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_threads::{Mutator, Stopped};

use crate::addresses::method_at;
use crate::tracer::Tracer;

impl Tracer {
    pub(crate) fn flush(&self, thread: &mut Mutator<'_>, cause: &str) {
        thread.stop_the_world(|world| self.flush_stopped(world, cause));
    }

    pub(crate) fn flush_stopped(&self, world: &Stopped<'_>, cause: &str) {
        for frame in world.iter().flat_map(|thread| thread.frames(world.no_gc())) {
            // SAFETY: the walk has completed a frame's callers by the time that it yields that frame.
            unsafe { frame.set_return_address(0) };
        }
        let mut shared = self.shared.lock();
        log::info!(target: "jit", "flush of {} bytes: {cause}", shared.cache.used_bytes());
        for address in shared.cache.compiled_methods() {
            // SAFETY: the cache lists methods, and zero stands for no code.
            unsafe {
                let state = method_at(address).state;
                state.is_open.store(false, Relaxed);
                state.set_compiled_offset(0);
            }
        }
        shared.cache.flush();
        self.restart_perf_map(&mut shared);
        shared.assumptions.clear();
        shared.traces.clear();
        shared.policy.note_flush();
        shared.epoch += 1;
    }
}
