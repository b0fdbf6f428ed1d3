//! Clears weak, soft and phantom references, and hands them to Java to be queued.

use super::{Object, Slot};
use crate::loader::reference_fields;
use crate::sync::{Condvar, Mutex};
use crate::thread::Thread;

/// A root: the head of the list through `Reference.discovered`.
pub(super) static CLEARED: Slot = Slot::null();
/// Held to change `CLEARED`.
static LOCK: Mutex<()> = Mutex::new(());
static GREW: Condvar = Condvar::new();

pub(super) fn clear_dead(
    references: impl Iterator<Item = Object>,
    is_live: impl Fn(Object) -> bool,
) {
    let _lock = LOCK.lock();
    let old_head = CLEARED.get();
    for reference in references {
        let fields = reference_fields();
        if reference.field(fields.referent).get().is_some_and(|referent| !is_live(referent)) {
            reference.field(fields.referent).set(None);
            // The reference is being collected too, so it needs no card.
            if reference.field(fields.queue).get().is_some() {
                reference.field(fields.discovered).set(CLEARED.get());
                CLEARED.set(Some(reference));
            }
        }
    }
    if CLEARED.get() != old_head {
        GREW.notify_all();
    }
}

pub fn await_cleared(thread: &Thread) {
    thread.blocking(|| drop(GREW.wait_until(LOCK.lock(), |()| CLEARED.bits() != 0)));
}

pub fn has_cleared(_: &Thread) -> bool {
    let _lock = LOCK.lock();
    CLEARED.bits() != 0
}

pub fn take_cleared(_: &Thread) -> Option<Object> {
    let _lock = LOCK.lock();
    CLEARED.take()
}
