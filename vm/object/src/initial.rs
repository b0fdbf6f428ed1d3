//! The *initial objects*: those that the packer made, which lie among the prepared records.
//!
//! ```text
//! interned strings and their bytes │ mirrors │ all others │ a spare word
//! ```
//!
//! They never move. The first two kinds never die either, and none is a `java.lang.ref.Reference`.

use std::ops::Range;

use fulmar_memory::LowSlice;

use crate::{NoGc, Object, Slot};

/// Where they are. The packer stores this as it is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InitialObjects {
    /// Where each of the three parts starts, and where the last ends.
    bounds: [u32; 4],
    first_objects: LowSlice<u32>,
    interned: LowSlice<Slot>,
}

impl InitialObjects {
    pub const NONE: Self =
        Self { bounds: [0; 4], first_objects: LowSlice::EMPTY, interned: LowSlice::EMPTY };

    /// `interned` has an empty place, and each string at the first free one of its [`probes`].
    ///
    /// # Safety
    /// Objects lie end to end within the bounds, from the start of a card, and are writable for good.
    /// So is the word after them, which is zero.
    /// They refer only to each other. `first_objects` has the one that covers each card's first byte.
    pub unsafe fn new(
        bounds: [u32; 4],
        first_objects: &'static [u32],
        interned: &'static [Slot],
    ) -> Self {
        Self {
            bounds,
            first_objects: LowSlice::new(first_objects),
            interned: LowSlice::new(interned),
        }
    }

    pub fn all(&self) -> Range<u32> {
        self.bounds[0]..self.bounds[3]
    }

    /// With the spare word. Empty if there are none.
    pub fn writable(&self) -> Range<u32> {
        let all = self.all();
        if all.is_empty() { all } else { all.start..all.end + size_of::<u32>() as u32 }
    }

    pub fn mirrors(&self) -> Range<u32> {
        self.bounds[1]..self.bounds[2]
    }

    /// Those that may become unreachable.
    pub fn mortal(&self) -> Range<u32> {
        self.bounds[2]..self.bounds[3]
    }

    pub fn first_objects(&self) -> &'static [u32] {
        self.first_objects.get()
    }

    /// The interned strings whose `value` may be these bytes.
    pub fn interned_like<'a>(
        &self,
        bytes: &[u8],
        no_gc: NoGc<'a>,
    ) -> impl Iterator<Item = Object<'a>> {
        let table = self.interned.get();
        probes(bytes, table.len()).map_while(move |place| table[place].get(no_gc))
    }
}

/// The places to try for a string with these bytes, in a table of interned strings of this size.
pub fn probes(bytes: &[u8], size: usize) -> impl Iterator<Item = usize> + use<> {
    const MULTIPLIER: u32 = 0x9e37_79b1;
    let mix = |hash: u32, word: u32| (hash.rotate_left(5) ^ word).wrapping_mul(MULTIPLIER);
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().map(|word| u32::from_le_bytes(*word)).fold(0, mix);
    let hash = rest.iter().map(|&byte| byte.into()).fold(hash, mix);
    let first = ((u64::from(hash) * size as u64) >> u32::BITS) as usize;
    (first..size).chain(0..first)
}
