//! Finds the objects whose finalizers are due, and keeps them until Java has run those.

use std::collections::VecDeque;

use fulmar_memory::sync::{Condvar, Mutex};
use fulmar_object::{NoGc, Object, Slot};

use crate::COLLECTOR;

#[derive(Default)]
pub struct Finalizers {
    pub(crate) lists: Mutex<Lists>,
    became_due: Condvar,
}

#[derive(Default)]
pub(crate) struct Lists {
    /// Weak, and oldest first.
    registered: Vec<Slot>,
    /// How many of those were there at the last collection, and so are old.
    old_count: usize,
    /// Roots, which are all old between collections.
    due: VecDeque<Slot>,
}

impl Finalizers {
    pub fn register(&self, object: Object<'_>) {
        let slot = Slot::null();
        // SAFETY: the collector updates the list.
        unsafe { slot.set(Some(object)) };
        self.lists.lock().registered.push(slot);
    }

    /// Blocks until a finalizer is due.
    pub fn wait(&self) {
        drop(self.became_due.wait_until(self.lists.lock(), |lists| !lists.due.is_empty()));
    }

    /// The object counts as due until it is [`finish`](Self::finish)ed.
    pub fn next_due<'a>(&self, no_gc: NoGc<'a>) -> Option<Object<'a>> {
        self.lists.lock().due.front()?.get(no_gc)
    }

    pub fn finish(&self) {
        self.lists.lock().due.pop_front();
    }

    pub fn due_count(&self) -> u32 {
        self.lists.lock().due.len() as u32
    }

    /// Wakes the thread that runs finalizers, if some have become due since `first_due`.
    pub(crate) fn announce(&self, lists: &Lists, first_due: usize) {
        if lists.due.len() > first_due {
            self.became_due.notify_one();
        }
    }
}

impl Lists {
    pub(super) fn due(&self) -> impl Iterator<Item = &Slot> {
        self.due.iter()
    }

    /// Makes the dead objects due. Gives the position of the first of them among those that are.
    pub(super) fn find_dead(
        &mut self,
        is_full: bool,
        is_live: impl Fn(Object<'_>) -> bool,
    ) -> usize {
        if is_full {
            self.old_count = 0;
        }
        let first = self.due.len();
        let is_dead = |slot: &mut Slot| !slot.get(COLLECTOR).is_some_and(&is_live);
        self.due.extend(self.registered.extract_if(self.old_count.., is_dead));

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
