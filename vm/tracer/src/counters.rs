//! Sets the interpreter's [counters](fulmar_interpreter::counters).

use fulmar_interpreter::counters::counter;
use fulmar_threads::Thread;

use crate::policy;
use crate::tracer::Tracer;

impl Tracer {
    pub(crate) fn vote_interval(&self) -> i16 {
        clamp(policy::arrivals_per_vote(self.options.threshold))
    }

    pub(crate) fn rewind(&self, thread: &Thread, pc: u32) {
        counter(thread, pc).set(self.vote_interval());
    }
}

/// Has the seam called at the next arrival.
pub(crate) fn arm(thread: &Thread, pc: u32) {
    counter(thread, pc).set(1);
}

/// Has the seam called after so many arrivals, and gives how many more those are than before.
pub(crate) fn postpone(thread: &Thread, pc: u32, arrivals: u16) -> u16 {
    let before = counter(thread, pc).replace(clamp(arrivals));
    arrivals.saturating_sub(before.max(0) as u16)
}

fn clamp(arrivals: u16) -> i16 {
    arrivals.try_into().unwrap_or(i16::MAX)
}
