//! Stores the snapshots of one trace.

use heapless::Vec;

use super::entry;
use super::read::{HAS_MORE, NEAREST_PICK, NEEDS_STAGING, PICKS};
use crate::ir::{Backing, Location, MAX_LIVE, Placed, PlacedList, Slot};

/// An old entry is repeated rather than reached by one more mask. The two costs balance at about one
/// mask for this many entries.
const ENTRIES_PER_MASK: usize = 9;
/// What a snapshot is expected to add before its masks.
const NEW_WORDS: usize = 6;

pub(crate) struct SnapshotWriter {
    words: Vec<u32, { 8 * 1024 }>,
    pub overflowed: bool,
    previous: PlacedList,
    /// Where each entry of the previous snapshot is.
    positions: Vec<u16, MAX_LIVE>,
    previous_at: Option<u16>,
}

impl SnapshotWriter {
    pub const fn new() -> Self {
        Self {
            words: Vec::new(),
            overflowed: false,
            previous: Vec::new(),
            positions: Vec::new(),
            previous_at: None,
        }
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.overflowed = false;
        self.previous.clear();
        self.previous_at = None;
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Adds `state`, whose slots are in order, and says where it is.
    pub fn write(&mut self, state: &[Placed]) -> u16 {
        if let Some(at) = self.previous_at.filter(|_| self.previous == state) {
            return at;
        }
        self.positions = self.share_or_add(state);
        self.previous.clear();
        self.previous.extend(state.iter().copied());
        let at = self.words.len() as u16;
        if !self.overflowed {
            self.add_masks(needs_staging(state));
        }
        *self.previous_at.insert(at)
    }

    /// Gives the position of each entry.
    fn share_or_add(&mut self, state: &[Placed]) -> Vec<u16, MAX_LIVE> {
        let reach = PICKS * (1 + state.len() / ENTRIES_PER_MASK) - NEW_WORDS;
        let oldest = self.words.len().saturating_sub(reach) as u16;
        let mut earlier = self.previous.iter().zip(&self.positions).peekable();
        let position = |placed: &Placed| {
            while earlier.next_if(|(other, _)| other.slot < placed.slot).is_some() {}
            match earlier.peek() {
                Some(&(other, &position)) if position >= oldest && other == placed => position,
                _ => {
                    let position = self.words.len() as u16;
                    entry::encode(placed, |word| self.overflowed |= self.words.push(word).is_err());
                    position
                }
            }
        };
        state.iter().map(position).collect()
    }

    fn add_masks(&mut self, needs_staging: bool) {
        let at = self.words.len();
        self.overflowed |= self.words.push(if needs_staging { NEEDS_STAGING } else { 0 }).is_err();
        for &position in &self.positions {
            let distance = at - 1 - usize::from(position);
            let mask = at + distance / PICKS;
            while self.words.len() <= mask {
                let last = self.words.len() - 1;
                self.words[last] |= HAS_MORE;
                if self.words.push(0).is_err() {
                    self.overflowed = true;
                    return;
                }
            }
            self.words[mask] |= NEAREST_PICK << (distance % PICKS);
        }
    }
}

fn needs_staging(state: &[Placed]) -> bool {
    let source = |placed: &Placed| placed.residence.locations().next();
    let is_changed = |placed: &Placed| source(placed) != Some(Location::Home(placed.slot));
    let is_overwritten = |home: Slot, words: u16| {
        let first = state.partition_point(|other| other.slot.0 + 1 < home.0);
        let mut near = state[first..].iter().take_while(|other| other.slot < home.plus(words));
        near.any(|other| other.slot.plus(other.ty.words()) > home && is_changed(other))
    };
    state.iter().any(|placed| match (placed.residence.backing, source(placed)) {
        (Backing::Object(_), _) => true,
        (_, Some(Location::Home(home))) if home != placed.slot && placed.slot.is_on_stack() => {
            is_overwritten(home, placed.ty.words())
        }
        _ => false,
    })
}
