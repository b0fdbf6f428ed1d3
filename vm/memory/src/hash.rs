//! Hashes for tables that keep each entry's, so that growing reads no text.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, PartialEq)]
pub struct ShortHash(u32);

impl ShortHash {
    pub fn of(value: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(value) as u32)
    }

    /// A `HashTable` uses the bits at both ends.
    pub fn widen(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}
