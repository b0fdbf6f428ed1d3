//! Takes the heap's pages from the device as it grows, and gives them back as it shrinks.

use crate::space::Space;

/// Pages come and go in steps of this size, which every page size divides.
const STEP: u32 = 64 << 10;
/// The collector's tables and its stack take about one byte for so many of the heap.
const HEAP_PER_TABLE_BYTE: u32 = 16;
/// A young collection keeps this much more than is needed, in case the young part grows again.
pub(super) const YOUNG_SLACK: u32 = 2 << 20;

impl Space {
    /// Starts a young part with room for `needed` bytes and more, if the limit and the device allow.
    pub(super) fn open_young(&mut self, needed: u32) -> bool {
        let start = self.region.start();
        let Some(needed_end) = self.top.checked_add(needed).filter(|&end| end <= self.end) else {
            return false;
        };
        let wanted_end = needed_end + self.policy.young_size(needed_end - start);
        if wanted_end > self.committed_end && !self.grow(needed_end, wanted_end) {
            return false;
        }
        self.young_end = wanted_end.min(self.committed_end);
        if self.young_end < wanted_end {
            self.policy.capacity = self.committed_end - start;
        }
        true
    }

    fn grow(&mut self, needed_end: u32, wanted_end: u32) -> bool {
        let committed_end = self.committed_end;
        let more_for = |end: u32| end.saturating_sub(committed_end).next_multiple_of(STEP);
        let (needed, wanted) = (more_for(needed_end), more_for(wanted_end));
        let granted = match self.has_chosen_limit {
            true => Some(wanted),
            false => self
                .budget
                .claim_between(with_tables(needed), with_tables(wanted))
                .map(|granted| without_tables(granted) / STEP * STEP),
        };
        granted.is_some_and(|granted| {
            self.commit(committed_end + granted) || self.commit(committed_end + needed)
        })
    }

    /// Makes the heap usable up to `end`, whatever the budget says. Only the kernel can refuse.
    pub(super) fn commit(&mut self, end: u32) -> bool {
        if end > self.committed_end {
            let end = self.whole_steps(end);
            if end > self.region.end() || self.region.commit(self.committed_end..end).is_err() {
                return false;
            }
            self.set_committed_end(end);
        }
        true
    }

    /// Gives back what lies more than `slack` above the young part.
    pub(super) fn shrink(&mut self, slack: u32) {
        let end = self.whole_steps(self.top + self.policy.young_size(self.used()));
        if self.committed_end.saturating_sub(end) > slack
            && self.region.decommit(end..self.committed_end)
        {
            self.touched_end = self.touched_end.min(end);
            self.set_committed_end(end);
        }
    }

    /// Finds out how large the heap could become now, since others share the device.
    pub(super) fn update_capacity(&mut self) {
        let end = self.committed_end.min(self.end);
        let spare = match self.has_chosen_limit {
            true => self.end - end,
            false => without_tables(self.budget.spare(with_tables(self.end - end))),
        };
        self.policy.capacity = end + spare - self.region.start();
    }

    fn whole_steps(&self, end: u32) -> u32 {
        self.region.start() + (end - self.region.start()).next_multiple_of(STEP)
    }

    fn set_committed_end(&mut self, end: u32) {
        self.committed_end = end;
        self.budget.promise(self.region.start()..end);
    }
}

fn with_tables(size: u32) -> u64 {
    u64::from(size) + u64::from(size.div_ceil(HEAP_PER_TABLE_BYTE))
}

fn without_tables(size: u64) -> u32 {
    (size - size.div_ceil(u64::from(HEAP_PER_TABLE_BYTE) + 1)) as u32
}
