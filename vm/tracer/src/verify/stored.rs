//! What checking stored code needs beyond the cache's own traces.
//!
//! It is checked as it is in the file, so it cannot say what it writes or how far it gets. Its
//! [pages](super::pages) show the first. For the second, the interpreter goes on until it comes to the same
//! state, or to a place that the code cannot have passed.

use fulmar_memory::sync::Mutex;
use fulmar_runtime::Context;
use rustc_hash::FxHashMap;

use super::journal::Journal;
use super::pages::PageWatch;
use super::watchdog;
use crate::observation::is_dispatched;
use crate::record::is_intrinsic;
use crate::recording::Position;

/// A rehearsal costs several system calls, so after this many at one head they thin out.
const EARLY_ARRIVALS: u32 = 64;
/// Far more than lie between two polls.
const BACKWARD_BRANCHES_PER_POLL: u32 = 256;

/// How far a rehearsal of stored code may go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// That bounds the search for its end, and so shows a wrong one soonest.
    FirstPoll,
    /// That tests calls, and what loops assume.
    Timed,
}

#[derive(Default)]
pub(crate) struct StoredCheck {
    pages: Mutex<PageWatch>,
    /// The arrivals and the rehearsals at each head, by its key.
    counts: Mutex<FxHashMap<u32, (u32, u32)>>,
}

impl StoredCheck {
    /// Counts an arrival. `None` if it is not rehearsed.
    pub(super) fn arrive(&self, key: u32) -> Option<Reach> {
        let mut counts = self.counts.lock();
        let (arrivals, rehearsals) = counts.entry(key).or_default();
        *arrivals = arrivals.wrapping_add(1);
        (*arrivals <= EARLY_ARRIVALS || arrivals.is_multiple_of(arrivals.isqrt())).then(|| {
            *rehearsals = rehearsals.wrapping_add(1);
            if rehearsals.is_multiple_of(4) { Reach::Timed } else { Reach::FirstPoll }
        })
    }

    /// Says whether a store has only faulted because its page is watched, and can be tried again.
    pub fn absorb_fault(&self, address: u32) -> bool {
        self.pages.lock().note_fault(address)
    }

    /// Gives the result of `run`, and what the words that it changed held before.
    ///
    /// # Safety
    /// The world is stopped, and the thread's faults come to [`absorb_fault`](Self::absorb_fault).
    pub(super) unsafe fn watch<T>(
        &self,
        cx: &Context<'_>,
        reach: Reach,
        run: impl FnOnce() -> T,
    ) -> (T, Journal) {
        let program = &cx.vm.program;
        let ranges = [
            cx.heap().used_range(),
            program.initial.objects.writable(),
            program.prepared_statics(),
        ];
        // SAFETY: they are writable, and the caller's promise covers the rest.
        unsafe { self.pages.lock().begin(ranges) };
        let result = match reach {
            Reach::Timed => watchdog::limit(cx, run),
            Reach::FirstPoll => {
                cx.request_poll();
                run()
            }
        };
        (result, self.pages.lock().end())
    }
}

/// Follows the interpreter, as it looks for the state that stored code ended in.
pub(super) struct Search {
    reach: Reach,
    backward_branches: u32,
    /// The frame and the instruction of the last step.
    previous: (u32, u32),
}

impl Search {
    pub fn new(reach: Reach) -> Self {
        Self { reach, backward_branches: 0, previous: (0, 0) }
    }

    /// Is told of each instruction before it runs. Says whether stored code would have stopped by now.
    pub fn is_exhausted(&mut self, cx: &Context<'_>) -> bool {
        let (frame, Position { method, pc }) = (cx.frame().address(), Position::of(cx.frame()));
        let previous = std::mem::replace(&mut self.previous, (frame, pc.address()));
        self.backward_branches += u32::from(previous.0 == frame && pc.address() <= previous.1);
        let call = Some(pc.instruction()).filter(|it| it.opcode.op().is_invoke());
        let callee = call.and_then(|call| {
            method.file.resolved_method(call.index()).filter(|named| !is_dispatched(&call, named))
        });
        callee.is_some_and(|it| it.is_native() && !it.is_indirect_call() && !is_intrinsic(it))
            || self.reach == Reach::FirstPoll && self.backward_branches > BACKWARD_BRANCHES_PER_POLL
    }
}
