//! The card table, which leads a young collection to the old objects that were written to.

use std::io;
use std::ops::Range;

use fulmar_core::layout::card::{CLEAN, SHIFT};
use memmap2::{MmapMut, MmapOptions};

use fulmar_memory::{Region, address_of, pointer};
use fulmar_object::{FieldOffset, Object, Shape, Slot};

use crate::COLLECTOR;
use crate::slots::for_each_slot;

const CARD_SIZE: u32 = 1 << SHIFT;
const DIRTY: u8 = 0;

pub(super) struct Cards {
    barrier: Barrier,
    /// For each card of the old objects, the object that covers its first byte.
    first_objects: MmapMut,
    heap_start: u32,
}

/// The write barrier: the address of the card table, less the index of the heap's first card.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Barrier(u32);

impl Barrier {
    /// # Safety
    /// `base` is what [`base`](Self::base) gave.
    #[inline(always)]
    pub unsafe fn from_base(base: u32) -> Self {
        Self(base)
    }

    pub fn base(self) -> u32 {
        self.0
    }

    /// # Safety
    /// `address` is that of an instance in this heap, or of an array's element.
    #[inline(always)]
    pub unsafe fn mark(self, address: u32) {
        // SAFETY: the table has a byte for each card of the heap.
        unsafe { pointer::<u8>(self.0.wrapping_add(address >> SHIFT)).write_volatile(DIRTY) };
    }

    /// # Safety
    /// The range lies in this heap.
    pub(crate) unsafe fn mark_range(self, range: Range<u32>) {
        let cards = cards_of(&range);
        // SAFETY: the table has a byte for each card of the heap.
        unsafe { pointer::<u8>(self.0.wrapping_add(cards.start)).write_bytes(DIRTY, cards.len()) };
    }

    /// # Safety
    /// The range lies in this heap or its initial objects, and nothing else uses its cards meanwhile.
    pub(crate) unsafe fn cards<'a>(self, range: Range<u32>) -> &'a mut [u8] {
        let cards = cards_of(&range);
        // SAFETY: the caller's promise.
        unsafe {
            std::slice::from_raw_parts_mut(pointer(self.0.wrapping_add(cards.start)), cards.len())
        }
    }

    pub fn set_field(
        self,
        object: Object<'_>,
        field: FieldOffset<Slot>,
        value: Option<Object<'_>>,
    ) {
        // SAFETY: an instance's card is that of its header.
        unsafe {
            object.field(field).set(value);
            self.mark(object.address());
        }
    }

    /// Panics unless the array has such an element, and may hold the value.
    pub fn set_element(self, array: Object<'_>, index: usize, value: Option<Object<'_>>) {
        assert!(value.is_none_or(|value| array.class().can_hold(value.class())));
        let slot = &array.reference_elements()[index];
        // SAFETY: an element has its own card.
        unsafe {
            slot.set(value);
            self.mark(address_of(slot));
        }
    }
}

impl Cards {
    /// One table covers the heap and the initial objects. What lies between them takes no addresses.
    pub(super) fn new(heap: &Region, initial: Range<u32>) -> io::Result<Self> {
        let count = heap.size() >> SHIFT;
        let first_objects = MmapOptions::new().len(4 * count).no_reserve_swap().map_anon()?;
        let own = cards_of(&(heap.start()..heap.end()));
        let initial = if initial.is_empty() { own.clone() } else { cards_of(&initial) };
        let [low, high] = if initial.start < own.start { [initial, own] } else { [own, initial] };
        let table = Region::reserve_only((high.end - low.start) as usize)?;
        let base = table.start().wrapping_sub(low.start);
        let [low, high] =
            [low, high].map(|it| base.wrapping_add(it.start)..base.wrapping_add(it.end));
        table.commit(low.clone())?;
        table.commit(high.clone())?;
        table.leak_around(low.end.min(high.start)..high.start);
        Ok(Self { barrier: Barrier(base), first_objects, heap_start: heap.start() })
    }

    pub(super) fn barrier(&self) -> Barrier {
        self.barrier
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
        unsafe { self.barrier.cards(self.heap_start..old_end) }
    }

    /// The addresses of the dirty cards below `old_end`, which become clean.
    pub(super) fn take_dirty(&mut self, old_end: u32) -> Vec<u32> {
        let dirty = take_dirty(self.table(old_end));
        dirty.into_iter().map(|card| self.heap_start + ((card as u32) << SHIFT)).collect()
    }

    /// Cleans the cards of objects that have just become old.
    pub(super) fn clean(&mut self, range: Range<u32>) {
        let first = ((range.start - self.heap_start) >> SHIFT) as usize;
        self.table(range.end)[first..].fill(CLEAN);
    }

    pub(super) fn is_dirty(&mut self, address: u32) -> bool {
        // SAFETY: it is an object's address, and the world is stopped.
        unsafe { self.barrier.cards(address..address + 1) }.iter().any(|&card| card != CLEAN)
    }

    /// Visits the references that a store may have dirtied the card at `card` for. Referents are
    /// among them: an old reference holds a young object strongly.
    #[inline(always)]
    pub(super) fn for_each_slot(&self, card: u32, old_end: u32, mut visit: impl FnMut(&Slot)) {
        let first = u32::from_ne_bytes(self.first_objects.as_chunks().0[self.count_below(card)]);
        for_each_slot_of(card, first..old_end, |_, slot| visit(slot));
    }
}

fn cards_of(range: &Range<u32>) -> Range<u32> {
    range.start >> SHIFT..range.end.div_ceil(CARD_SIZE)
}

/// The positions of the dirty cards, which become clean.
pub(super) fn take_dirty(table: &mut [u8]) -> Vec<usize> {
    const STRIDE: usize = 16;
    let mut dirty = Vec::new();
    for (index, cards) in table.chunks_mut(STRIDE).enumerate() {
        if *cards != [CLEAN; STRIDE] {
            let positions = (index * STRIDE..).zip(&*cards).filter(|&(_, &card)| card != CLEAN);
            dirty.extend(positions.map(|(position, _)| position));
            cards.fill(CLEAN);
        }
    }
    dirty
}

/// Visits a card's references, each with its holder. `objects` start with the one that covers the
/// card's first byte.
#[inline(always)]
pub(super) fn for_each_slot_of(
    card: u32,
    objects: Range<u32>,
    mut visit: impl FnMut(Object<'_>, &Slot),
) {
    let (mut address, end) = (objects.start, objects.end.min(card + CARD_SIZE));
    while address < end {
        // SAFETY: objects lie end to end, from the one that was noted.
        let object = unsafe { Object::from_address(address, COLLECTOR).unwrap_unchecked() };
        if object.class().shape == Shape::ObjectArray {
            let elements = object.reference_elements();
            let index =
                |at: u32| elements.len().min(at.saturating_sub(address_of(elements)) as usize / 4);
            elements[index(card)..index(end)].iter().for_each(|slot| visit(object, slot));
        } else if address >= card {
            for_each_slot(object, |slot| visit(object, slot));
        }
        address += object.size();
    }
}
