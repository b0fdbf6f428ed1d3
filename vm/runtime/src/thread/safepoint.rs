//! Stops every thread where its frames and roots are in order.
//!
//! A running thread polls at method entries and backward branches. A thread that blocks says so
//! first, and is at a safepoint until it comes back. Each side writes its own flag before it
//! reads the other's, so neither takes a lock unless a stop is under way.

use std::sync::MutexGuard;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use super::{Thread, monitor};
use crate::heap;
use crate::memory::pointer;
use crate::sync::{Condvar, Mutex};

/// The addresses of the live threads. Whoever stops the world holds the lock until it resumes.
pub(super) static THREADS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static ARRIVED: Condvar = Condvar::new();
static RESUMED: Condvar = Condvar::new();
static WAKINGS: AtomicU32 = AtomicU32::new(0);

/// Changes whenever a thread that was blocked runs on.
pub fn waking_count() -> u32 {
    WAKINGS.load(SeqCst)
}

/// The threads, while none of them can end.
#[derive(Clone, Copy)]
pub struct Threads<'a>(pub(super) &'a [u32]);

impl<'a> Threads<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a Thread> + Clone {
        // SAFETY: a thread leaves the list, which we have borrowed, before it is unmapped.
        self.0.iter().map(|&address| unsafe { &*pointer(address) })
    }
}

/// Runs `work` while every thread is at a safepoint. `current` is the calling thread, unless that
/// runs no Java; the call is a safepoint for it, since another stop may come first.
///
/// `work` must not block, allocate objects or load classes. With one thread, this costs a lock.
pub fn stop_the_world<T>(current: Option<&Thread>, work: impl FnOnce(Threads<'_>) -> T) -> T {
    let mut threads = THREADS.lock();
    if IS_STOPPING.load(SeqCst) {
        threads = await_resumption(current, threads);
    }
    IS_STOPPING.store(true, SeqCst);
    let is_other = |thread: &&Thread| current.is_none_or(|current| !std::ptr::eq(*thread, current));
    for thread in Threads(&threads).iter().filter(is_other) {
        thread.stack_limit().store(0, SeqCst);
    }
    let threads = ARRIVED.wait_until(threads, |threads| {
        Threads(threads).iter().filter(is_other).all(|thread| thread.is_at_safepoint.load(SeqCst))
    });
    let outcome = work(Threads(&threads));
    IS_STOPPING.store(false, SeqCst);
    if HAS_SLEEPERS.swap(false, SeqCst) {
        RESUMED.notify_all();
    }
    outcome
}

/// Whether anyone waits for `RESUMED`. It saves a system call for each stop.
static HAS_SLEEPERS: AtomicBool = AtomicBool::new(false);

fn await_resumption(
    current: Option<&Thread>,
    threads: MutexGuard<'static, Vec<u32>>,
) -> MutexGuard<'static, Vec<u32>> {
    let set_at_safepoint = |value| {
        if let Some(thread) = current {
            thread.is_paused.set(value);
            thread.is_at_safepoint.store(value, SeqCst);
        }
    };
    set_at_safepoint(true);
    ARRIVED.notify_one();
    let threads = RESUMED.wait_until(threads, |_| {
        HAS_SLEEPERS.store(true, SeqCst);
        !IS_STOPPING.load(SeqCst)
    });
    set_at_safepoint(false);
    threads
}

impl Thread {
    /// Answers a `stack_limit` of zero. Objects may move.
    #[inline]
    pub fn poll(&self) {
        if self.stack_limit().load(std::sync::atomic::Ordering::Relaxed) == 0 {
            self.answer_request();
        }
    }

    #[cold]
    fn answer_request(&self) {
        if !heap::stress(self) {
            self.stack_limit().store(self.stacks.java_end(), SeqCst);
        }
        monitor::deflate_if_crowded(self);
        self.yield_to_stop();
    }

    /// Runs `wait` at a safepoint. Objects may move meanwhile, so it cannot capture any: neither
    /// they nor their handles are `Send`.
    pub fn blocking<T>(&self, wait: impl FnOnce() -> T + Send) -> T {
        self.enter_safepoint();
        let outcome = wait();
        self.leave_safepoint();
        outcome
    }

    /// Whether a stopped thread would be running, rather than blocked, were it not stopped.
    pub fn was_running(&self) -> bool {
        self.is_paused.get()
    }

    #[inline(never)]
    fn enter_safepoint(&self) {
        self.is_at_safepoint.store(true, SeqCst);
        if IS_STOPPING.load(SeqCst) {
            let _threads = THREADS.lock();
            ARRIVED.notify_one();
        }
    }

    #[inline(never)]
    pub(super) fn leave_safepoint(&self) {
        self.is_at_safepoint.store(false, SeqCst);
        WAKINGS.fetch_add(1, SeqCst);
        self.yield_to_stop();
    }

    fn yield_to_stop(&self) {
        if IS_STOPPING.load(SeqCst) {
            drop(await_resumption(Some(self), THREADS.lock()));
        }
    }
}

/// Wakes whoever is stopping the world, after a thread has left the list.
pub(super) fn announce_departure() {
    if IS_STOPPING.load(SeqCst) {
        ARRIVED.notify_one();
    }
}
