//! Enters compiled code, and deals with each way that it can come back.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_jit::{Departure, ExitId, Head, Reason};

use super::compile::Start;
use super::entry::{CROSSING_COST, EXIT_COST};
use super::record::{argument_types, declared_result, result_type};
use super::{Jit, Shared, instruction_at};
use crate::class::Signature;
use crate::fault::Result;
use crate::interpreter;
use crate::thread::{Frame, Thread};

/// What the heap must have room for after an exit that lacked it: all that an exit can rebuild.
pub(super) const REBUILT_BYTES: u32 = 2048;

/// What to do with the thread.
pub(super) enum Next {
    Interpret,
    /// It is at the first instruction of a method that may be hot.
    Method,
    /// It is at another instruction that may be hot.
    Head,
    Record(Start),
    /// It is at the head with this key, whose code is to be checked.
    Verify(u32),
    /// Its registers are ready for the code at `address`.
    Run {
        frame: u32,
        address: u32,
    },
}

impl Next {
    /// Returns `Thread::result` from `frame` to compiled code.
    pub fn returning(thread: &Thread, frame: u32, address: u32, is_wide: bool) -> Self {
        thread.with_saved(|saved| fulmar_jit::write_result(saved, thread.result.get(), is_wide));
        Self::Run { frame, address }
    }
}

impl Jit {
    pub(super) fn run(&self, thread: &Thread, mut next: Next) -> Result<()> {
        loop {
            next = match next {
                Next::Interpret => return Ok(()),
                Next::Method => self.arrive(thread, true),
                Next::Head => self.arrive(thread, false),
                Next::Record(start) => self.compile(thread, start)?,
                Next::Verify(key) => self.verify(thread, key)?,
                Next::Run { frame, address } => {
                    // SAFETY: whoever made this `Next` has prepared for it, with no safepoint since.
                    match unsafe { self.gateway.run(thread.state(), frame, address) } {
                        (exit @ (Departure::Exit(_) | Departure::Trap(_)), frame) => {
                            self.after_exit(thread, exit, frame)
                        }
                        (
                            call @ (Departure::Call(address) | Departure::Interpret(address)),
                            frame,
                        ) => self.interpret_one(thread, call, frame, address)?,
                        (Departure::Report(address), frame) => Next::Run { frame, address },
                        (Departure::Return, frame) => {
                            self.shared.lock().weigh_entry(thread, CROSSING_COST);
                            take_result(thread, frame);
                            interpreter::return_to_caller(thread);
                            Next::Interpret
                        }
                    }
                }
            };
        }
    }

    /// Gets ready to run the innermost frame, which is at `head`, and gives the address to run from.
    pub(super) fn prepare(&self, thread: &Thread, shared: &Shared, head: Head) -> u32 {
        let frame = thread.frame();
        if frame.return_address() == 0 {
            frame.set_return_address(self.gateway.interpreter_return());
        }
        // SAFETY: the frame is at the head.
        thread
            .with_saved(|saved| unsafe { shared.cache.prepare_entry(head, saved, frame.address()) })
    }

    fn after_exit(&self, thread: &Thread, departure: Departure, outermost: u32) -> Next {
        let mut shared = self.shared.lock();
        let exit = shared.exit_for(departure);
        let reason = shared.cache.exit(exit).reason;
        let needs_buffer = reason == Reason::Allocation;
        if needs_buffer && thread.try_refill_buffer() {
            return Next::Run { frame: outermost, address: shared.cache.retry_address(exit) };
        }
        shared.weigh_entry(thread, EXIT_COST);
        let has_fitted = self.restore(thread, &shared, exit, outermost);
        let next = shared.follow(exit, thread.frame());
        let wants_flush = shared.policy.wants_flush();
        drop(shared);
        if wants_flush {
            self.flush(thread, "it is full");
        }
        if (needs_buffer || !has_fitted) && !thread.refill_buffer(REBUILT_BYTES) {
            // Only the interpreter can run out of memory at the right instruction.
            self.flush(thread, "the heap is full");
        }
        next
    }

