//! `-Xgcstress`: collects at safepoints, and checks the heap around each collection.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fulmar_core::layout::OBJECT_ALIGNMENT;

use super::collect::Extent;
use super::roots::Roots;
use super::{Object, Slot, Space, heap};
use crate::launch::fatal;
use crate::memory::{address_of, pointer};
use crate::thread::safepoint::Threads;
use crate::thread::{Thread, stop_the_world};

/// What a stale reference finds where its object was: no class has an odd address.
const POISON: u8 = 0xdb;
/// One collection in this many is full.
const FULL_INTERVAL: u64 = 4;

/// Called at each safepoint that is taken. Tells whether all of them should be.
#[inline]
pub(crate) fn stress(thread: &Thread) -> bool {
    static SAFEPOINTS: AtomicU32 = AtomicU32::new(0);
    let Some(interval) = heap().stress_interval else { return false };
    if SAFEPOINTS.fetch_add(1, Relaxed) % interval == 0 {
        stop_the_world(Some(thread), |threads| heap().space.lock().collect_and_check(threads));
    }
    true
}

impl Space {
    #[cold]
    fn collect_and_check(&mut self, threads: Threads<'_>) {
        self.check_cards();
        let top_before = self.top;
        let is_full = self.stats.collections.is_multiple_of(FULL_INTERVAL);
        self.collect(threads, if is_full { Extent::Full } else { Extent::Young });
        let old_top = top_before.min(self.committed_end);
        // SAFETY: nothing lives above the top.
        unsafe { pointer::<u8>(self.top).write_bytes(POISON, (old_top - self.top) as usize) };
        self.touched_end = self.touched_end.max(old_top);
        self.check_references(threads);
    }

    fn old_objects(&self) -> impl Iterator<Item = Object> + Clone + use<> {
        let end = self.old_end;
        // SAFETY: old objects lie end to end.
        let at = move |address| unsafe { Object::from_address(address) }.filter(|_| address < end);
        std::iter::successors(at(self.region.start()), move |object| {
            at(object.address() + object.size())
        })
    }

    /// Every reference from an old object to a young one is under a dirty card.
    fn check_cards(&mut self) {
        for object in self.old_objects() {
            object.for_each_slot(|slot| {
                let card =
                    if object.class().is_array() { address_of(slot) } else { object.address() };
                if slot.bits() >= self.old_end && !self.cards.is_dirty(card) {
                    fatal(format_args!(
                        "heap check: a store into a {} marked no card",
                        object.class()
                    ));
                }
            });
        }
    }

    /// Every reference is to the start of an object.
    fn check_references(&mut self, threads: Threads<'_>) {
        let (range, objects) = (self.region.start()..self.old_end, self.old_objects());
        let starts = self.bitmap.marks();
        objects.clone().for_each(|object| starts.mark(object.address(), OBJECT_ALIGNMENT));
        let check = |slot: &Slot, holder: &dyn std::fmt::Display| {
            let address = slot.bits();
            let is_object = range.contains(&address)
                && address.is_multiple_of(OBJECT_ALIGNMENT)
                && starts.is_marked(address);
            if address != 0 && !is_object {
                fatal(format_args!(
                    "heap check: a {holder} holds {address:#x}, which is no object"
                ));
            }
        };
        Roots::all(threads, &mut self.root_maps).for_each(|slot| check(slot, &"root"));
        objects.for_each(|object| object.for_each_slot(|slot| check(slot, object.class())));
        self.bitmap.clear(range);
    }
}
