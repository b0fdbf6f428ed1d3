//! `-Xgcstress`: checks the heap around a collection.

use fulmar_core::layout::OBJECT_ALIGNMENT;
use fulmar_memory::{address_of, fatal, pointer};
use fulmar_object::{Object, Slot};

use crate::heap::Heap;
use crate::policy::Extent;
use crate::roots::{Roots, StoppedWorld};
use crate::slots::{for_each_slot, objects_in};
use crate::space::Space;

/// What a stale reference finds where its object was: no class has an odd address.
const POISON: u8 = 0xdb;
/// One collection in this many is full.
const FULL_INTERVAL: u64 = 4;

impl Heap {
    #[cold]
    pub fn collect_and_check(&self, world: &mut dyn StoppedWorld) {
        let space = &mut *self.space.lock();
        space.check_cards();
        let top_before = space.top;
        let is_full = space.stats.collections.is_multiple_of(FULL_INTERVAL);
        self.collect_space(space, world, if is_full { Extent::Full } else { Extent::Young });
        let old_top = top_before.min(space.committed_end);
        // SAFETY: nothing lives above the top.
        unsafe { pointer::<u8>(space.top).write_bytes(POISON, (old_top - space.top) as usize) };
        space.touched_end = space.touched_end.max(old_top);
        space.check_references(&Roots::gather(world, &self.constants, &self.cleared.head, true));
    }
}

impl Space {
    fn old_objects(&self) -> impl Iterator<Item = Object<'static>> + Clone + use<> {
        objects_in(self.region.start()..self.old_end)
    }

    /// The old objects, and the initial ones that can refer to them.
    fn holders(&self) -> impl Iterator<Item = Object<'static>> + use<> {
        let initial = &self.initial.objects;
        self.old_objects().chain(objects_in(initial.mirrors().start..initial.all().end))
    }

    /// Every reference from an old object to a young one is under a dirty card.
    fn check_cards(&mut self) {
        for object in self.holders() {
            for_each_slot(object, |slot| {
                let card =
                    if object.class().is_array() { address_of(slot) } else { object.address() };
                if (self.old_end..self.top).contains(&slot.bits()) && !self.cards.is_dirty(card) {
                    fatal(format_args!(
                        "heap check: a store into a {} marked no card",
                        object.class()
                    ));
                }
            });
        }
    }

    /// Every reference is to the start of an object.
    fn check_references(&mut self, roots: &Roots<'_>) {
        let (range, objects) = (self.region.start()..self.old_end, self.old_objects());
        let holders = self.holders();
        let starts = self.bitmap.marks();
        objects.for_each(|object| starts.mark(object.address(), OBJECT_ALIGNMENT));
        let check = |slot: &Slot, holder: &dyn std::fmt::Display| {
            let address = slot.bits();
            let is_object = range.contains(&address)
                && address.is_multiple_of(OBJECT_ALIGNMENT)
                && starts.is_marked(address);
            if address != 0 && !is_object && !self.initial.has_object_at(address) {
                fatal(format_args!(
                    "heap check: a {holder} holds {address:#x}, which is no object"
                ));
            }
        };
        roots.for_each(|slot| check(slot, &"root"));
        holders.for_each(|object| for_each_slot(object, |slot| check(slot, object.class())));
        self.bitmap.clear(range);
    }
}
