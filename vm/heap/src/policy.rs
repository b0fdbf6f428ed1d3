//! How large the heap and its young part may grow, when to collect all of it, and when to give up.

use fulmar_memory::device;

const MIN_YOUNG_SIZE: u32 = 512 << 10;
const MAX_YOUNG_SIZE: u32 = 16 << 20;
/// The young part is sized so that about one byte in this many survives.
const YOUNG_PER_SURVIVOR: u32 = 10;
/// The young part takes at most one byte in this many that the device has available.
const AVAILABLE_PER_YOUNG: u64 = 8;
/// How much old objects may grow, at the least, between full collections.
const MIN_OLD_GROWTH: u32 = 1 << 20;
/// Old objects also die without growing. So they are looked at again once this many times their
/// size has been allocated.
const ALLOCATION_PER_OLD: u64 = 64;
/// Soft references go while less than one byte in this many is free.
const PRESSED_DIVISOR: u32 = 4;
/// A full collection that leaves less than one byte in this many free was futile.
const FUTILE_DIVISOR: u32 = 50;
/// After so many of those in a row, the program is told that memory has run out.
const MAX_FUTILE_COLLECTIONS: u32 = 3;
/// A young part smaller than this spends more time in collections than in the program.
const CRAMPED_YOUNG_SIZE: u32 = 64 << 10;

const MIN_DEFAULT_LIMIT: u64 = 1 << 20;
/// What a 32-bit process can count on finding in one piece.
const MAX_DEFAULT_LIMIT: u64 = 1 << 30;

/// How much a collection covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Young,
    Full,
    /// Full, and clears soft references.
    Exhaustive,
}

/// All sizes are in bytes.
pub(super) struct Policy {
    /// The heap's limit, or as much of it as the device can give now.
    pub(super) capacity: u32,
    young_size: u32,
    max_young_size: u32,
    /// After the last full collection.
    live: u32,
    /// Since then.
    allocated: u64,
    promoted: u32,
    /// Whether that collection found much of what had been promoted dead.
    promotes_too_soon: bool,
    futile_collections: u32,
}

impl Policy {
    pub(super) fn new(capacity: u32, device: device::Memory) -> Self {
        let affordable = (device.available / AVAILABLE_PER_YOUNG).min(MAX_YOUNG_SIZE.into()) as u32;
        Self {
            capacity,
            young_size: MIN_YOUNG_SIZE,
            max_young_size: affordable.max(MIN_YOUNG_SIZE),
            live: 0,
            allocated: 0,
            promoted: 0,
            promotes_too_soon: false,
            futile_collections: 0,
        }
    }

    /// How much may be allocated before the next collection.
    pub(super) fn young_size(&self, used: u32) -> u32 {
        self.young_size.min(self.room(used)) & !7
    }

    /// The least that the next collection should cover.
    pub(super) fn next_extent(&self, old_size: u32) -> Extent {
        // Growing by the live size makes full collections cost a constant for each promoted byte.
        let growth = self.live.max(MIN_OLD_GROWTH).max(self.young_size / 2);
        let has_grown = old_size > self.live + growth.min(self.room(self.live) / 2);
        let is_stale =
            self.allocated > ALLOCATION_PER_OLD * u64::from(old_size.max(MIN_OLD_GROWTH));
        let is_cramped = self.room(old_size) < CRAMPED_YOUNG_SIZE && self.is_nearly_full(old_size);
        if self.futile_collections >= MAX_FUTILE_COLLECTIONS {
            Extent::Exhaustive
        } else if !has_grown && !is_stale && !is_cramped {
            Extent::Young
        } else if self.room(self.live) < self.capacity / PRESSED_DIVISOR {
            Extent::Exhaustive
        } else {
            Extent::Full
        }
    }

    /// A collection costs what survives it, so a program whose objects last gets a larger young
    /// part, in which more of them have time to die. That is wasted on those that never do, as at
    /// start-up, so it grows slowly until promoted objects have been seen to die.
    pub(super) fn after_young(&mut self, allocated: u32, survived: u32) {
        self.allocated += u64::from(allocated);
        self.promoted = self.promoted.saturating_add(survived);
        let step = self.young_size / 8;
        let growth = if self.promotes_too_soon { self.young_size } else { step };
        let wanted = survived.saturating_mul(YOUNG_PER_SURVIVOR);
        let wanted = wanted.clamp(self.young_size - step, self.young_size + growth);
        self.young_size = wanted.clamp(MIN_YOUNG_SIZE, self.max_young_size);
    }

