//! The stored form of snapshots.
//!
//! Uncompressed, they would outweigh the code. Neighbouring exits differ in a slot or two, so most
//! snapshots list only their changes from the one before. In 16-bit words:
//!
//! ```text
//! snapshot = count, base or NO_BASE, change...
//! change   = slot, (class:1 non_null:1 register:7 type:2 kind:4), payload..., class...
//! ```

use crate::ir::*;
use heapless::Vec;

const NO_BASE: u16 = u16::MAX;
/// Bounds the work of reading one.
const MAX_CHAIN: u8 = 8;

mod kind {
    pub const REMOVED: u16 = 0;
    pub const UNBACKED: u16 = 1;
    pub const OWN_HOME: u16 = 2;
    pub const HOME: u16 = 3;
    pub const SPILL: u16 = 4;
    pub const OBJECT: u16 = 5;
    /// Followed by one, two or four words, which are sign-extended.
    pub const CONSTANT: u16 = 8;
}

pub(crate) struct Output {
    pub words: Vec<u16, { 16 * 1024 }>,
    pub overflowed: bool,
}

pub(crate) struct SnapshotWriter {
    pub output: Output,
    previous: PlacedList,
    previous_at: u16,
    chain: u8,
}

impl SnapshotWriter {
    pub const fn new() -> Self {
        Self {
            output: Output { words: Vec::new(), overflowed: false },
            previous: Vec::new(),
            previous_at: 0,
            chain: 0,
        }
    }

    pub fn clear(&mut self) {
        self.output.words.clear();
        self.output.overflowed = false;
        self.chain = 0;
    }

    /// Adds `state`, whose slots are in order, and says where it is.
    pub fn write(&mut self, state: &[Placed], stands_alone: bool) -> u16 {
        if self.chain > 0 && self.previous == state && !stands_alone {
            return self.previous_at;
        }
        let is_change = (1..MAX_CHAIN).contains(&self.chain) && !stands_alone && state.len() > 1;
        let (base, mut old) =
            if is_change { (self.previous_at, &self.previous[..]) } else { (NO_BASE, &[][..]) };
        self.chain = if is_change { self.chain + 1 } else { 1 };
        let start = self.output.words.len();
        self.output.put([0, base]);

        let mut count = 0;
        let mut new = state;
        while let Some(slot) =
            [old.first(), new.first()].into_iter().flatten().map(|placed| placed.slot).min()
        {
            let [before, after] = [&mut old, &mut new].map(|list| match list.first() {
                Some(first) if first.slot == slot => list.split_off_first(),
                _ => None,
            });
            match after {
                _ if before == after => continue,
                Some(placed) => self.output.put_entry(placed),
                None => self.output.put([slot.0, kind::REMOVED]),
            }
            count += 1;
        }
        if let Some(first) = self.output.words.get_mut(start) {
            *first = count;
        }
        self.previous.clear();
        self.previous.extend(state.iter().copied());
        self.previous_at = start as u16;
        self.previous_at
    }
}

impl Output {
    fn put_entry(&mut self, &Placed { slot, ty, residence, known, bits }: &Placed) {
        let size_log =
            u16::from(bits != (bits as i16).into()) + u16::from(bits != (bits as i32).into());
        let (kind, payload, length) = match residence.backing {
            Backing::None => (kind::UNBACKED, 0, 0),
            Backing::Home(home) if home == slot => (kind::OWN_HOME, 0, 0),
            Backing::Home(home) => (kind::HOME, home.0.into(), 1),
            Backing::Spill(spill) => (kind::SPILL, spill.into(), 1),
            Backing::Object(number) => (kind::OBJECT, bits << 8 | i64::from(number), 1),
            Backing::Constant => (kind::CONSTANT + size_log, bits, 1 << size_log),
        };
        let register = residence.register.map_or(0, |register| u16::from(register.0) + 1);
        let facts = u16::from(known.class != 0) << 1 | u16::from(known.non_null);
        self.put([slot.0, facts << 13 | register << 6 | (ty as u16) << 4 | kind]);
        (0..length).for_each(|word| self.put([(payload >> (16 * word)) as u16]));
        if known.class != 0 {
            self.put([known.class as u16, (known.class >> 16) as u16]);
        }
    }

    fn put<const N: usize>(&mut self, words: [u16; N]) {
        self.overflowed |= self.words.extend_from_slice(&words).is_err();
    }
}

/// What one snapshot changes in its base. `Err` removes a slot.
struct Changes<'a> {
    left: u16,
    words: &'a [u16],
}

impl<'a> Changes<'a> {
    /// With the position of the base.
    #[inline(always)]
    fn at(words: &'a [u16], at: u16) -> (u16, Self) {
        let (&[left, base], words) =
            words[at.into()..].split_first_chunk().expect("it has a header");
        (base, Self { left, words })
    }

    #[inline(always)]
    fn word(&mut self) -> u16 {
        *self.words.split_off_first().expect("the count is right")
    }
}

impl Iterator for Changes<'_> {
    type Item = Result<Placed, Slot>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        Some(match (Slot(self.word()), self.word()) {
            (slot, kind::REMOVED) => Err(slot),
            (slot, descriptor) => Ok(read_entry(slot, descriptor, &mut || self.word())),
        })
    }
}

