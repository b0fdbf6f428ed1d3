//! Finds the entries of a stored snapshot. Every side exit does so, so nothing is checked.

use std::marker::PhantomData;

use super::entry::StoredEntry;
use crate::ir::PlacedList;

/// The words that one mask picks from.
pub(super) const PICKS: usize = 30;
pub(super) const NEAREST_PICK: u32 = 1 << 2;
pub(super) const HAS_MORE: u32 = 1 << 1;
pub(super) const NEEDS_STAGING: u32 = 1;

/// A snapshot in the cache.
#[derive(Clone, Copy)]
pub struct EncodedSnapshot<'a> {
    first_mask: *const u32,
    words: PhantomData<&'a [u32]>,
}

impl<'a> EncodedSnapshot<'a> {
    /// # Safety
    /// `words` holds all that a writer wrote, and `at` is where it put a snapshot.
    #[inline(always)]
    pub(crate) unsafe fn new(words: &'a [u32], at: usize) -> Self {
        debug_assert!(at < words.len());
        Self { first_mask: words.as_ptr().wrapping_add(at), words: PhantomData }
    }

    /// Whether all its values must be read before any is written. That is so if it has virtual
    /// objects, or if one slot's value lies in the home of another that it changes.
    #[inline(always)]
    pub(crate) fn needs_staging(self) -> bool {
        // SAFETY: a snapshot has at least one mask.
        unsafe { *self.first_mask & NEEDS_STAGING != 0 }
    }

    /// In no order.
    #[inline(always)]
    pub(crate) fn entries(self) -> Entries<'a> {
        // SAFETY: a snapshot has at least one mask.
        unsafe { Entries::new(self.first_mask, self.first_mask) }
    }

    /// Fills the empty `state`, in order of slots.
    pub(crate) fn decode(self, state: &mut PlacedList) {
        state.extend(self.entries().map(StoredEntry::decode));
        state.sort_unstable_by_key(|placed| placed.slot);
    }
}

pub(crate) struct Entries<'a> {
    mask: *const u32,
    /// One past the nearest word that the mask picks from.
    window_end: *const u32,
    /// Those that are left, shifted so that the highest bit stands for the word after `entry`.
    picks: u32,
    entry: *const u32,
    words: PhantomData<&'a [u32]>,
}

impl Entries<'_> {
    /// # Safety
    /// `mask` is one of a snapshot's, and picks from the words before `window_end`.
    #[inline(always)]
    unsafe fn new(mask: *const u32, window_end: *const u32) -> Self {
        // SAFETY: the caller's promise.
        let picks = unsafe { *mask } & !(HAS_MORE | NEEDS_STAGING);
        Self {
            mask,
            window_end,
            picks,
            entry: window_end.wrapping_sub(PICKS + 1),
            words: PhantomData,
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = StoredEntry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<StoredEntry<'a>> {
        // SAFETY: the writer's masks follow each other, and pick only the first words of entries.
        unsafe {
            while self.picks == 0 {
                if *self.mask & HAS_MORE == 0 {
                    return None;
                }
                *self = Self::new(self.mask.add(1), self.window_end.sub(PICKS));
            }
            let step = self.picks.leading_zeros() + 1;
            (self.picks, self.entry) = (self.picks << step, self.entry.wrapping_add(step as usize));
            Some(StoredEntry::new(self.entry))
        }
    }
}
