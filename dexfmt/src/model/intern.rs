//! One shared copy of each symbol, which lives as long as the process.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

/// Enough that threads seldom wait for one another.
const SHARDS: usize = 64;

struct Entry<T> {
    /// Of the content, not the address, so that hash tables iterate alike on every run.
    hash: u64,
    value: T,
}

pub(super) struct Interned<T: 'static>(&'static Entry<T>);

pub(super) struct Interner<T: 'static>([Mutex<HashTable<Interned<T>>>; SHARDS]);

impl<T> Interner<T> {
    pub const fn new() -> Self {
        Self([const { Mutex::new(HashTable::new()) }; SHARDS])
    }

    /// Finds the value for which `key` stands, or makes it.
    pub fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> Interned<T> {
        let hash = FxBuildHasher.hash_one(key);
        // The table itself uses the lowest and the highest bits.
        let shard = &self.0[(hash >> 19) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = table.entry(hash, |found| matches(found.get()), |found| found.0.hash);
        *entry.or_insert_with(|| Interned(Box::leak(Box::new(Entry { hash, value: make() })))).get()
    }
}

impl<T> Interned<T> {
    pub fn get(self) -> &'static T {
        &self.0.value
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl<T: Ord> Ord for Interned<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if self == other { std::cmp::Ordering::Equal } else { self.get().cmp(other.get()) }
    }
}

impl<T: Ord> PartialOrd for Interned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
