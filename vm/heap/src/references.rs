//! Clears weak, soft and phantom references, and hands them to Java to be queued.

use fulmar_memory::sync::{Condvar, Mutex};
use fulmar_object::{NoGc, Object, Slot};

use crate::slots::reference_fields;

/// A list through `Reference.discovered`.
pub struct ClearedReferences {
    /// A root.
    pub(crate) head: Slot,
    /// Held to change the head.
    lock: Mutex<()>,
    grew: Condvar,
}

impl Default for ClearedReferences {
    fn default() -> Self {
        Self { head: Slot::null(), lock: Mutex::default(), grew: Condvar::new() }
    }
}

impl ClearedReferences {
    pub(crate) fn clear_dead<'a>(
        &self,
        references: impl Iterator<Item = Object<'a>>,
        is_live: impl Fn(Object<'a>) -> bool,
    ) {
        let _lock = self.lock.lock();
        let old_head = self.head.bits();
        for reference in references {
            let fields = reference_fields(reference.class());
            if reference.follow(fields.referent).is_some_and(|referent| !is_live(referent)) {
                reference.field(fields.referent).clear();
                if reference.follow(fields.queue).is_some() {
                    // SAFETY: the head is a root. The reference is being collected, so it needs no card.
                    unsafe {
                        reference.field(fields.discovered).set(self.head.get(reference.no_gc()));
                        self.head.set(Some(reference));
                    }
                }
            }
        }
        if self.head.bits() != old_head {
            self.grew.notify_all();
        }
    }

    /// Blocks until the list is not empty.
    pub fn wait(&self) {
        drop(self.grew.wait_until(self.lock.lock(), |()| !self.head.is_null()));
    }

    pub fn is_empty(&self) -> bool {
        let _lock = self.lock.lock();
        self.head.is_null()
    }

    pub fn take<'a>(&self, no_gc: NoGc<'a>) -> Option<Object<'a>> {
        let _lock = self.lock.lock();
        self.head.get(no_gc).inspect(|_| self.head.clear())
    }
}
