//! What the interpreter and the collector call.

use fulmar_object::Result;
use fulmar_runtime::Context;
use fulmar_runtime::upcalls::{Assumption, Call, Jit, Resume};
use fulmar_threads::{Frame, Thread};

use crate::callers::Walk;
use crate::next::Next;
use crate::tracer::Tracer;

// SAFETY: snapshots describe the frames that the interpreter would have.
unsafe impl Jit for Tracer {
    fn attach(&self, thread: &Thread) {
        // SAFETY: only the thread itself uses the fields.
        unsafe {
            (*thread.state()).interpreter_return = self.gateway.interpreter_return();
            (*thread.state()).repeat_call = self.gateway.repeat_call();
        }
    }

    fn threshold(&self) -> u16 {
        self.options.threshold
    }

    fn at_backward_branch(&self, cx: &mut Context<'_>) -> Result<Resume> {
        self.run(cx, Next::Head)
    }

    fn at_method_entry(&self, cx: &mut Context<'_>) -> Result<Resume> {
        self.run(cx, Next::Method)
    }

    unsafe fn at_departure(&self, cx: &mut Context<'_>) -> Result<Resume> {
        // SAFETY: the caller's promise.
        unsafe { self.after_departure(cx) }
    }

    fn returns_to_compiled(&self, frame: Frame<'_>) -> bool {
        self.extent.holds(frame.return_address())
    }

    fn describe_callers(&self, callee: Frame<'_>) {
        Walk::new(self.cache(callee.no_gc()), callee).describe_callers();
    }

    fn list_callers<'a>(&self, callee: Frame<'a>, room: &mut [Call]) -> (usize, Option<Frame<'a>>) {
        Walk::new(self.cache(callee.no_gc()), callee).list_callers(room)
    }

    fn skip_callers<'a>(&self, callee: Frame<'a>) -> Option<Frame<'a>> {
        Walk::new(self.cache(callee.no_gc()), callee).skip_callers()
    }

    fn watermark_return(&self) -> u32 {
        self.gateway.watermark_return()
    }

    fn break_assumption(&self, cx: &mut Context<'_>, assumption: Assumption) {
        self.retire_dependants(cx, assumption);
        if self.assumptions.note_broken(assumption) {
            self.flush(cx, &assumption.to_string());
        }
    }
}
