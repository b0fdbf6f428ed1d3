//! Finds the live objects.

use std::ops::Range;

use fulmar_object::{Object, Shape, Slot};

use crate::COLLECTOR;
use crate::bitmap::Marks;
use crate::initial::InitialMarks;
use crate::slots::{for_each_slot, referent};

/// Long arrays are scanned this much at a time, so that they do not flood the stack.
const ARRAY_SLICE: usize = 256;

pub(super) struct Marker<'a> {
    marks: Marks<'a>,
    /// The part of the heap that is collected: so many bytes from this address.
    floor: u32,
    size: u32,
    initial: &'a InitialMarks,
    unscanned_initial: Vec<Object<'static>>,
    clears_soft_references: bool,
    unscanned: Vec<Object<'static>>,
    unscanned_elements: Vec<&'a [Slot]>,
    /// The live references whose referents may not be. Soft ones that are to be cleared count as weak.
    pub(super) weak_references: Vec<Object<'static>>,
    pub(super) phantom_references: Vec<Object<'static>>,
}

impl<'a> Marker<'a> {
    pub(super) fn new(
        marks: Marks<'a>,
        range: Range<u32>,
        initial: &'a InitialMarks,
        clears_soft_references: bool,
    ) -> Self {
        Self {
            marks,
            floor: range.start,
            size: range.end - range.start,
            initial,
            unscanned_initial: Vec::new(),
            clears_soft_references,
            unscanned: Vec::new(),
            unscanned_elements: Vec::new(),
            weak_references: Vec::new(),
            phantom_references: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, slot: &Slot) {
        if slot.bits().wrapping_sub(self.floor) >= self.size {
            if self.initial.is_unmarked(slot.bits()) {
                self.reach_initial(slot);
            }
        } else if !self.marks.is_marked(slot.bits()) {
            self.unscanned.extend(slot.get(COLLECTOR));
            // The first bit is enough to keep the object from being pushed twice.
            self.marks.mark(slot.bits(), fulmar_core::layout::OBJECT_ALIGNMENT);
        }
    }

    #[inline(never)]
    fn reach_initial(&mut self, slot: &Slot) {
        self.initial.mark(slot.bits());
        self.unscanned_initial.extend(slot.get(COLLECTOR));
    }

    #[inline(never)]
    pub(super) fn scan_initial(&mut self, object: Object<'static>) {
        for_each_slot(object, |slot| self.visit(slot));
    }

    /// Marks all that the visited slots lead to.
    pub(super) fn finish(&mut self) {
        loop {
            while let Some(object) = self.unscanned.pop() {
                self.scan(object);
            }
            if let Some(elements) = self.unscanned_elements.pop() {
                self.scan_elements(elements);
            } else if let Some(object) = self.unscanned_initial.pop() {
                self.scan_initial(object);
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self, object: Object<'static>) {
        self.marks.mark(object.address(), object.size());
        for slot in object.strong_fields() {
            self.visit(slot);
        }
        match object.class().shape {
            Shape::Instance | Shape::Primitive | Shape::PrimitiveArray => {}
            Shape::ObjectArray => self.scan_elements(object.reference_elements()),
            Shape::SoftReference if !self.clears_soft_references => {
                self.visit(referent(object));
            }
            Shape::SoftReference | Shape::WeakReference => self.weak_references.push(object),
            Shape::PhantomReference => self.phantom_references.push(object),
        }
    }

    fn scan_elements(&mut self, elements: &'a [Slot]) {
        let (now, later) = elements.split_at(elements.len().min(ARRAY_SLICE));
        if !later.is_empty() {
            self.unscanned_elements.push(later);
        }
        now.iter().for_each(|slot| self.visit(slot));
    }
}
