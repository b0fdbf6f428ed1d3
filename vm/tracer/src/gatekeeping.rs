//! Opens and closes the [gates](Gates) of stored traces, with the world stopped.

use fulmar_runtime::upcalls::Assumption;
use fulmar_threads::Mutator;

use crate::flush::deoptimize_callers;
use crate::stored::{Gate, Gates};
use crate::tracer::Tracer;

impl Tracer {
    /// The thread has left a trace that is waiting. Says whether that has now been opened.
    #[cold]
    pub(crate) fn open_gate(&self, thread: &mut Mutator<'_>, gates: &Gates, trace: usize) -> bool {
        let is_ready = gates.are_classes_initialized(trace);
        if is_ready {
            thread.stop_the_world(|_| {
                if gates.is_waiting(trace) {
                    gates.set(trace, Gate::Open);
                    self.reporter.opened();
                }
            });
        }
        is_ready
    }

    /// Closes the stored traces that rely on what is no longer true, and leaves all other code as it is.
    pub(crate) fn retire_dependants(&self, thread: &mut Mutator<'_>, broken: Assumption) {
        let is_needed = |gates: &&Gates| gates.traces_assuming(broken.key()).next().is_some();
        let Some(gates) = self.gates.as_ref().filter(is_needed) else { return };
        thread.stop_the_world(|world| {
            self.reporter.retired(gates.retire(broken.key()), broken);
            // A call would return to a trace that takes its parent's gate to have been passed.
            deoptimize_callers(world);
            self.cache.get_mut(world).start_epoch();
        });
    }
}
