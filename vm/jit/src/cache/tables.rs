//! All that stored code reads of the process that it runs in. The code itself is never written.

use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::backend::LINK_HASH_BITS;
use crate::ir::Helper;

const MAX_HELPERS: usize = 64;
const BUCKETS: usize = 1 << LINK_HASH_BITS;
pub(super) const MAX_LINKS: usize = BUCKETS / 2;
pub(super) const MAX_STORED_TRACES: usize = 15 << 10;

/// It starts as zeros, and only the pages in use take memory.
#[repr(C)]
pub struct Tables {
    /// The address of each helper, by its number.
    pub(super) helpers: [AtomicU64; MAX_HELPERS],
    /// A hash table of the stored exits that lead to traces in the cache. A search goes upwards
    /// to the first empty entry, so there is room for all of them after the last bucket.
    pub(super) links: [Link; BUCKETS + MAX_LINKS],
    /// A byte for each stored trace, which it may test. Its meaning is the runtime's.
    pub(super) gates: [AtomicU8; MAX_STORED_TRACES],
}

#[repr(C)]
pub(super) struct Link {
    /// The return address of the exit's stub.
    from: AtomicU32,
    to: AtomicU32,
}

impl Tables {
    pub(super) fn add_helper(&self, helper: &Helper) {
        self.helpers[usize::from(helper.number)].store(helper.function.addr() as u64, Relaxed);
    }

    /// The entry for `from`, or else the empty one where it would go.
    fn search(&self, from: u32) -> &Link {
        let mut candidates = self.links[(from as usize >> 2) % BUCKETS..].iter();
        let found = candidates.find(|link| [from, 0].contains(&link.from.load(Relaxed)));
        found.expect("the table is never full")
    }

    pub(super) fn is_linked(&self, from: u32) -> bool {
        self.search(from).from.load(Relaxed) != 0
    }

    /// No thread may be running compiled code.
    pub(super) fn link(&self, from: u32, to: u32) {
        let link = self.search(from);
        link.from.store(from, Relaxed);
        link.to.store(to, Relaxed);
    }

    pub(super) fn unlink_all(&self) {
        let used = self.links.iter().filter(|link| link.from.load(Relaxed) != 0);
        used.for_each(|link| link.from.store(0, Relaxed));
    }
}
