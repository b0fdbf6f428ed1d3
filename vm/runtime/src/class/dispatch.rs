//! Chooses the method that a call runs. Nothing here allocates, blocks or throws.
//!
//! There are no interface tables. A vtable has an entry for every interface method too, and one
//! global cache guesses which. Comparing selectors checks the guess, so the cache needs no keys
//! and threads may race on it.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use dexfmt::AccessFlags;

use super::{Class, Method};
use crate::memory::Low;

const GUESS_COUNT: usize = 2048;

static GUESSES: [AtomicU16; GUESS_COUNT] = [const { AtomicU16::new(0) }; GUESS_COUNT];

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

    #[inline(always)]
    pub fn select_interface(&self, method: &Method) -> Option<&'static Method> {
        let guess = &GUESSES[((self.address() ^ method.address()) >> 3) as usize % GUESS_COUNT];
        match self.vtable().get(guess.load(Relaxed) as usize) {
            Some(&entry) if implements(entry, method) => Some(entry.get()),
            _ => self.search_vtable(method, guess),
        }
    }

    #[inline(never)]
    fn search_vtable(&self, method: &Method, guess: &AtomicU16) -> Option<&'static Method> {
        if !self.is_subtype_of(method.class()) {
            return None;
        }
        let index = self.vtable().iter().position(|&entry| implements(entry, method))?;
        guess.store(index as u16, Relaxed);
        Some(self.vtable()[index].get())
    }
}

#[inline(always)]
fn implements(entry: Low<Method>, method: &Method) -> bool {
    entry.selector == method.selector && entry.access.contains(AccessFlags::PUBLIC)
}
