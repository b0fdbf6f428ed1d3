//! The card table, which leads a young collection to the old objects that were written to.

use std::io;
use std::ops::Range;

use fulmar_core::layout::card::{CLEAN, SHIFT};
use memmap2::{MmapMut, MmapOptions};

use super::{Object, Slot, heap};
use crate::class::Shape;
use crate::memory::{Region, address_of, pointer};
use crate::thread::Thread;

const CARD_SIZE: u32 = 1 << SHIFT;
const DIRTY: u8 = 0;

pub(super) struct Cards {
    table: Region,
    /// For each card of the old objects, the object that covers its first byte.
    first_objects: MmapMut,
    heap_start: u32,
}

/// The write barrier. `address` is that of an instance, or of an array's element.
#[inline(always)]
pub(crate) fn mark_card(thread: &Thread, address: u32) {
    // SAFETY: the table has a byte for each card of the heap.
    unsafe {
        pointer::<u8>(thread.card_base().wrapping_add(address >> SHIFT)).write_volatile(DIRTY)
    };
}

pub(super) fn mark_range(range: Range<u32>) {
    let cards = range.start >> SHIFT..range.end.div_ceil(CARD_SIZE);
    // SAFETY: the table has a byte for each card of the heap.
    unsafe {
        pointer::<u8>(heap().card_base.wrapping_add(cards.start)).write_bytes(DIRTY, cards.len())
    };
}

impl Cards {
    pub(super) fn new(heap: &Region) -> io::Result<Self> {
        let count = heap.size() >> SHIFT;
        let first_objects = MmapOptions::new().len(4 * count).no_reserve_swap().map_anon()?;
        Ok(Self { table: Region::reserve(count)?, first_objects, heap_start: heap.start() })
    }

    pub(super) fn base(&self) -> u32 {
        self.table.start().wrapping_sub(self.heap_start >> SHIFT)
    }

    /// Records an old object's place, if a card starts inside it.
    #[inline(always)]
    pub(super) fn note_object(&mut self, address: u32, size: u32) {
        if (address - 1) >> SHIFT != (address + size - 1) >> SHIFT {
            let cards = self.count_below(address)..self.count_below(address + size);
            self.first_objects.as_chunks_mut().0[cards].fill(address.to_ne_bytes());
        }
    }

    fn count_below(&self, address: u32) -> usize {
        (address - self.heap_start).div_ceil(CARD_SIZE) as usize
    }

    fn table(&mut self, old_end: u32) -> &mut [u8] {
        // SAFETY: the table has this many cards, and the world is stopped.
        unsafe {
            std::slice::from_raw_parts_mut(pointer(self.table.start()), self.count_below(old_end))
        }
    }

    /// The addresses of the dirty cards below `old_end`, which become clean.
    pub(super) fn take_dirty(&mut self, old_end: u32) -> Vec<u32> {
        const STRIDE: usize = 16;
        let (mut dirty, heap_start) = (Vec::new(), self.heap_start);
        for (index, cards) in self.table(old_end).chunks_mut(STRIDE).enumerate() {
            if *cards != [CLEAN; STRIDE] {
                let positions = (index * STRIDE..).zip(&*cards).filter(|&(_, &card)| card != CLEAN);
                dirty.extend(
                    positions.map(|(position, _)| heap_start + ((position as u32) << SHIFT)),
                );
                cards.fill(CLEAN);
            }
        }
        dirty
    }

    /// Cleans the cards of objects that have just become old.
    pub(super) fn clean(&mut self, range: Range<u32>) {
        let first = ((range.start - self.heap_start) >> SHIFT) as usize;
        self.table(range.end)[first..].fill(CLEAN);
    }

    pub(super) fn is_dirty(&mut self, address: u32) -> bool {
        let index = ((address - self.heap_start) >> SHIFT) as usize;
        self.table(address + 1)[index] != CLEAN
    }

    /// Visits the references that a store may have dirtied the card at `card` for. Referents are
    /// among them: an old reference holds a young object strongly.
    #[inline(always)]
    pub(super) fn for_each_slot(&self, card: u32, old_end: u32, mut visit: impl FnMut(&Slot)) {
        let mut address =
            u32::from_ne_bytes(self.first_objects.as_chunks().0[self.count_below(card)]);
        let end = old_end.min(card + CARD_SIZE);
        while address < end {
            // SAFETY: old objects lie end to end, from the one that was noted.
            let object = unsafe { Object::from_address(address).unwrap_unchecked() };
            if object.class().shape == Shape::ObjectArray {
                let elements = object.reference_elements();
                let index = |at: u32| {
                    elements.len().min(at.saturating_sub(address_of(elements)) as usize / 4)
                };
                elements[index(card)..index(end)].iter().for_each(&mut visit);
            } else if address >= card {
                object.for_each_slot(&mut visit);
            }
            address += object.size();
        }
    }
}
