//! Finds the entries of a stored snapshot. Every side exit does so, so nothing is checked.

use std::marker::PhantomData;

use super::entry::{Entry, StoredEntry};
use crate::ir::PlacedList;

/// In the byte that starts an entry: one less than the bytes of its body.
pub(super) const LENGTH_BITS: u32 = 3;

/// A snapshot in the cache.
#[derive(Clone, Copy)]
pub struct EncodedSnapshot<'a> {
    snapshots: *const u8,
    exit: u16,
    records: PhantomData<&'a [u8]>,
}

impl<'a> EncodedSnapshot<'a> {
    /// # Safety
    /// All that a writer made of a trace's snapshots is at `snapshots`, and `exit` is the number of one.
    #[inline(always)]
    pub(crate) unsafe fn new(snapshots: *const u8, exit: u16) -> Self {
        Self { snapshots, exit, records: PhantomData }
    }

    /// In no order.
    #[inline(always)]
    pub(crate) fn entries(self) -> Entries<'a> {
        // SAFETY: the literals follow their count, and the entries follow them.
        unsafe {
            let literals = self.snapshots.add(1).cast::<u32>();
            let next = literals.add((*self.snapshots).into()).cast();
            Entries { literals, next, distance: self.exit.into(), records: PhantomData }
        }
    }

    /// Fills the empty `state`, in order of slots.
    pub(crate) fn decode(self, state: &mut PlacedList) {
        for entry in self.entries() {
            let before = state.iter().rposition(|placed| placed.slot < entry.slot());
            let inserted = state.insert(before.map_or(0, |at| at + 1), entry.decode());
            inserted.expect("it fitted when written");
        }
    }
}

pub(crate) struct Entries<'a> {
    literals: *const u32,
    next: *const u8,
    /// From the current exit to the one that is wanted.
    distance: usize,
    records: PhantomData<&'a [u8]>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = StoredEntry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<StoredEntry<'a>> {
        // SAFETY: the last advance leads past every exit. At least two bytes lie before any body, so the
        // word that ends with it can be read.
        unsafe {
            loop {
                let (first, body) = (usize::from(*self.next), self.next.add(1));
                let (exits, length) = (first >> LENGTH_BITS, first % (1 << LENGTH_BITS));
                if length == 0 {
                    (self.distance, self.next) = (self.distance.checked_sub(exits)?, body);
                    continue;
                }
                self.next = body.add(length + 1);
                if exits >= self.distance {
                    let last = self.next.sub(4).cast::<u32>().read_unaligned();
                    let (low, high) = match length {
                        ..4 => (last >> (8 * (3 - length)), 0),
                        _ => (body.cast::<u32>().read_unaligned(), last >> (8 * (7 - length))),
                    };
                    return Some(StoredEntry::new(Entry { low, high }, self.literals));
                }
            }
        }
    }
}
