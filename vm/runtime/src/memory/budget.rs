//! Keeps the process within the memory that the device has.
//!
//! Whatever a program can grow without bound (the heap, stacks, direct buffers, zlib's streams)
//! *claims* its bytes first, and a refusal becomes an `OutOfMemoryError`. Nothing is given back:
//! claims use up a credit, and when that is gone the kernel is asked again what is available. So
//! freed memory, the VM's own tables and other processes all count without being tracked.

use std::ops::Range;

use super::{device, region};
use crate::sync::Mutex;

/// Left unclaimed, for the kernel, the pages of code that are in use, and the VM's own tables.
const MARGIN: u64 = 3 << 20;
/// The same, where the kernel limits what may be made writable. Code does not count there.
const COMMIT_MARGIN: u64 = 2 << 20;
/// The same, where it limits address space. The library's own threads must find stacks in it.
const ADDRESS_MARGIN: u64 = 10 << 20;
/// What a program may claim before the kernel is first asked. With less it could not even fail.
const FIRST_CREDIT: u64 = 1 << 20;
/// One answer of the kernel is relied on for this fraction of what was spare.
const CREDIT_DIVISOR: u64 = 4;
/// With less to spare than this, a few claims whose pages are not yet touched could exceed it.
const TIGHT: u64 = 256 << 20;

struct Budget {
    credit: u64,
    /// Claimed pages that the kernel does not count until they are touched.
    promised: Range<u32>,
}

static BUDGET: Mutex<Budget> = Mutex::new(Budget { credit: FIRST_CREDIT, promised: 0..0 });

/// What the device has, with `available` less the margin.
pub fn survey() -> device::Memory {
    let mut budget = BUDGET.lock();
    let memory = budget.measure();
    budget.credit = budget.credit.max(memory.available / CREDIT_DIVISOR);
    memory
}

/// For a zygote's child, which must not rely on what the kernel told its parent.
pub fn renew() {
    BUDGET.lock().credit = FIRST_CREDIT;
}

pub fn claim(size: u64) -> bool {
    claim_between(size, size).is_some()
}

/// At least `needed` bytes, and as many of `wanted` as are spare.
pub fn claim_between(needed: u64, wanted: u64) -> Option<u64> {
    let mut budget = BUDGET.lock();
    if let Some(left) = budget.credit.checked_sub(wanted) {
        budget.credit = left;
        return Some(wanted);
    }
    let spare = budget.measure().available;
    let granted = Some(wanted.min(spare)).filter(|&granted| granted >= needed);
    budget.credit = (spare - granted.unwrap_or(0)) / CREDIT_DIVISOR;
    granted
}

/// Whether a new mapping of this size leaves the VM room under `ulimit -v`.
pub fn has_address_space(size: u64) -> bool {
    device::mappable().is_none_or(|mappable| size + ADDRESS_MARGIN <= mappable)
}

/// How much of `wanted` a claim would get now.
pub fn spare(wanted: u64) -> u64 {
    let budget = BUDGET.lock();
    if wanted <= budget.credit { wanted } else { wanted.min(budget.measure().available) }
}

/// Says which pages the heap has claimed, since it may touch them much later.
pub fn promise(pages: Range<u32>) {
    BUDGET.lock().promised = pages;
}

/// Whether other claimed pages should be touched at once, for the kernel to count them.
pub fn is_tight() -> bool {
    BUDGET.lock().credit < TIGHT / CREDIT_DIVISOR
}

impl Budget {
    fn measure(&self) -> device::Memory {
        let device::Memory { total, available } = device::memory();
        let untouched =
            (self.promised.len() as u64).saturating_sub(region::resident_bytes(&self.promised));
        let touchable = available.saturating_sub(untouched + MARGIN);
        let committable =
            device::committable().map_or(u64::MAX, |it| it.saturating_sub(COMMIT_MARGIN));
        device::Memory { total, available: touchable.min(committable) }
    }
}
