//! How a thread sleeps until it is unparked, notified or interrupted.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use super::Thread;
use crate::loader::known;
use crate::sync::{Deadline, Mutex, TimedCondvar};

#[derive(Default)]
pub(super) struct Parker {
    events: Mutex<Events>,
    changed: TimedCondvar,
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
    pub fn park(&self, deadline: Deadline) {
        self.sleep_until(deadline, |events| &mut events.permit);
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
        self.sleep_until(deadline.map_or(Deadline::Never, Deadline::Monotonic), event);
    }

    fn sleep_until(&self, deadline: Deadline, event: fn(&mut Events) -> &mut bool) {
        let Parker { events, changed } = &self.parker;
        while !std::mem::take(event(&mut events.lock()))
            && !self.is_interrupted()
            && !deadline.has_passed()
        {
            self.blocking(|| {
                let mut state = events.lock();
                if !*event(&mut state) && !std::mem::take(&mut state.maybe_interrupted) {
                    state.is_asleep = true;
                    changed.unlock_and_wait(state, deadline);
                    events.lock().is_asleep = false;
                }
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
