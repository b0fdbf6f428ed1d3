//! Decides whether the interpreter enters the code at a head.
//!
//! The way in and out costs as much as interpreting dozens of bytecodes, or hundreds. So a head is
//! *open*, and entered at every arrival, only while that is likely to pay. A closed one is entered
//! when its counter runs out, which is enough for its hot exits to be found.

use std::sync::atomic::Ordering::Relaxed;

use dexfmt::CodeItem;

use fulmar_interpreter::counters::tick;
use fulmar_object::Method;
use fulmar_threads::Mutator;

use crate::counters::{arm, postpone};
use crate::next::{Next, Start};
use crate::recording::Position;
use crate::tracer::Tracer;

/// A method must run about this many bytecodes to be worth entering from the interpreter.
const BREAK_EVEN_BYTECODES: usize = 32;

impl Tracer {
    pub(super) fn arrive(&self, thread: &mut Mutator<'_>, is_method: bool) -> Next {
        thread.poll();
        let frame = thread.frame();
        let pc = Position::of(frame).pc.address();
        let method = frame.method().filter(|_| is_method);
        let key = method.map_or(pc, Method::address);
        let is_from_interpreter = frame.return_address() == 0;
        let Some(head) = self.cache(thread.no_gc()).compiled_head(key) else {
            return self.vote(thread, is_method);
        };
        let is_brief = usize::from(head.length_to_return) < BREAK_EVEN_BYTECODES;
        match method {
            None => arm(thread, pc),
            Some(_) if is_brief => {
                let skipped = postpone(thread, pc, self.options.threshold);
                self.policy.lock().note_interpreting(skipped);
            }
            Some(method) => method.state.is_open.store(true, Relaxed),
        }
        // Compiling the caller would save this crossing, so it counts for the caller too.
        if is_method
            && is_from_interpreter
            && let Some(entry) = thread.caller_of(frame).and_then(|caller| caller.method()?.entry())
        {
            tick(thread, entry.address());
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
        self.rewind(thread, pc.address());
        // Its callers are getting hot too, and will inline it. Of a chain of transparent methods,
        // only the outermost is worth compiling.
        let caller = || thread.caller_of(frame)?.method();
        let is_inner = || method.is_transparent() && caller().is_some_and(Method::is_transparent);
        let is_better_inlined = || {
            is_method
                && frame.return_address() == 0
                && (method.code().is_some_and(is_small_leaf) || is_inner())
        };
        if self.policy.lock().vote(pc.address()) && !is_better_inlined() {
            return Next::Record(Start::Here {
                is_method,
                epoch: self.cache(frame.no_gc()).epoch(),
            });
        }
        self.flush_if_due(thread);
        Next::Interpret
    }
}

fn is_small_leaf(code: CodeItem) -> bool {
    code.insns.len() < 2 * BREAK_EVEN_BYTECODES
        && !code.instructions().flatten().any(|(_, it)| it.opcode.op().is_invoke())
}
