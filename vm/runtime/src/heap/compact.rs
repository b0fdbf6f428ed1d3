//! Slides the live objects together.

use std::ops::Range;

use super::bitmap::Marks;
use super::cards::Cards;
use super::{Object, Slot};
use crate::class::Shape;
use crate::loader::reference_fields;
use crate::memory::pointer;

#[derive(Clone, Copy)]
pub(super) struct Compactor<'a> {
    marks: Marks<'a>,
    /// Objects below this address, and so null, stay where they are.
    first_gap: u32,
    pub(super) new_end: u32,
}

impl<'a> Compactor<'a> {
    pub(super) fn plan(marks: Marks<'a>, range: Range<u32>) -> Self {
        Self { marks, first_gap: marks.find(range.clone(), false), new_end: marks.plan(range) }
    }

    /// Must be applied to each slot exactly once.
    #[inline(always)]
    pub(super) fn relocate(self, slot: &Slot) {
        if slot.bits() >= self.first_gap {
            slot.set_bits(self.marks.forward(slot.bits()));
        }
    }

    /// Updates the references in the live objects of `range`, and moves them. Forwarding reads
    /// only the bitmap, so one pass does both.
    pub(super) fn slide(self, range: Range<u32>, cards: &mut Cards) {
        let (mut address, mut destination) = (range.start, range.start);
        while destination < self.new_end {
            let start = self.marks.find(address..range.end, true);
            let end = self.marks.find(start..range.end, false);
            let distance = start - destination;
            address = start;
            while address < end {
                // SAFETY: a run of marks is a run of live objects.
                let object = unsafe { Object::from_address(address).unwrap_unchecked() };
                let size = object.size();
                object.for_each_slot(|slot| self.relocate(slot));
                cards.note_object(address - distance, size);
                address += size;
            }
            if distance != 0 {
                // SAFETY: everything below the run has been moved or is dead.
                unsafe {
                    pointer::<u64>(start).copy_to(pointer(destination), (end - start) as usize / 8)
                };
            }
            destination += end - start;
        }
    }
}

impl Object {
    /// Visits every reference in the object, weak ones too.
    #[inline(always)]
    pub(super) fn for_each_slot(self, mut visit: impl FnMut(&Slot)) {
        let shape = self.class().shape;
        self.reference_fields().for_each(&mut visit);
        match shape {
            Shape::Instance | Shape::Primitive | Shape::PrimitiveArray => {}
            Shape::ObjectArray => self.reference_elements().iter().for_each(visit),
            Shape::SoftReference | Shape::WeakReference | Shape::PhantomReference => {
                visit(self.field(reference_fields().referent))
            }
        }
    }
}
