//! Chooses the method that a call runs. Nothing here allocates, blocks or throws.
//!
//! There are no interface tables. A vtable has an entry for every interface method too, and each
//! dex file has a small cache of where its interfaces' methods were found.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dexfmt::AccessFlags;

use super::dex_file::INTERFACE_CACHE_SIZE;
use super::{Class, Method};

impl Class {
    /// What a virtual or interface call of `method` runs on an instance of this class. `None` if
    /// the method is not virtual, or the class does not implement its interface with a public one.
    #[inline(always)]
    pub fn select(&self, method: &Method) -> Option<&'static Method> {
        match method.vtable_index() {
            Some(index) => self.vtable().get(index as usize).map(|entry| entry.get()),
            None => self.select_interface(method),
        }
    }

    /// An entry of the cache is the class, then the vtable index, then the bits of the method's
    /// number that the entry's position does not imply.
    #[inline(always)]
    pub fn select_interface(&self, method: &Method) -> Option<&'static Method> {
        let position = ((self.address() >> 2 ^ method.number) % INTERFACE_CACHE_SIZE) as usize;
        let key = u64::from(self.address()) | u64::from(method.number / INTERFACE_CACHE_SIZE) << 48;
        let cached = self.cached(&method.file.get().interface_cache[position], key);
        cached.or_else(|| self.search_vtable(method, position, key))
    }

    #[inline(always)]
    fn cached(&self, entry: &AtomicU64, key: u64) -> Option<&'static Method> {
        let index = Some(entry.load(Relaxed) ^ key).filter(|rest| rest & !(0xffff << 32) == 0)?;
        self.vtable().get((index >> 32) as usize).map(|entry| entry.get())
    }

    /// What a new entry displaces is kept, so that two calls which share a position need no searches.
    #[inline(never)]
    fn search_vtable(&self, method: &Method, position: usize, key: u64) -> Option<&'static Method> {
        let file = method.file.get();
        let (entry, displaced) =
            (&file.interface_cache[position], &file.displaced_entries[position]);
        if let found @ Some(_) = self.cached(displaced, key) {
            return found;
        }
        if !method.is_virtual() || !self.is_subtype_of(method.class()) {
            return None;
        }
        let index = self.vtable().iter().position(|entry| {
            entry.selector == method.selector && entry.access.contains(AccessFlags::PUBLIC)
        })?;
        match entry.swap(key | (index as u64) << 32, Relaxed) {
            0 => {}
            older => displaced.store(older, Relaxed),
        }
        Some(self.vtable()[index].get())
    }
}