/// One snapshot, among the words of all those of its trace.
#[derive(Clone, Copy)]
pub struct EncodedSnapshot<'a> {
    pub(crate) words: &'a [u16],
    pub(crate) at: u16,
}

impl EncodedSnapshot<'_> {
    /// Fills the empty `state`, in order of slots.
    pub(crate) fn decode(self, state: &mut PlacedList) {
        read(self.words, self.at, state);
        state.sort_unstable_by_key(|placed| placed.slot);
    }
}

/// Calls `visit` with each entry of a snapshot that was written to stand alone.
#[inline(always)]
pub(crate) fn read_alone(words: &[u16], at: u16, mut visit: impl FnMut(Placed)) {
    let mut changes = Changes::at(words, at).1;
    while let Some(Ok(placed)) = changes.next() {
        visit(placed);
    }
}

/// Fills the empty `state`, in no order, from the snapshot at `words[at]`.
pub(crate) fn read(words: &[u16], mut at: u16, state: &mut PlacedList) {
    let mut seen = [0u32; Slot::COUNT.div_ceil(32)];
    let mut seen_fields = Vec::<Slot, { MAX_CHAIN as usize * MAX_LIVE }>::new();
    while at != NO_BASE {
        let (base, changes) = Changes::at(words, at);
        for change in changes {
            let slot = change.map_or_else(|slot| slot, |placed| placed.slot);
            let is_latest = match seen.get_mut(slot.index() / 32) {
                Some(bits) => std::mem::replace(bits, *bits | 1 << (slot.0 % 32)) != *bits,
                None => !seen_fields.contains(&slot) && seen_fields.push(slot).is_ok(),
            };
            if is_latest && let Ok(placed) = change {
                state.push(placed).expect("it fitted when written");
            }
        }
        at = base;
    }
}

#[inline(always)]
fn read_entry(slot: Slot, descriptor: u16, next: &mut impl FnMut() -> u16) -> Placed {
    let mut bits = 0;
    let backing = match descriptor & 0xf {
        kind::UNBACKED => Backing::None,
        kind::OWN_HOME => Backing::Home(slot),
        kind::HOME => Backing::Home(Slot(next())),
        kind::SPILL => Backing::Spill(next() as u8),
        kind::OBJECT => {
            let [number, size] = next().to_le_bytes();
            bits = size.into();
            Backing::Object(number)
        }
        constant => {
            let length = 1 << (constant - kind::CONSTANT);
            bits = (0..length).fold(0, |sum, word| sum | i64::from(next()) << (16 * word));
            bits = bits << (64 - 16 * length) >> (64 - 16 * length);
            Backing::Constant
        }
    };
    let register = (descriptor >> 6 & 0x7f).checked_sub(1).map(|index| Register(index as u8));
    let class =
        if descriptor >> 14 & 1 != 0 { u32::from(next()) | u32::from(next()) << 16 } else { 0 };
    let known = Known { non_null: descriptor >> 13 & 1 != 0, class };
    Placed {
        slot,
        ty: Type::ALL[usize::from(descriptor >> 4 & 3)],
        residence: Residence { register, backing },
        known,
        bits,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::vec::Vec;

    /// Few choices, so that neighbouring snapshots have entries in common.
    fn state() -> impl Strategy<Value = Vec<Placed>> {
        let constant = prop::sample::select(&[0, -1, 0x8000, -0x8001, 1 << 31, i64::MIN][..]);
        let backing = prop_oneof![
            Just((Backing::None, 0)),
            (0..3u16).prop_map(|slot| (Backing::Home(Slot(slot)), 0)),
            Just((Backing::Spill(99), 0)),
            Just((Backing::Object(15), 128)),
            constant.prop_map(|bits| (Backing::Constant, bits)),
        ];
        let register = prop::option::of(prop::sample::select(&[Register(0), Register(63)][..]));
        let entry = (backing, register, 0..4usize, 0..3u32);
        prop::collection::btree_map(0..6u16, entry, 0..6).prop_map(|entries| {
            let placed = |(slot, ((backing, bits), register, ty, facts))| Placed {
                slot: Slot(slot),
                ty: Type::ALL[ty],
                residence: Residence { register, backing },
                known: Known {
                    non_null: facts > 0,
                    class: if facts > 1 { 0xfedc_ba98 } else { 0 },
                },
                bits,
            };
            entries.into_iter().map(placed).collect()
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn snapshots_read_back_as_written(
            states in prop::collection::vec((state(), prop::bool::weighted(0.1)), 1..24),
        ) {
            let mut writer = SnapshotWriter::new();
            let positions: Vec<_> = states.iter().map(|(state, alone)| writer.write(state, *alone)).collect();
            for ((state, stands_alone), at) in states.iter().zip(positions) {
                let mut found = PlacedList::new();
                match stands_alone {
                    true => read_alone(&writer.output.words, at, |placed| found.push(placed).unwrap()),
                    false => read(&writer.output.words, at, &mut found),
                }
                found.sort_by_key(|placed| placed.slot);
                prop_assert_eq!(&found[..], &state[..]);
            }
        }
    }
}
