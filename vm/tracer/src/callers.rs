//! Walks the frames that wait in compiled code for a call to return.
//!
//! Their headers are blank, and registers that hold constants or copies are stale. The call's return
//! address leads to an exit, whose records tell the rest.

use fulmar_core::layout::FrameHeader;
use fulmar_jit::{Cache, Departure, ExitRef};
use fulmar_memory::pointer;
use fulmar_object::NoGc;
use fulmar_runtime::upcalls::Call;
use fulmar_threads::Frame;

use crate::addresses::{instruction_at, method_at};

/// A frame on the way down a stack. Only its return address need be filled in.
pub(crate) struct Walk<'c, 'a> {
    cache: &'c Cache,
    callee: u32,
    no_gc: NoGc<'a>,
}

impl<'c, 'a> Walk<'c, 'a> {
    #[inline(always)]
    pub fn new(cache: &'c Cache, callee: Frame<'a>) -> Self {
        Self { cache, callee: callee.address(), no_gc: callee.no_gc() }
    }

    /// Completes the frames of the trace that waits for this one, if any does. Gives the caller.
    pub fn describe_callers(self) -> Option<Frame<'a>> {
        if let Some(call) = self.call() {
            // SAFETY: that call put its callee's frame here.
            unsafe { (*self.header()).caller = call.describe_callers(self.callee) };
        }
        // SAFETY: it is the interpreter's, or has just been completed.
        unsafe { self.caller() }
    }

    #[inline]
    pub fn list_callers(mut self, room: &mut [Call]) -> (usize, Option<Frame<'a>>) {
        let mut free = room.iter_mut();
        let capacity = free.len();
        while let Some(call) = self.call() {
            loop {
                for (method, pc) in call.activations() {
                    let Some(next) = free.next() else { return (capacity, None) };
                    // SAFETY: the compiler has handed them back.
                    *next = unsafe { Call::new(method_at(method), Some(instruction_at(pc))) };
                }
                if !self.pass(call) {
                    break;
                }
            }
        }
        // SAFETY: it is the interpreter's.
        (capacity - free.len(), unsafe { self.caller() })
    }

    #[inline]
    pub fn skip_callers(mut self) -> Option<Frame<'a>> {
        // SAFETY: the compiler has handed it back.
        let has_handlers = |(method, _)| unsafe { method_at(method) }.has_handlers();
        while let Some(call) = self.call() {
            if call.activations().any(has_handlers) {
                // SAFETY: that call put its callee's frame here, and its callers are now complete.
                return Some(unsafe {
                    Frame::from_address(call.describe_callers(self.callee), self.no_gc)
                });
            }
            while self.pass(call) {}
        }
        // SAFETY: it is the interpreter's.
        unsafe { self.caller() }
    }

    #[inline(always)]
    fn header(&self) -> *mut FrameHeader {
        pointer(self.callee)
    }

    #[inline(always)]
    fn return_address(&self) -> u32 {
        // SAFETY: a frame starts with a header, and every call writes this field.
        unsafe { (*self.header()).return_address }
    }

    /// The exit of the call that waits for this frame, if that is in compiled code.
    #[inline(always)]
    fn call(&self) -> Option<ExitRef<'c>> {
        let address = self.return_address();
        // SAFETY: a flush takes every return address in a trace out of the frames.
        self.cache.holds(address).then(|| unsafe { self.cache.exit_for(Departure::Call(address)) })
    }

    /// Goes down to the frame that the trace of `call` runs in. Says whether the same call waits for
    /// that one, as it does in a recursion.
    #[inline(always)]
    fn pass(&mut self, call: ExitRef<'_>) -> bool {
        let address = self.return_address();
        self.callee = call.outermost_caller(self.callee);
        self.return_address() == address
    }

    /// # Safety
    /// The header names the caller, which is complete.
    #[inline(always)]
    unsafe fn caller(&self) -> Option<Frame<'a>> {
        // SAFETY: the caller's promise.
        unsafe {
            let caller = (*self.header()).caller;
            (caller != 0).then(|| Frame::from_address(caller, self.no_gc))
        }
    }
}
