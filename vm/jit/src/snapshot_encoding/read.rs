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
    pub(crate) fn for_each(self, mut visit: impl FnMut(StoredEntry<'a>)) {
        let (mut mask, mut window_end) = (self.first_mask, self.first_mask);
        // SAFETY: the writer's masks pick only the first words of its entries.
        unsafe {
            loop {
                let mut picks = *mask & !(HAS_MORE | NEEDS_STAGING);
                let mut entry = window_end.wrapping_sub(PICKS + 1);
                while picks != 0 {
                    let step = picks.leading_zeros() + 1;
                    (picks, entry) = (picks << step, entry.wrapping_add(step as usize));
                    visit(StoredEntry::new(entry));
                }
                if *mask & HAS_MORE == 0 {
                    return;
                }
                (mask, window_end) = (mask.add(1), window_end.sub(PICKS));
            }
        }
    }

    /// Fills the empty `state`, in order of slots.
    pub(crate) fn decode(self, state: &mut PlacedList) {
        self.for_each(|entry| state.push(entry.decode()).expect("it fitted when written"));
        state.sort_unstable_by_key(|placed| placed.slot);
    }
}
