//! The collector's view of the [initial objects](fulmar_object::initial).
//!
//! A young collection takes them for old. A full one traces through them, so that a dead one keeps
//! nothing alive. Either writes only to those that the program has written to, and so the others stay
//! clean pages of the file.

use std::cell::Cell;
use std::ops::Range;

use fulmar_core::layout::OBJECT_ALIGNMENT;
use fulmar_core::layout::card::{CLEAN, SHIFT};
use fulmar_object::initial::InitialObjects;
use fulmar_object::{Object, Slot};

use crate::cards::{self, Barrier};
use crate::slots::objects_in;

pub(crate) struct InitialSpace {
    pub objects: InitialObjects,
    barrier: Barrier,
    /// For each card, whether it has ever been dirty. Only those can refer to the heap.
    is_written: Vec<bool>,
}

/// Which of them a collection has reached. A young one has no bits, and takes all for live.
#[derive(Default)]
pub(crate) struct InitialMarks {
    mortal: Range<u32>,
    bits: Vec<Cell<u32>>,
}

impl InitialSpace {
    /// The barrier's table has their cards.
    pub fn new(objects: InitialObjects, barrier: Barrier) -> Self {
        let is_written = vec![false; objects.first_objects().len()];
        let mut space = Self { objects, barrier, is_written };
        space.table().fill(CLEAN);
        space
    }

    fn table(&mut self) -> &mut [u8] {
        // SAFETY: the table has their cards, and no thread runs.
        unsafe { self.barrier.cards(self.objects.all()) }
    }

    /// The numbers of the cards that may refer to what a collection moves. All become clean.
    pub fn take_cards(&mut self, is_full: bool) -> Vec<usize> {
        let dirty: Vec<_> = cards::take_dirty(self.table());
        dirty.iter().for_each(|&card| self.is_written[card] = true);
        match is_full {
            true => (0..self.is_written.len()).filter(|&card| self.is_written[card]).collect(),
            false => dirty,
        }
    }

    fn objects_from(&self, card: usize) -> Range<u32> {
        self.objects.first_objects()[card]..self.objects.all().end
    }

    /// Visits the references that a store may have dirtied a card for, each with its holder.
    pub fn for_each_slot(&self, card: usize, visit: &mut dyn FnMut(Object<'_>, &Slot)) {
        let start = self.objects.all().start + ((card as u32) << SHIFT);
        cards::for_each_slot_of(start, self.objects_from(card), visit);
    }

    pub fn has_object_at(&self, address: u32) -> bool {
        let all = self.objects.all();
        all.contains(&address) && {
            let first = self.objects_from(((address - all.start) >> SHIFT) as usize).start;
            objects_in(first..address + 1).any(|object| object.address() == address)
        }
    }

    pub fn marks(&self, is_full: bool) -> InitialMarks {
        if !is_full {
            return InitialMarks::default();
        }
        let mortal = self.objects.mortal();
        let words = (mortal.len() as u32).div_ceil(OBJECT_ALIGNMENT * u32::BITS);
        InitialMarks { mortal, bits: vec![Cell::new(0); words as usize] }
    }
}

impl InitialMarks {
    /// Whether the address is that of an initial object that has not been reached.
    #[inline(always)]
    pub fn is_unmarked(&self, address: u32) -> bool {
        self.mortal.contains(&address) && {
            let (word, bit) = self.place_of(address);
            word.get() & bit == 0
        }
    }

    pub fn mark(&self, address: u32) {
        let (word, bit) = self.place_of(address);
        word.set(word.get() | bit);
    }

    #[inline(never)]
    fn place_of(&self, address: u32) -> (&Cell<u32>, u32) {
        let index = (address - self.mortal.start) / OBJECT_ALIGNMENT;
        (&self.bits[(index / u32::BITS) as usize], 1 << (index % u32::BITS))
    }
}
