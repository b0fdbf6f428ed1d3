//! Finds the entries of a stored snapshot.

use super::entry::StoredEntry;
use crate::ir::PlacedList;

/// The words that one mask picks from.
pub(super) const MASK_BITS: usize = 30;
pub(super) const HAS_MORE: u32 = 1 << 30;
pub(super) const NEEDS_STAGING: u32 = 1 << 31;

/// A snapshot in the cache.
#[derive(Clone, Copy)]
pub struct EncodedSnapshot<'a> {
    words: &'a [u32],
    /// The position of its first mask.
    at: usize,
}

impl<'a> EncodedSnapshot<'a> {
    #[inline(always)]
    pub(crate) fn new(words: &'a [u32], at: usize) -> Self {
        Self { words, at }
    }

    /// Whether all its values must be read before any is written. That is so if it has virtual
    /// objects, or if one slot's value lies in the home of another that it changes.
    #[inline(always)]
    pub(crate) fn needs_staging(self) -> bool {
        self.words[self.at] & NEEDS_STAGING != 0
    }

    /// In no order.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(StoredEntry<'a>)) {
        let (mut at, mut nearest) = (self.at, self.at.wrapping_sub(1));
        loop {
            let mask = self.words[at];
            let mut picks = mask % HAS_MORE;
            while picks != 0 {
                let distance = picks.ilog2();
                picks ^= 1 << distance;
                visit(StoredEntry::new(self.words, nearest - distance as usize));
            }
            if mask & HAS_MORE == 0 {
                return;
            }
            (at, nearest) = (at + 1, nearest - MASK_BITS);
        }
    }

    /// Fills the empty `state`, in order of slots.
    pub(crate) fn decode(self, state: &mut PlacedList) {
        self.for_each(|entry| state.push(entry.decode()).expect("it fitted when written"));
        state.sort_unstable_by_key(|placed| placed.slot);
    }
}
