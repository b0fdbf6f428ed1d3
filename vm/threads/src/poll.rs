//! What a thread does when it finds its stack limit zero.

use std::sync::atomic::Ordering::SeqCst;

use crate::mutator::Mutator;

impl Mutator<'_> {
    #[inline]
    pub fn poll(&mut self) {
        if self.stack_limit() == 0 {
            self.answer_request();
        }
    }

    #[cold]
    fn answer_request(&mut self) {
        if !self.stress() {
            self.limit_word().store(self.stacks.java_end(), SeqCst);
        }
        // Monitors lie outside the heap, so making them brings no collection nearer.
        let monitors = &self.threads.monitors;
        if monitors.take_crowding() {
            self.stop_the_world(|world| monitors.sweep(world.no_gc(), &|_| true, &|_| ()));
        }
        self.yield_to_stop();
    }
}
