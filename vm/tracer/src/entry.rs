//! What happens when the interpreter reports a method or a header.
//!
//! If that has code, the thread enters it, and the interpreter is told where it is, so that it does so
//! by itself from then on.

use dexfmt::CodeItem;

use fulmar_interpreter::counters;
use fulmar_object::Method;
use fulmar_threads::Mutator;

use crate::next::{Next, Start};
use crate::policy::{self, Vote};
use crate::recording::Position;
use crate::tracer::Tracer;

/// In code units.
const SMALL_METHOD: usize = 64;

impl Tracer {
    pub(super) fn arrive(&self, thread: &mut Mutator<'_>, is_method: bool) -> Next {
        thread.poll();
        let frame = thread.frame();
        let pc = Position::of(frame).pc.address();
        let method = frame.method().filter(|_| is_method);
        let key = method.map_or(pc, Method::address);
        let Some(head) = self.cache(thread.no_gc()).compiled_head(key) else {
            return self.vote(thread, is_method);
        };
        if !is_method && counters::is_sample_due(thread) {
            counters::schedule_sample(thread, policy::arrivals_per_vote(self.options.threshold));
        }
        // `-Xjitverify` must see each entry.
        let code = if self.options.verifies { 0 } else { head.entry_from_frame() };
        // SAFETY: the head is that of this method or instruction, and a flush takes it back.
        unsafe {
            match method {
                Some(method) => method.state.set_entry_from_frame(code),
                None => counters::watch_compiled(thread, pc, code),
            }
        }
        if frame.address() >= thread.stack_limit() {
            Next::Interpret
        } else if self.options.verifies {
            Next::Verify(key)
        } else {
            // SAFETY: the head was found by where the frame is.
            let address = unsafe { self.prepare(thread, head) };
            Next::Run { frame: frame.address(), address }
        }
    }

    /// The counter of a place that has no code has run out.
    #[inline(never)]
    fn vote(&self, thread: &mut Mutator<'_>, is_method: bool) -> Next {
        let frame = thread.frame();
        let Position { method, pc } = Position::of(frame);
        let Vote { is_due, wait } = match is_method {
            true => self.policy.lock().method_is_hot(pc.address()),
            false => self.policy.lock().loop_is_sampled(pc.address()),
        };
        if is_method {
            method.state.set_countdown(wait);
        } else {
            counters::unwatch(thread, pc.address());
            counters::schedule_sample(thread, wait);
        }
        // Its callers are getting hot too, and will inline it. Of a chain of transparent methods,
        // only the outermost is worth compiling.
        let caller = || thread.caller_of(frame)?.method();
        let is_inner = || method.is_transparent() && caller().is_some_and(Method::is_transparent);
        let is_better_inlined = || {
            is_method
                && frame.return_address() == 0
                && (method.code().is_some_and(is_small_leaf) || is_inner())
        };
        if is_due && !is_better_inlined() {
            return Next::Record(Start::Here {
                is_method,
                epoch: self.cache(frame.no_gc()).epoch(),
            });
        }
        self.flush_if_due(thread);
        Next::Interpret
    }
}

pub(crate) fn is_small_leaf(code: CodeItem) -> bool {
    code.insns.len() < SMALL_METHOD
        && !code.instructions().flatten().any(|(_, it)| it.opcode.op().is_invoke())
}
