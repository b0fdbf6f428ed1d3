//! Memory from the C library that a program holds: direct buffers, and zlib's streams.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{budget, page_size};

/// A block of this size has a mapping of its own, which goes back to the kernel when it is freed.
const OWN_MAPPING_SIZE: i32 = 64 << 10;

static HELD_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Makes the C library thrifty. Called before a second thread starts.
pub fn configure() {
    // SAFETY: both only set a parameter. Each further arena would reserve up to 128 MiB.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, OWN_MAPPING_SIZE);
    }
}

pub fn held_bytes() -> u64 {
    HELD_BYTES.load(Relaxed) as u64
}

/// As `realloc`, but null also if the device has no memory to spare.
///
/// # Safety
/// `old` is null, or came from here and has not been freed. `size` is not zero.
pub unsafe fn reallocate(old: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller's promise.
    let old_size = unsafe { libc::malloc_usable_size(old) };
    let growth = size.saturating_sub(old_size) as u64;
    if !budget::has_address_space(growth) || !budget::claim(growth) {
        return null_mut();
    }
    // SAFETY: the caller's promise. Only bytes that have no value yet are written.
    unsafe {
        let new = libc::realloc(old, size);
        if !new.is_null() {
            HELD_BYTES.fetch_add(libc::malloc_usable_size(new).wrapping_sub(old_size), Relaxed);
            if budget::is_tight() {
                let pages = (old_size..size).step_by(page_size() as usize);
                pages.for_each(|offset| new.cast::<u8>().add(offset).write_volatile(0));
            }
        }
        new
    }
}

/// # Safety
/// `block` is null, or came from [`reallocate`] and is not used again.
pub unsafe fn free(block: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe {
        HELD_BYTES.fetch_sub(libc::malloc_usable_size(block), Relaxed);
        libc::free(block);
    }
}

/// Gives the kernel the pages that hold only freed blocks, the VM's own included.
pub fn trim() {
    // SAFETY: it touches no block that is in use.
    unsafe { libc::malloc_trim(0) };
}
