//! The table of interned strings, which holds them weakly.

use fulmar_memory::ShortHash;
use fulmar_memory::sync::Mutex;
use fulmar_object::{NoGc, Object, Slot};
use hashbrown::HashTable;

use crate::COLLECTOR;

type Entry = (ShortHash, Slot);

#[derive(Default)]
pub struct Interned(Mutex<Tables>);

/// Those that were interned since the last collection are apart, for a young one to sweep.
#[derive(Default)]
struct Tables {
    old: HashTable<Entry>,
    recent: HashTable<Entry>,
}

impl Interned {
    /// The first string with this hash that was equal, which may be this one.
    pub fn intern<'a>(
        &self,
        string: Object<'a>,
        hash: ShortHash,
        is_equal: impl Fn(Object<'a>) -> bool,
    ) -> Object<'a> {
        let Tables { old, recent } = &mut *self.0.lock();
        let held = |(_, slot): &Entry| slot.get(string.no_gc());
        let matches = |entry: &Entry| entry.0 == hash && held(entry).is_some_and(&is_equal);
        let found = [&*old, recent].into_iter().find_map(|table| table.find(hash.widen(), matches));
        found.and_then(held).unwrap_or_else(|| {
            let slot = Slot::null();
            // SAFETY: the collector updates the table.
            unsafe { slot.set(Some(string)) };
            insert(recent, (hash, slot));
            string
        })
    }

    /// In no order.
    pub fn all<'a>(&self, no_gc: NoGc<'a>) -> Vec<Object<'a>> {
        let Tables { old, recent } = &*self.0.lock();
        old.iter().chain(recent).filter_map(|(_, slot)| slot.get(no_gc)).collect()
    }

    /// Forgets the dead strings, and has `relocate` update the rest.
    pub(crate) fn sweep(
        &self,
        is_full: bool,
        is_live: impl Fn(Object<'_>) -> bool,
        relocate: impl Fn(&Slot),
    ) {
        let Tables { old, recent } = &mut *self.0.lock();
        let survives = |(_, slot): &Entry| {
            slot.get(COLLECTOR).filter(|&it| is_live(it)).inspect(|_| relocate(slot)).is_some()
        };
        if is_full {
            old.retain(|entry| survives(entry));
            old.shrink_to(2 * old.len(), rehash);
        }
        std::mem::take(recent).into_iter().filter(survives).for_each(|entry| insert(old, entry));
    }
}

fn insert(table: &mut HashTable<Entry>, entry: Entry) {
    table.insert_unique(entry.0.widen(), entry, rehash);
}

fn rehash((hash, _): &Entry) -> u64 {
    hash.widen()
}
