//! One collection, from start to end, and which kind to run.

use std::time::{Duration, Instant};

use super::allocate::Grant;
use super::compact::Compactor;
use super::finalizers::{self, FINALIZERS};
use super::mark::Marker;
use super::roots::Roots;
use super::{Object, Overdraft, Slot, Space, heap, pages, references};
use crate::memory::native;
use crate::strings;
use crate::thread::safepoint::Threads;
use crate::thread::{Thread, monitor, stop_the_world};

const CLEANER_PATIENCE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Young,
    Full,
    /// Full, and clears soft references.
    Exhaustive,
}

/// `System.gc`.
pub fn collect_all(thread: &Thread) {
    stop_the_world(Some(thread), |threads| heap().space.lock().collect(threads, Extent::Full));
}

/// Finds the young objects that have died, for the sake of what they hold outside the heap.
pub fn collect_young(thread: &Thread) {
    stop_the_world(Some(thread), |threads| heap().space.lock().collect(threads, Extent::Young));
}

/// Gives the device all that garbage holds, for a claim that it has refused.
pub fn reclaim(thread: &Thread) {
    collect_all(thread);
    await_cleaners(thread);
}

/// After a collection, lets the library's threads free what dead objects hold, for as long as they
/// get on with it. Says whether they did. A safepoint.
pub(super) fn await_cleaners(thread: &Thread) -> bool {
    let pending = || native::held_bytes() + u64::from(finalizers::due_count(thread));
    let first = pending();
    let mut last = first;
    while last > 0 {
        thread.blocking(|| std::thread::sleep(CLEANER_PATIENCE));
        match pending() {
            now if now < last => last = now,
            _ => break,
        }
    }
    last < first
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
        let overdraft = thread.heap_overdraft.get();
        // Collecting for each object of an error, or of its report, would free nothing more.
        if overdraft != Overdraft::None
            && space.policy.is_nearly_full(space.used())
            && let Some(grant) = space.overdraw(needed, overdraft)
        {
            return Some(grant);
        }
        let first = space.policy.next_extent(space.old_end - space.region.start());
        for &extent in &[Extent::Young, Extent::Full, Extent::Exhaustive][first as usize..] {
            space.collect(threads, extent);
            if extent == Extent::Exhaustive && space.policy.gives_up() {
                // Compiled code cannot throw, so the interpreter must fail here again.
                space.young_end = space.top;
            } else if space.open_young(needed) {
                return space.take(needed, wanted);
            }
        }
        (overdraft != Overdraft::None).then(|| space.overdraw(needed, overdraft))?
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
            self.bitmap.release_below(range.end);
            threads.iter().for_each(Thread::shrink_stack);
            native::trim();
            self.update_capacity();
            self.policy.after_full(self.used());
        } else {
            self.policy.after_young(range.len() as u32, new_end - range.start);
        }
        self.shrink(if is_full { 0 } else { pages::YOUNG_SLACK });
        self.young_end = new_end;
        self.open_young(0);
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
        let mut finalizers = FINALIZERS.lock();
        if is_full {
            finalizers.due().for_each(|slot| marker.visit(slot));
        }
        marker.finish();

        // An object is no longer weakly reachable when its finalizer runs, but still phantom reachable.
        references::clear_dead(marker.weak_references.drain(..), is_live);
        let first_due = finalizers.find_dead(is_full, is_live);
        finalizers.due().skip(first_due).for_each(|slot| marker.visit(slot));
        marker.finish();
        let references = marker.weak_references.into_iter().chain(marker.phantom_references);
        references::clear_dead(references, is_live);

        let compactor = Compactor::plan(marks, range.clone());
        let relocate = |slot: &Slot| compactor.relocate(slot);
        roots.for_each(relocate);
        finalizers.relocate(if is_full { 0 } else { first_due }, relocate);
        monitor::sweep(is_live, relocate);
        strings::sweep(is_full, is_live, relocate);
        for &card in &dirty_cards {
            self.cards.for_each_slot(card, floor, relocate);
        }
        compactor.slide(range, &mut self.cards);
        compactor.new_end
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