    pub(super) fn after_full(&mut self, live: u32) {
        self.promotes_too_soon = live.saturating_sub(self.live) < self.promoted / 2;
        (self.live, self.allocated, self.promoted) = (live, 0, 0);
        self.young_size =
            self.young_size.min(live.saturating_mul(YOUNG_PER_SURVIVOR).max(MIN_YOUNG_SIZE));
        if !self.is_nearly_full(live) {
            self.futile_collections = 0;
        }
    }

    /// Whether an allocation should fail although it fits, after an exhaustive collection for it.
    /// Going on would mean collecting nearly all the time.
    pub(super) fn gives_up(&mut self) -> bool {
        self.futile_collections += u32::from(self.is_nearly_full(self.live));
        self.futile_collections >= MAX_FUTILE_COLLECTIONS
    }

    /// The program has been told, and may use what room is left to deal with that.
    pub(super) fn after_error(&mut self) {
        self.futile_collections = 0;
    }

    fn room(&self, used: u32) -> u32 {
        self.capacity.saturating_sub(used)
    }

    pub(super) fn is_nearly_full(&self, used: u32) -> bool {
        self.room(used) < self.capacity / FUTILE_DIVISOR
    }
}

/// Half of the device's memory, if that is available, and half of any limit on address space.
pub(super) fn default_limit(device: device::Memory, mappable: Option<u64>) -> u32 {
    let limit = (device.total / 2).min(device.available).min(mappable.unwrap_or(u64::MAX) / 2);
    limit.clamp(MIN_DEFAULT_LIMIT, MAX_DEFAULT_LIMIT) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u32 = 1 << 20;

    fn device(total: u64, available: u64) -> device::Memory {
        device::Memory { total: total << 20, available: available << 20 }
    }

    fn with_live(live: u32) -> Policy {
        let mut policy = Policy::new(100 * MIB, device(4000, 2000));
        policy.after_full(live);
        policy
    }

    #[test]
    fn the_young_part_doubles_only_once_promoted_objects_have_died() {
        let size_after = |live| {
            let mut policy = with_live(0);
            policy.after_young(MIB, MIB);
            policy.after_full(live);
            policy.after_young(MIB, MIB);
            policy.young_size(0) >> 10
        };
        assert_eq!([size_after(MIB), size_after(MIB / 4)], [648, 1152]);
    }

    #[test]
    fn the_young_part_follows_what_survives() {
        let mut policy = with_live(0);
        (0..20).for_each(|_| policy.after_young(0, 400 << 10));
        assert_eq!(policy.young_size(0), 4000 << 10);
        (0..40).for_each(|_| policy.after_young(0, 0));
        assert_eq!(policy.young_size(0), MIN_YOUNG_SIZE);
        assert_eq!(policy.young_size(100 * MIB - 64), 64);
    }

    #[test]
    fn a_small_device_has_a_small_young_part() {
        let mut policy = Policy::new(8 * MIB, device(22, 8));
        (0..10).for_each(|_| policy.after_young(0, MIB));
        assert_eq!(policy.young_size(0), MIB);
    }

    #[test]
    fn a_full_collection_comes_before_the_heap_is_full() {
        let extents = |live, sizes: [u32; 2]| sizes.map(|it| with_live(live).next_extent(it * MIB));
        assert_eq!(extents(10 * MIB, [20, 21]), [Extent::Young, Extent::Full]);
        assert_eq!(extents(70 * MIB, [85, 86]), [Extent::Young, Extent::Full]);
        assert_eq!(extents(80 * MIB, [90, 91]), [Extent::Young, Extent::Exhaustive]);
    }

    #[test]
    fn old_objects_that_do_not_grow_are_looked_at_again() {
        let mut policy = with_live(10 * MIB);
        policy.after_young(640 * MIB, 0);
        assert_eq!(policy.next_extent(10 * MIB), Extent::Young);
        policy.after_young(MIB, 0);
        assert_eq!(policy.next_extent(10 * MIB), Extent::Full);
    }

    #[test]
    fn only_futile_collections_in_a_row_are_given_up() {
        let mut policy = with_live(0);
        let answers = [99, 99, 97, 99, 99, 99, 99].map(|live| {
            policy.after_full(live * MIB);
            policy.gives_up()
        });
        assert_eq!(answers, [false, false, false, false, false, true, true]);
        policy.after_error();
        assert!(!policy.gives_up());
    }

    #[test]
    fn the_default_limit_is_what_the_device_can_give() {
        assert_eq!(default_limit(device(128, 100), None), 64 * MIB);
        assert_eq!(default_limit(device(22, 9), None), 9 * MIB);
        assert_eq!(default_limit(device(128, 100), Some(60 << 20)), 30 * MIB);
        assert_eq!(default_limit(device(16, 0), None), MIB);
        assert_eq!(default_limit(device(8000, 7000), None), 1024 * MIB);
    }
}
