//! Stores the snapshots of one trace.

use heapless::Vec;

use super::entry::Entry;
use super::read::LENGTH_BITS;
use crate::ir::{Backing, MAX_LIVE, Placed};

/// One more exit, in the byte that starts an entry or an advance.
const EXIT: u8 = 1 << LENGTH_BITS;
const MAX_EXITS: u16 = (u8::MAX / EXIT) as u16;

pub(crate) struct SnapshotWriter {
    stream: Stream,
    /// The next snapshot and the one before it, which take turns.
    listings: [Listing; 2],
    written: usize,
}

struct Listing {
    entries: Vec<Entry, MAX_LIVE>,
    /// Where each of them starts in the stream.
    positions: [u16; MAX_LIVE],
}

struct Stream {
    literals: Vec<u32, { u8::MAX as usize }>,
    bytes: Vec<u8, { 24 * 1024 }>,
    /// The exits that have been written since the last advance.
    behind: u16,
    overflowed: bool,
}

impl SnapshotWriter {
    pub const fn new() -> Self {
        Self {
            stream: Stream {
                literals: Vec::new(),
                bytes: Vec::new(),
                behind: 0,
                overflowed: false,
            },
            listings: [const { Listing { entries: Vec::new(), positions: [0; MAX_LIVE] } }; 2],
            written: 0,
        }
    }

    pub fn clear(&mut self) {
        self.stream.literals.clear();
        self.stream.bytes.clear();
        (self.stream.behind, self.stream.overflowed, self.written) = (0, false, 0);
        self.listings.iter_mut().for_each(|listing| listing.entries.clear());
    }

    /// Adds to the snapshot of the next exit. Slots come in order.
    #[inline(always)]
    pub fn add(&mut self, placed: &Placed) {
        let entry = Entry::new(placed, |words| self.stream.literal(words));
        if self.listings[self.written % 2].entries.push(entry).is_err() {
            self.stream.overflowed = true;
        }
    }

    /// Completes that snapshot. Says whether it needs *staging*: all its values must be read before any
    /// is written.
    pub fn write(&mut self) -> bool {
        let [even, odd] = &mut self.listings;
        let (next, previous) =
            if self.written.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (mut at, mut may_need_staging) = (0, false);
        for (&entry, position) in next.entries.iter().zip(&mut next.positions) {
            while previous
                .entries
                .get(at)
                .is_some_and(|&it| it != entry && it.slot() < entry.slot())
            {
                at += 1;
            }
            if previous.entries.get(at) == Some(&entry)
                && self.stream.prolong(previous.positions[at])
            {
                *position = previous.positions[at];
                at += 1;
            } else {
                *position = self.stream.add(entry);
            }
            may_need_staging |= entry.is_object() | entry.is_copy();
        }
        previous.entries.clear();
        self.stream.behind += 1;
        self.written += 1;
        may_need_staging && needs_staging(&next.entries)
    }

    /// Says whether everything has fitted.
    pub fn finish(&mut self) -> bool {
        self.stream.catch_up();
        !self.stream.overflowed
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        1 + size_of_val(&*self.stream.literals) + self.stream.bytes.len()
    }

    pub fn append_to(&self, records: &mut std::vec::Vec<u8>) {
        records.push(self.stream.literals.len() as u8);
        records.extend_from_slice(bytemuck::cast_slice(&self.stream.literals));
        records.extend_from_slice(&self.stream.bytes);
    }
}

impl Stream {
    /// Has the entry at `position` last for one more exit, if it can count so far.
    #[inline]
    fn prolong(&mut self, position: u16) -> bool {
        let Some(first) = self.bytes.get_mut(usize::from(position)) else { return false };
        first.checked_add(EXIT).map(|longer| *first = longer).is_some()
    }

    /// Gives its position.
    #[inline(never)]
    fn add(&mut self, entry: Entry) -> u16 {
        self.catch_up();
        let position = self.bytes.len() as u16;
        let body = u64::from(entry.low) | u64::from(entry.high) << 32;
        let length = (body | 1 << 8).ilog2() as usize / 8;
        self.overflowed |= self.bytes.push(length as u8).is_err()
            || self.bytes.extend_from_slice(&body.to_le_bytes()).is_err();
        self.bytes.truncate(usize::from(position) + 2 + length);
        position
    }

    #[inline]
    fn catch_up(&mut self) {
        while self.behind > 0 {
            let exits = self.behind.min(MAX_EXITS);
            self.overflowed |= self.bytes.push(exits as u8 * EXIT).is_err();
            self.behind -= exits;
        }
    }

    #[inline(never)]
    fn literal(&mut self, words: &[u32]) -> u32 {
        let found = match *words {
            [word] => self.literals.iter().position(|&it| it == word),
            _ => self.literals.windows(words.len()).position(|it| it == words),
        };
        found.unwrap_or_else(|| {
            let number = self.literals.len();
            self.overflowed |= self.literals.extend_from_slice(words).is_err();
            number
        }) as u32
    }
}

/// That is so if it has virtual objects, or if one slot's value lies in the home of another that it changes.
fn needs_staging(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| match entry.backing() {
        Backing::Home(home) if entry.is_copy() && entry.slot().is_on_stack() => {
            let first = entries.partition_point(|other| other.slot().0 + 1 < home.0);
            let end = home.plus(entry.ty().words());
            entries[first..].iter().take_while(|other| other.slot() < end).any(|other| {
                let is_changed = other.is_copy() || !other.is_only_in_frame();
                is_changed && other.slot().plus(other.ty().words()) > home
            })
        }
        _ => entry.is_object(),
    })
}
