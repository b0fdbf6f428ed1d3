//! How a thread sleeps until it is unparked, notified or interrupted.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use super::Thread;
use crate::loader::known;
use crate::sync::{Condvar, Mutex};

#[derive(Default)]
pub(super) struct Parker {
    events: Mutex<Events>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct Events {
    permit: bool,
    pub(super) notified: bool,
    /// The interrupt flag is in the heap, out of a sleeper's reach. This says to look at it.
    maybe_interrupted: bool,
    is_asleep: bool,
}

impl Parker {
    pub(super) fn signal(&self, event: impl FnOnce(&mut Events)) {
        let mut events = self.events.lock();
        event(&mut events);
        if events.is_asleep {
            self.changed.notify_one();
        }
    }
}

impl Thread {
    /// `LockSupport.park`.
    pub fn park(&self, deadline: Option<Instant>) {
        self.sleep(deadline, |events| &mut events.permit);
    }

    /// May be called on any live thread.
    pub fn unpark(&self) {
        self.parker.signal(|events| events.permit = true);
    }

    /// May be called on any live thread, after its interrupt flag is set.
    pub fn wake_for_interrupt(&self) {
        self.parker.signal(|events| events.maybe_interrupted = true);
    }

    /// Sleeps until the event, which it consumes, an interrupt or the deadline.
    pub(super) fn sleep(&self, deadline: Option<Instant>, event: fn(&mut Events) -> &mut bool) {
        let Parker { events, changed } = &self.parker;
        while !std::mem::take(event(&mut events.lock()))
            && !self.is_interrupted()
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            self.blocking(|| {
                let mut events = changed.wait_until_or(events.lock(), deadline, |events| {
                    events.is_asleep = true;
                    *event(events) || std::mem::take(&mut events.maybe_interrupted)
                });
                events.is_asleep = false;
            });
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.parker.events.lock().is_asleep
    }

    fn is_interrupted(&self) -> bool {
        let java_thread = self.java_thread().get();
        java_thread.is_some_and(|thread| thread.field(known().thread_interrupted).load(SeqCst) != 0)
    }
}
