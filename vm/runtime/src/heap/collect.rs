//! One collection, from start to end, and which kind to run.

use std::time::Instant;

use super::allocate::Grant;
use super::compact::Compactor;
use super::mark::Marker;
use super::roots::Roots;
use super::{Object, Slot, Space, heap, references};
use crate::strings;
use crate::thread::safepoint::Threads;
use crate::thread::{Thread, monitor, stop_the_world};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Young,
    Full,
    /// Full, and clears soft references: the last resort before an `OutOfMemoryError`.
    Exhaustive,
}

/// `System.gc`.
pub fn collect_all(thread: &Thread) {
    stop_the_world(Some(thread), |threads| heap().space.lock().collect(threads, Extent::Full));
}

/// Collects, ever harder, until `needed` bytes can be had. They are taken before the world
/// resumes, so that no other thread gets there first.
pub(super) fn make_room(thread: &Thread, needed: u32, wanted: u32) -> Option<Grant> {
    stop_the_world(Some(thread), |threads| {
        let mut space = heap().space.lock();
        // Another thread may have collected while this one waited.
        if let Some(grant) = space.take(needed, wanted) {
            return Some(grant);
        }
        let wants_full = space.policy.wants_full(space.old_end - space.region.start());
        let extents = [Extent::Young, Extent::Full, Extent::Exhaustive];
        extents[wants_full.into()..].iter().find_map(|&extent| {
            space.collect(threads, extent);
            let end = space.top.checked_add(needed).filter(|&end| end <= space.end)?;
            space.young_end = end + space.policy.young_size(end - space.region.start());
            space.take(needed, wanted)
        })
    })
}

impl Space {
    pub(super) fn collect(&mut self, threads: Threads<'_>, extent: Extent) {
        let (started, used_before) = (Instant::now(), self.used());
        for thread in threads.iter() {
            self.retire_buffer(thread);
            thread.buffer_size.set(thread.buffer_size.get() / 4);
        }
        let is_full = extent != Extent::Young;
        let range = if is_full { self.region.start() } else { self.old_end }..self.top;
        let new_end = self.mark_and_compact(threads, range.clone(), extent);
        self.cards.clean(range.start..new_end);
        self.bitmap.clear(range.clone());
        (self.old_end, self.top) = (new_end, new_end);

        if is_full {
            self.policy.after_full(self.used());
        } else {
            self.policy.after_young(new_end - range.start);
        }
        self.young_end = new_end + self.policy.young_size(self.used());
        if is_full {
            self.release_pages(range.end);
        }
        self.account(is_full, used_before, started);
    }

    fn mark_and_compact(
        &mut self,
        threads: Threads<'_>,
        range: std::ops::Range<u32>,
        extent: Extent,
    ) -> u32 {
        let (floor, is_full) = (range.start, extent != Extent::Young);
        let roots = Roots::gather(threads, &mut self.root_maps, is_full);
        let dirty_cards = self.cards.take_dirty(floor);
        let marks = self.bitmap.marks();

        let mut marker = Marker::new(marks, floor, extent == Extent::Exhaustive);
        roots.for_each(|slot| marker.visit(slot));
        for &card in &dirty_cards {
            self.cards.for_each_slot(card, floor, |slot| marker.visit(slot));
        }
        let is_live =
            |object: Object| object.address() < floor || marks.is_marked(object.address());
        references::clear_dead(marker.finish(), is_live);

        let compactor = Compactor::plan(marks, range.clone());
        let relocate = |slot: &Slot| compactor.relocate(slot);
        roots.for_each(relocate);
        monitor::sweep(is_live, relocate);
        strings::sweep(is_full, is_live, relocate);
        for &card in &dirty_cards {
            self.cards.for_each_slot(card, floor, relocate);
        }
        compactor.slide(range, &mut self.cards);
        compactor.new_end
    }

    /// Gives back what will not be needed before the next full collection.
    fn release_pages(&mut self, marked_end: u32) {
        let needed_end = self.region.start() + self.policy.retained_size(self.used());
        if self.touched_end > needed_end
            && let Some(end) = self.region.release_from(needed_end)
        {
            self.touched_end = self.touched_end.min(end);
        }
        self.bitmap.release_below(marked_end);
    }

    fn account(&mut self, is_full: bool, used_before: u32, started: Instant) {
        let (used, pause) = (self.used(), started.elapsed().as_micros() as u64);
        let stats = &mut self.stats;
        stats.collections += 1;
        stats.max_pause_us = stats.max_pause_us.max(pause);
        stats.total_pause_us += pause;
        stats.peak_bytes = stats.peak_bytes.max(used_before.into());
        if is_full {
            stats.full_collections += 1;
            stats.live_bytes = used.into();
        }
        let kind = if is_full { "full" } else { "young" };
        log::info!(target: "gc", "{kind}: {} KiB to {} KiB in {pause} us", used_before >> 10, used >> 10);
    }
}
