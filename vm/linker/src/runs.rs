//! Stores tables that are mostly zeros, as *runs*: an address, a count, and that many words.

#![allow(unsafe_code)]

use std::ops::Range;

use fulmar_memory::pointer;

/// So many zeros take a little more of the file than a new run would, and less time.
const MAX_GAP: usize = 6;

/// Appends the runs of some words of memory.
///
/// # Safety
/// They can be read, and have no padding.
pub(crate) unsafe fn store(addresses: Range<u32>, runs: &mut Vec<u32>) {
    // SAFETY: the caller's promise.
    let words: &[u32] = unsafe {
        std::slice::from_raw_parts(pointer(addresses.start), addresses.len().div_ceil(4))
    };
    let used: Vec<_> = (0..words.len()).filter(|&at| words[at] != 0).collect();
    for run in used.chunk_by(|one, next| next - one <= MAX_GAP + 1) {
        let (first, last) = (run[0], run[run.len() - 1]);
        runs.extend([addresses.start + 4 * first as u32, (last + 1 - first) as u32]);
        runs.extend(&words[first..=last]);
    }
}

/// # Safety
/// [`store`] made the runs, of memory that is now zeroed, writable and unused.
pub(crate) unsafe fn restore(mut runs: &[u32]) {
    while let [address, count, rest @ ..] = runs {
        let words;
        (words, runs) = rest.split_at(*count as usize);
        // SAFETY: the caller's promise.
        unsafe { pointer::<u32>(*address).copy_from_nonoverlapping(words.as_ptr(), words.len()) };
    }
}
