//! State that changes only while the world is stopped, and so is read without a lock.

use std::cell::UnsafeCell;

use fulmar_object::NoGc;

use crate::safepoint::Stopped;

/// A reader-writer lock for which a thread is a reader whenever it is not at a safepoint.
///
/// What was read cannot be kept across a safepoint, where another thread may change it:
///
/// ```compile_fail,E0502
/// # use fulmar_threads::{Mutator, WorldCell};
/// fn stale(mutator: &mut Mutator<'_>, cell: &WorldCell<Vec<u32>>) -> u32 {
///     let first = &cell.get(mutator.no_gc())[0];
///     mutator.poll();
///     *first
/// }
/// ```
pub struct WorldCell<T>(UnsafeCell<T>);

// SAFETY: as for `RwLock`.
unsafe impl<T: Send + Sync> Sync for WorldCell<T> {}

impl<T> WorldCell<T> {
    /// # Safety
    /// Only the threads of one VM use it.
    pub const unsafe fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, _: NoGc<'a>) -> &'a T {
        // SAFETY: the token is borrowed from a running thread, which no stop overtakes, or from the
        // stopped world, which `get_mut` would need to itself.
        unsafe { &*self.0.get() }
    }

    pub fn get_mut<'a>(&'a self, _: &'a mut Stopped<'_>) -> &'a mut T {
        // SAFETY: every thread has given up its token, and so has the world.
        unsafe { &mut *self.0.get() }
    }
}
