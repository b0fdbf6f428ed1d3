//! Finds what stored code writes, which it does not report: its pages are made read-only, and each is
//! copied when the first store to it faults.

use std::ops::Range;

use fulmar_memory::{fatal, page_size, pointer, protect};

#[derive(Default)]
pub(super) struct PageWatch {
    watched: Vec<Range<u32>>,
    copies: Copies,
}

/// The address of each page that has been written, and what it held before.
#[derive(Default)]
pub(crate) struct Copies(Vec<(u32, Box<[u32]>)>);

impl Copies {
    /// `None` if nothing was written to its page.
    pub fn old_word(&self, address: usize) -> Option<u32> {
        self.0
            .iter()
            .find_map(|(page, words)| words.get(address.checked_sub(*page as usize)? / 4).copied())
    }

    /// The address and the old value of each word that has changed since.
    pub(super) fn changes(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().flat_map(|&(page, ref old)| {
            // SAFETY: the heap and the statics stay mapped.
            let words = (page as usize..).step_by(4).zip(old.iter().zip(unsafe { words_of(page) }));
            words.filter(|(_, (old, new))| old != new).map(|(at, (&old, _))| (at, old))
        })
    }
}

impl PageWatch {
    /// # Safety
    /// The pages that the ranges touch are writable, and until the watch ends, only code whose faults
    /// are [noted](Self::note_fault) writes to them.
    pub unsafe fn begin(&mut self, ranges: impl IntoIterator<Item = Range<u32>>) {
        let pages = |it: Range<u32>| {
            it.start - it.start % page_size()..it.end.next_multiple_of(page_size())
        };
        self.watched.extend(ranges.into_iter().filter(|it| !it.is_empty()).map(pages));
        // SAFETY: the caller's promise.
        self.watched.iter().for_each(|pages| unsafe { set_writable(pages.clone(), false) });
    }

    pub fn covers(&self, address: u32) -> bool {
        self.watched.iter().any(|pages| pages.contains(&address))
    }

    /// Says whether the store that faulted at `address` can now be tried again.
    pub fn note_fault(&mut self, address: u32) -> bool {
        let is_watched = self.covers(address);
        if is_watched {
            let page = address - address % page_size();
            // SAFETY: it is one of the watched pages, which were writable.
            unsafe {
                self.copies.0.push((page, words_of(page).into()));
                set_writable(page..page + page_size(), true);
            }
        }
        is_watched
    }

    pub fn end(&mut self) -> Copies {
        // SAFETY: they were so before.
        self.watched.drain(..).for_each(|pages| unsafe { set_writable(pages, true) });
        std::mem::take(&mut self.copies)
    }
}

/// # Safety
/// The page is mapped, and does not change while the result is in use.
unsafe fn words_of<'a>(page: u32) -> &'a [u32] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(pointer(page), page_size() as usize / 4) }
}

/// # Safety
/// As for [`protect`].
unsafe fn set_writable(pages: Range<u32>, is_writable: bool) {
    // SAFETY: the caller's promise.
    if let Err(error) = unsafe { protect(pages, is_writable) } {
        fatal(format_args!("-Xjitverify cannot watch stored code: {error}"));
    }
}
