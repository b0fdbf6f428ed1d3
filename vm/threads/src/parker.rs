//! What a sleeping thread waits on.

use fulmar_memory::sync::{Deadline, Mutex, TimedCondvar};

#[derive(Default)]
pub(crate) struct Parker {
    events: Mutex<Events>,
    changed: TimedCondvar,
}

#[derive(Default)]
pub(crate) struct Events {
    pub permit: bool,
    pub notified: bool,
    /// The interrupt flag is in the heap, out of a sleeper's reach. This says to look at it.
    pub maybe_interrupted: bool,
    is_asleep: bool,
}

/// Picks one of the events.
pub(crate) type Event = fn(&mut Events) -> &mut bool;

impl Parker {
    pub fn signal(&self, event: Event) {
        let mut events = self.events.lock();
        *event(&mut events) = true;
        if events.is_asleep {
            self.changed.notify_one();
        }
    }

    /// Says whether the event had happened.
    pub fn consume(&self, event: Event) -> bool {
        std::mem::take(event(&mut self.events.lock()))
    }

    /// Blocks until the event, a possible interrupt or the deadline. It may also return for no reason.
    pub fn wait(&self, event: Event, deadline: Deadline) {
        let mut events = self.events.lock();
        if !*event(&mut events) && !std::mem::take(&mut events.maybe_interrupted) {
            events.is_asleep = true;
            self.changed.unlock_and_wait(events, deadline);
            self.events.lock().is_asleep = false;
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.events.lock().is_asleep
    }
}
