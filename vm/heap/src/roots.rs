//! The references from outside the heap.

use std::sync::MutexGuard;

use fulmar_memory::Low;
use fulmar_memory::sync::{Mutex, publication_fence};
use fulmar_object::{Object, Slot};

use crate::buffer::Buffer;

/// The threads, while none of them runs. A collection takes it by `&mut`, so that no [`Object`]
/// that was borrowed from it is left.
///
/// # Safety
/// No thread holds an [`Object`], and the methods leave out no buffer, root or weak slot.
pub unsafe trait StoppedWorld {
    fn for_each_buffer(&self, visit: &mut dyn FnMut(Buffer<'_>));

    /// Adds each root once. Unless `is_full`, it may leave out those that hold only old objects.
    fn add_roots<'a>(&'a self, roots: &mut Vec<&'a [Slot]>, is_full: bool);

    /// Before objects move: forgets those that have died, and has `relocate` update the weak slots
    /// of the rest.
    fn sweep(&self, is_live: &dyn Fn(Object<'_>) -> bool, relocate: &dyn Fn(&Slot));

    /// After a full collection: gives the kernel whatever else is unused.
    fn trim(&self);
}

/// The slots that are written once: mirrors and string constants.
#[derive(Default)]
pub struct Constants(Mutex<ConstantList>);

#[derive(Default)]
struct ConstantList {
    slots: Vec<Low<Slot>>,
    /// How many were set before the last collection, and so are old.
    old_count: usize,
}

impl Constants {
    /// Fills a slot for good, unless another thread came first. Returns what it holds.
    pub fn set<'a>(&self, slot: &'static Slot, value: Object<'a>) -> Object<'a> {
        let mut list = self.0.lock();
        slot.get(value.no_gc()).unwrap_or_else(|| {
            publication_fence();
            list.slots.push(Low::new(slot));
            // SAFETY: it has just become a root.
            unsafe { slot.set(Some(value)) };
            value
        })
    }
}

/// Every root, once each, while the world is stopped.
pub(crate) struct Roots<'a> {
    constants: MutexGuard<'a, ConstantList>,
    first_constant: usize,
    others: Vec<&'a [Slot]>,
}

impl<'a> Roots<'a> {
    /// For a collection, after which all constants are old.
    pub fn gather(
        world: &'a dyn StoppedWorld,
        constants: &'a Constants,
        cleared: &'a Slot,
        is_full: bool,
    ) -> Self {
        let mut others = vec![std::slice::from_ref(cleared)];
        world.add_roots(&mut others, is_full);
        let mut constants = constants.0.lock();
        let count = constants.slots.len();
        let old_count = std::mem::replace(&mut constants.old_count, count);
        Self { constants, first_constant: if is_full { 0 } else { old_count }, others }
    }

    pub fn for_each(&self, mut visit: impl FnMut(&Slot)) {
        self.constants.slots[self.first_constant..].iter().for_each(|slot| visit(slot));
        self.others.iter().copied().flatten().for_each(visit);
    }
}
