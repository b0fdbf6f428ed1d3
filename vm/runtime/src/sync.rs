//! Locks without poisoning, since a panic ends the process, and the fence that `std` lacks.

use std::sync::{self, MutexGuard, PoisonError};
use std::time::Instant;

#[derive(Default)]
pub struct Mutex<T>(sync::Mutex<T>);

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(sync::Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        self.0.try_lock().ok()
    }
}

#[derive(Default)]
pub struct Condvar(sync::Condvar);

impl Condvar {
    pub const fn new() -> Self {
        Self(sync::Condvar::new())
    }

    pub fn wait_until<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        mut done: impl FnMut(&mut T) -> bool,
    ) -> MutexGuard<'a, T> {
        self.0.wait_while(guard, |state| !done(state)).unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`wait_until`](Self::wait_until), but gives up at the deadline, if there is one.
    pub fn wait_until_or<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        deadline: Option<Instant>,
        mut done: impl FnMut(&mut T) -> bool,
    ) -> MutexGuard<'a, T> {
        let Some(deadline) = deadline else { return self.wait_until(guard, done) };
        let left = deadline.saturating_duration_since(Instant::now());
        let waited = self.0.wait_timeout_while(guard, left, |state| !done(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn notify_one(&self) {
        self.0.notify_one();
    }

    pub fn notify_all(&self) {
        self.0.notify_all();
    }
}

/// Orders earlier stores before later ones, so that a thread which comes upon an object through a
/// data race still sees its header and its final fields.
#[inline(always)]
pub fn publication_fence() {
    #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
    // SAFETY: a barrier changes no register and no memory.
    unsafe {
        std::arch::asm!("dmb ishst", options(nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
    sync::atomic::fence(sync::atomic::Ordering::Release);
}
