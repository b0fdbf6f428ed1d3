//! Empties the cache: when it is full, or when the program breaks what compiled code assumed.
//!
//! A thread at a safepoint is never in a trace, but it may have frames that would return to one.
//! Those already hold their registers, so filling in their headers makes them the interpreter's.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use super::{JIT, Jit, method_at};
use crate::memory::address_of;
use crate::thread::safepoint::Threads;
use crate::thread::{Thread, stop_the_world};

/// Called once for a method that is overridden or a constant that changes: after its flag is set,
/// and before anything can see the difference. It may stop the world, but not load classes.
pub fn assumption_broken<Member>(thread: &Thread, member: &'static Member, cause: impl Display) {
    if let Some(jit) = JIT.get() {
        let was_assumed = jit.shared.lock().assumptions.contains(&address_of(member));
        if was_assumed {
            jit.flush(thread, &cause.to_string());
        }
    }
}

impl Jit {
    pub(super) fn flush(&self, thread: &Thread, cause: &str) {
        stop_the_world(Some(thread), |threads| self.flush_stopped(threads, cause));
    }

    pub(super) fn flush_stopped(&self, threads: Threads<'_>, cause: &str) {
        // The walk reads a frame's return address as it yields that frame.
        for frame in threads.iter().flat_map(Thread::frames) {
            frame.set_return_address(0);
        }
        let mut shared = self.shared.lock();
        log::info!(target: "jit", "flush of {} bytes: {cause}", shared.cache.used_bytes());
        for method in shared.cache.compiled_methods().map(method_at) {
            method.is_open.store(false, Relaxed);
            method.compiled_entry.store(self.gateway.uncompiled_entry(), Relaxed);
        }
        shared.cache.flush();
        super::report::restart_perf_map(self);
        shared.assumptions.clear();
        shared.traces.clear();
        shared.policy.note_flush();
        shared.epoch += 1;
    }
}
