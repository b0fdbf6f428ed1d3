//! Makes new code visible to every core's instruction fetch.

use std::ops::Range;

/// The smallest cache line that the architecture allows.
///
/// The C library's routine asks the current core for its line size, once. Where big and little
/// cores differ, and the kernel is too old to hide that, it then skips lines on the little ones.
#[cfg(any(target_arch = "aarch64", test))]
const SMALLEST_LINE: usize = 16;

/// An address in each line of `code`, whatever the size of a line.
#[cfg(any(target_arch = "aarch64", test))]
fn lines(code: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    (code.start - code.start % SMALLEST_LINE..code.end).step_by(SMALLEST_LINE)
}

/// # Safety
/// `code` must be mapped.
#[cfg(target_arch = "aarch64")]
pub(super) unsafe fn publish(code: Range<usize>) {
    use std::arch::asm;
    // SAFETY: these change no contents, and the addresses are mapped.
    unsafe {
        lines(&code).for_each(|line| asm!("dc cvau, {}", in(reg) line));
        asm!("dsb ish");
        lines(&code).for_each(|line| asm!("ic ivau, {}", in(reg) line));
        asm!("dsb ish", "isb");
    }
}

/// On ARMv7 only the kernel may do this, and it knows its cores.
///
/// # Safety
/// `code` must be mapped.
#[cfg(not(target_arch = "aarch64"))]
pub(super) unsafe fn publish(code: Range<usize>) {
    unsafe extern "C" {
        fn __clear_cache(start: usize, end: usize);
    }
    // SAFETY: it changes no contents, and the addresses are mapped.
    unsafe { __clear_cache(code.start, code.end) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_reached_whatever_its_size() {
        for line_size in (4..12).map(|power| 1 << power) {
            for (start, length) in [(4096, 4), (4100, 2), (4124, 8), (4158, 4), (8190, 1000)] {
                let code = start..start + length;
                let mut reached: Vec<_> = lines(&code).map(|at| at / line_size).collect();
                reached.dedup();
                let written: Vec<_> = (start / line_size..=(code.end - 1) / line_size).collect();
                assert_eq!(reached, written, "{code:?} in lines of {line_size}");
            }
        }
    }
}
