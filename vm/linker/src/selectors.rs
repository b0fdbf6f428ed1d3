//! Numbers the signatures of virtual methods, in the order in which they are first seen.

use std::num::NonZeroU32;

use dexfmt::reserve::name_hash;
use fulmar_memory::{Arena, Low, LowSlice};
use fulmar_object::{Method, Selector, Signature};
use hashbrown::HashTable;

/// A signature's hash, which is the same on every machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Key(u32);

impl Key {
    /// A `HashTable` uses the bits at both ends.
    fn widen(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// A signature, as the first method that had it.
#[derive(Clone, Copy)]
#[repr(C)]
struct Numbered {
    key: Key,
    method: Low<Method>,
}

#[derive(Default)]
pub(crate) struct Selectors {
    /// Those of the prepared classes, in order of key.
    prepared: &'static [Numbered],
    added: HashTable<Numbered>,
    count: u32,
}

/// The form in which they are mapped from a file.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct StoredSelectors {
    sorted: LowSlice<Numbered>,
    count: u32,
}

impl Selectors {
    pub fn key(signature: &Signature) -> Key {
        let mix = |hash: u32, &letter: &u8| hash.wrapping_mul(31).wrapping_add(letter.into());
        Key(signature.shorty().iter().fold(name_hash(signature.name().0), mix))
    }

    pub fn find(&self, key: Key, signature: &Signature) -> Option<Selector> {
        let is_equal =
            |known: &Numbered| known.key == key && known.method.signature() == *signature;
        let prepared = &self.prepared[self.prepared.partition_point(|known| known.key < key)..];
        let prepared = prepared.iter().take_while(|known| known.key == key).find(|it| is_equal(it));
        prepared.or_else(|| self.added.find(key.widen(), is_equal))?.method.selector
    }

    /// A number for a signature that was not found.
    pub fn next(&mut self) -> Selector {
        self.count += 1;
        Selector(NonZeroU32::new(self.count).expect("there are fewer methods"))
    }

    /// Once the first method with a new signature has been defined.
    pub fn add(&mut self, key: Key, method: &'static Method) {
        let numbered = Numbered { key, method: Low::new(method) };
        self.added.insert_unique(key.widen(), numbered, |known| known.key.widen());
    }

    pub fn store(&self, records: &Arena) -> StoredSelectors {
        let mut sorted: Vec<_> = self.prepared.iter().chain(&self.added).copied().collect();
        sorted.sort_by_key(|known| (known.key, known.method.address()));
        StoredSelectors { sorted: LowSlice::new(records.keep_all(sorted)), count: self.count }
    }

    pub fn resume(stored: StoredSelectors) -> Self {
        Self { prepared: stored.sorted.get(), added: HashTable::new(), count: stored.count }
    }
}
