//! Keeps the process within the memory that the device has.
//!
//! Whatever a program can grow without bound (the heap, stacks, direct buffers, zlib's streams)
//! *claims* its bytes first, and a refusal becomes an `OutOfMemoryError`. Nothing is given back:
//! claims use up a credit, and when that is gone the kernel is asked again what is available. So
//! freed memory, the VM's own tables and other processes all count without being tracked.

use std::ops::Range;

use crate::sync::Mutex;
use crate::{device, region};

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

pub struct Budget(Mutex<Account>);

struct Account {
    credit: u64,
    /// Claimed pages that the kernel does not count until they are touched.
    promised: Range<u32>,
}

impl Default for Budget {
    fn default() -> Self {
        Self(Mutex::new(Account { credit: FIRST_CREDIT, promised: 0..0 }))
    }
}

impl Budget {
    /// What the device has, with `available` less the margin.
    pub fn survey(&self) -> device::Memory {
        let mut account = self.0.lock();
        let memory = account.measure();
        account.credit = account.credit.max(memory.available / CREDIT_DIVISOR);
        memory
    }

    /// For a zygote's child, which must not rely on what the kernel told its parent.
    pub fn renew(&self) {
        self.0.lock().credit = FIRST_CREDIT;
    }

    pub fn claim(&self, size: u64) -> bool {
        self.claim_between(size, size).is_some()
    }

    /// At least `needed` bytes, and as many of `wanted` as are spare.
    pub fn claim_between(&self, needed: u64, wanted: u64) -> Option<u64> {
        let mut account = self.0.lock();
        if let Some(left) = account.credit.checked_sub(wanted) {
            account.credit = left;
            return Some(wanted);
        }
        let spare = account.measure().available;
        let granted = Some(wanted.min(spare)).filter(|&granted| granted >= needed);
        account.credit = (spare - granted.unwrap_or(0)) / CREDIT_DIVISOR;
        granted
    }

    /// How much of `wanted` a claim would get now.
    pub fn spare(&self, wanted: u64) -> u64 {
        let account = self.0.lock();
        if wanted <= account.credit { wanted } else { wanted.min(account.measure().available) }
    }

    /// Says which pages the heap has claimed, since it may touch them much later.
    pub fn promise(&self, pages: Range<u32>) {
        self.0.lock().promised = pages;
    }

    /// Whether other claimed pages should be touched at once, for the kernel to count them.
    pub fn is_tight(&self) -> bool {
        self.0.lock().credit < TIGHT / CREDIT_DIVISOR
    }
}

/// Whether a new mapping of this size leaves the VM room under `ulimit -v`.
pub fn has_address_space(size: u64) -> bool {
    device::mappable().is_none_or(|mappable| size + ADDRESS_MARGIN <= mappable)
}

impl Account {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_claim_gets_more_than_the_device_has() {
        let (budget, total) = (Budget::default(), device::memory().total);
        assert!(budget.claim(FIRST_CREDIT));
        assert!(!budget.claim(total + 1));
        assert!(budget.claim_between(1, total + 1).is_some_and(|granted| granted < total));
    }
}
