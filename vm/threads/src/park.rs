//! How a thread sleeps until it is unparked, notified or interrupted.

use std::sync::atomic::Ordering::SeqCst;

use fulmar_memory::sync::Deadline;

use crate::mutator::Mutator;
use crate::parker::Event;

impl Mutator<'_> {
    /// `LockSupport.park`.
    pub fn park(&mut self, deadline: Deadline) {
        self.sleep(deadline, |events| &mut events.permit);
    }

    /// Sleeps until the event, which it consumes, an interrupt or the deadline.
    pub(crate) fn sleep(&mut self, deadline: Deadline, event: Event) {
        let parker = &self.thread().parker;
        while !parker.consume(event) && !self.is_interrupted() && !deadline.has_passed() {
            self.blocking(|| parker.wait(event, deadline));
        }
    }

    fn is_interrupted(&self) -> bool {
        let flag = self.threads.java_thread.interrupted;
        self.java_thread(self.no_gc()).is_some_and(|thread| thread.field(flag).load(SeqCst) != 0)
    }
}
