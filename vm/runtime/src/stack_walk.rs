//! Walks of a stack that leave compiled frames as they are.

use fulmar_object::NoGc;
use fulmar_threads::{Frame, Thread};

use crate::backtrace::Backtrace;
use crate::vm::Vm;

impl Vm {
    /// The innermost `limit` calls of the current thread, or of a stopped one.
    pub fn backtrace(&self, thread: &Thread, no_gc: NoGc<'_>, limit: usize) -> Backtrace {
        let (mut list, mut next) = (Backtrace::new(limit), Some(thread.innermost(no_gc)));
        while let Some(frame) = next.filter(|_| !list.is_full()) {
            list.extend(frame.method().map(|method| (method, frame.pc())));
            next = match self.settings.jit {
                Some(jit) if frame.return_address() != 0 => jit.list_callers(frame, &mut list),
                _ => thread.caller_of(frame),
            };
        }
        list
    }

    /// The next caller that an exception must visit.
    #[inline]
    pub fn unwinding_caller<'a>(&self, thread: &Thread, frame: Frame<'a>) -> Option<Frame<'a>> {
        match self.settings.jit {
            Some(jit) if frame.return_address() != 0 => jit.skip_callers(frame),
            _ => thread.caller_of(frame),
        }
    }
}
