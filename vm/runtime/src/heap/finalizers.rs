//! Finds the objects whose finalizers are due, and keeps them until Java has run those.

use std::collections::VecDeque;

use super::{Object, Slot};
use crate::sync::{Condvar, Mutex};
use crate::thread::Thread;

pub(super) struct Finalizers {
    /// Weak, and oldest first.
    registered: Vec<Slot>,
    /// How many of those were there at the last collection, and so are old.
    old_count: usize,
    /// Roots, which are all old between collections.
    due: VecDeque<Slot>,
}

pub(super) static FINALIZERS: Mutex<Finalizers> =
    Mutex::new(Finalizers { registered: Vec::new(), old_count: 0, due: VecDeque::new() });
static BECAME_DUE: Condvar = Condvar::new();

pub fn register(object: Object) {
    let slot = Slot::null();
    slot.set(Some(object));
    FINALIZERS.lock().registered.push(slot);
}

/// Waits for an object whose finalizer is due. It counts as due until it is [`finish`]ed.
pub fn next_due(thread: &Thread) -> Option<Object> {
    thread.blocking(|| drop(BECAME_DUE.wait_until(FINALIZERS.lock(), |it| !it.due.is_empty())));
    FINALIZERS.lock().due.front()?.get()
}

pub fn finish(_: &Thread) {
    FINALIZERS.lock().due.pop_front();
}

pub fn due_count(_: &Thread) -> u32 {
    FINALIZERS.lock().due.len() as u32
}

impl Finalizers {
    pub(super) fn due(&self) -> impl Iterator<Item = &Slot> {
        self.due.iter()
    }

    /// Makes the dead objects due. Gives the position of the first of them among those that are.
    pub(super) fn find_dead(&mut self, is_full: bool, is_live: impl Fn(Object) -> bool) -> usize {
        if is_full {
            self.old_count = 0;
        }
        let first = self.due.len();
        let is_dead = |slot: &mut Slot| !slot.get().is_some_and(&is_live);
        self.due.extend(self.registered.extract_if(self.old_count.., is_dead));
        if self.due.len() > first {
            BECAME_DUE.notify_one();
        }
        first
    }

    /// Follows [`find_dead`](Self::find_dead), and updates the objects that may move.
    pub(super) fn relocate(&mut self, first_due: usize, relocate: impl Fn(&Slot)) {
        self.due.range(first_due..).chain(&self.registered[self.old_count..]).for_each(relocate);
        if self.old_count == 0 {
            self.registered.shrink_to(2 * self.registered.len());
            self.due.shrink_to(2 * self.due.len());
        }
        self.old_count = self.registered.len();
    }
}
