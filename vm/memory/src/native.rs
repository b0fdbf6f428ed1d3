//! Memory from the C library that a program holds: direct buffers, and zlib's streams.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Budget, has_address_space, page_size};

/// A block of this size has a mapping of its own, which goes back to the kernel when it is freed.
const OWN_MAPPING_SIZE: i32 = 64 << 10;

/// Counts a program's blocks, and claims them from the budget.
pub struct Allocator {
    budget: &'static Budget,
    held_bytes: AtomicUsize,
}

/// Makes the C library thrifty. Called before a second thread starts.
pub fn configure() {
    // SAFETY: both only set a parameter. Each further arena would reserve up to 128 MiB.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, OWN_MAPPING_SIZE);
    }
}

impl Allocator {
    pub fn new(budget: &'static Budget) -> Self {
        Self { budget, held_bytes: AtomicUsize::new(0) }
    }

    pub fn held_bytes(&self) -> u64 {
        self.held_bytes.load(Relaxed) as u64
    }

    /// As `realloc`, but null also if the device has no memory to spare.
    ///
    /// # Safety
    /// `old` is null, or came from here and has not been freed. `size` is not zero.
    pub unsafe fn reallocate(&self, old: *mut c_void, size: usize) -> *mut c_void {
        // SAFETY: the caller's promise.
        let old_size = unsafe { libc::malloc_usable_size(old) };
        let growth = size.saturating_sub(old_size) as u64;
        if !has_address_space(growth) || !self.budget.claim(growth) {
            return null_mut();
        }
        // SAFETY: the caller's promise. Only bytes that have no value yet are written.
        unsafe {
            let new = libc::realloc(old, size);
            if !new.is_null() {
                self.held_bytes
                    .fetch_add(libc::malloc_usable_size(new).wrapping_sub(old_size), Relaxed);
                if self.budget.is_tight() {
                    let pages = (old_size..size).step_by(page_size() as usize);
                    pages.for_each(|offset| new.cast::<u8>().add(offset).write_volatile(0));
                }
            }
            new
        }
    }

    /// # Safety
    /// `block` is null, or came from [`reallocate`](Self::reallocate) and is not used again.
    pub unsafe fn free(&self, block: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe {
            self.held_bytes.fetch_sub(libc::malloc_usable_size(block), Relaxed);
            libc::free(block);
        }
    }
}

/// Gives the kernel the pages that hold only freed blocks, the VM's own included.
pub fn trim() {
    // SAFETY: it touches no block that is in use.
    unsafe { libc::malloc_trim(0) };
}