    /// Gives the interpreter the state of the exit that compiled code has just left by. Says whether
    /// the objects that it had put off making fitted in the thread's buffer.
    pub(super) fn restore(
        &self,
        thread: &Thread,
        shared: &Shared,
        exit: ExitId,
        outermost: u32,
    ) -> bool {
        let mut has_fitted = true;
        let allocate = |size| {
            let (top, end) = thread.buffer();
            has_fitted &= size <= end.get() - top.get();
            thread.allocate_in_headroom(size)
        };
        // SAFETY: the code has just left by this exit, and the frames are whole once restored.
        let (outermost, frame, result) = thread.with_saved(|saved| unsafe {
            let (frame, result) = shared.cache.restore(exit, saved, outermost, allocate);
            (Frame::from_address(outermost), Frame::from_address(frame), result)
        });
        if outermost.return_address() == self.gateway.interpreter_return() {
            outermost.set_return_address(0);
        }
        crate::sync::publication_fence();
        thread.set_frame(frame);
        if shared.cache.exit(exit).reason == Reason::Return {
            thread.result.set(result);
            frame.advance(instruction_at(frame.instruction_address()).units());
        }
        has_fitted
    }

    /// Runs the instruction that compiled code has asked for, and then goes back to `address`: at
    /// once, or when the method that the instruction calls returns.
    fn interpret_one(
        &self,
        thread: &Thread,
        departure: Departure,
        callee: u32,
        address: u32,
    ) -> Result<Next> {
        let mut shared = self.shared.lock();
        shared.counts.interpreted_calls += 1;
        let is_worth_returning = shared.weigh_entry(thread, CROSSING_COST);
        let (epoch, signature) = (shared.epoch, shared.restore_call(thread, departure, callee));
        drop(shared);
        let caller = thread.frame();
        thread.poll();
        interpreter::step(thread)?;

        let frame = thread.frame();
        if !is_worth_returning || self.shared.lock().epoch != epoch {
            Ok(Next::Interpret)
        } else if frame == caller {
            let is_wide = signature.and_then(declared_result).is_some_and(|ty| ty.is_wide());
            Ok(Next::returning(thread, callee, address, is_wide))
        } else {
            frame.set_return_address(address);
            let is_open = frame.method().is_some_and(|method| method.is_open.load(Relaxed));
            let is_hot = is_open || thread.jit.tick(frame.instruction_address());
            Ok(if is_hot { Next::Method } else { Next::Interpret })
        }
    }
}

impl Shared {
    /// Counts `exit`, which has led to `frame`, and decides what comes of it.
    pub(super) fn follow(&mut self, exit: ExitId, frame: Frame) -> Next {
        let reason = self.cache.exit(exit).reason;
        self.counts.exits[reason as usize] += 1;
        if matches!(reason, Reason::Head | Reason::Poll)
            && self.compiled_head(frame.instruction_address()).is_some()
        {
            Next::Head
        } else if self.policy.warm(frame.instruction_address(), self.cache.heat(exit), reason) {
            Next::Record(Start::Exit { exit, epoch: self.epoch })
        } else {
            Next::Interpret
        }
    }

    /// Puts the thread at the instruction that compiled code has asked to have interpreted, and
    /// gives the signature that it calls, if it is a call.
    pub(super) fn restore_call(
        &self,
        thread: &Thread,
        departure: Departure,
        callee: u32,
    ) -> Option<Signature> {
        let caller = self.callers(departure, callee);
        thread.set_frame(caller);
        let call = Some(instruction_at(caller.instruction_address()))
            .filter(|it| it.opcode.op().is_invoke())?;
        let signature = Signature::new(caller.method()?.file.get(), call.index()).ok()?;
        if let Departure::Call(_) = departure {
            let take = |word: u16, bits| caller.set(call.register(word.into()), bits);
            thread.with_saved(|saved| {
                fulmar_jit::read_passed(saved, argument_types(&call, signature), take)
            });
        }
        Some(signature)
    }
}

/// Makes `frame`, which compiled code has returned from, the innermost, with its result ready.
pub(super) fn take_result(thread: &Thread, frame: u32) {
    // SAFETY: the interpreter made the frame.
    let frame = unsafe { Frame::from_address(frame) };
    let ty = frame.method().and_then(result_type);
    let mut result = 0;
    let take = |word: u16, bits| result |= u64::from(bits) << (32 * word);
    thread.with_saved(|saved| fulmar_jit::read_passed(saved, ty, take));
    thread.result.set(result);
    thread.set_frame(frame);
}
