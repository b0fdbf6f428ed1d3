//! Enters compiled code, and deals with each way that it can come back.

use std::sync::atomic::Ordering::Relaxed;

use fulmar_jit::{Departure, Reason};

use super::compile::Start;
use super::record::{argument_types, result_type};
use super::{Jit, instruction_at};
use crate::class::Signature;
use crate::fault::Result;
use crate::interpreter;
use crate::thread::{Frame, Thread};

/// What the heap must have room for after an exit that lacked it: all that an exit can rebuild.
const REFILL_BYTES: u32 = 2048;

/// What to do with the thread.
pub(super) enum Next {
    Interpret,
    /// It is at the first instruction of a method that may be hot.
    Method,
    /// It is at another instruction that may be hot.
    Head,
    Record(Start),
    /// Its registers are ready for the code at `address`.
    Run {
        frame: u32,
        address: u32,
    },
}

impl Next {
    /// Returns `Thread::result` from `frame` to compiled code.
    pub fn returning(thread: &Thread, frame: u32, address: u32, is_wide: bool) -> Self {
        // SAFETY: only this thread uses its compiled state.
        fulmar_jit::write_result(
            unsafe { &mut (*thread.state()).compiled },
            thread.result.get(),
            is_wide,
        );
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
                Next::Run { frame, address } => {
                    // SAFETY: whoever made this `Next` has prepared for it, with no safepoint since.
                    let (departure, frame) =
                        unsafe { self.gateway.run(thread.state(), frame, address) };
                    match departure {
                        Departure::Exit(_) | Departure::Trap(_) => {
                            self.after_exit(thread, departure, frame)
                        }
                        Departure::Call(_) | Departure::Interpret(_) => {
                            self.interpret_one(thread, departure, frame)?
                        }
                        Departure::Return => after_return(thread, frame),
                    }
                }
            };
        }
    }

    fn arrive(&self, thread: &Thread, is_method: bool) -> Next {
        thread.poll();
        let frame = thread.frame();
        let pc = frame.instruction_address();
        let key = frame.method().filter(|_| is_method).map_or(pc, |method| method.address());
        let mut shared = self.shared.lock();
        let head = shared.cache.head(key);
        let Some(head) = head.filter(|head| head.is_compiled()) else {
            thread.jit.rewind(pc);
            let (is_hot, epoch) = (shared.hotness.vote(pc), shared.epoch);
            if shared.hotness.wants_flush() {
                drop(shared);
                self.flush(thread, "it is full");
                return Next::Interpret;
            }
            return if is_hot {
                Next::Record(Start::Here { is_method, epoch })
            } else {
                Next::Interpret
            };
        };
        if !is_method {
            thread.jit.arm(pc);
        }
        if frame.address() >= thread.stack_limit().load(Relaxed) {
            return Next::Interpret;
        }
        // SAFETY: the frame is at the head, and only this thread uses its compiled state.
        unsafe {
            if frame.return_address() == 0 {
                (*frame.header()).return_address = self.gateway.interpreter_return();
            }
            let address =
                shared.cache.prepare_entry(head, &mut (*thread.state()).compiled, frame.address());
            Next::Run { frame: frame.address(), address }
        }
    }

    fn after_exit(&self, thread: &Thread, departure: Departure, outermost: u32) -> Next {
        let mut guard = self.shared.lock();
        let shared = &mut *guard;
        let exit =
            shared.cache.exit_for(departure).expect("compiled code leaves only by its exits");
        let (reason, epoch) = (shared.cache.exit(exit).reason, shared.epoch);
        let mut needs_buffer = reason == Reason::Allocation;
        if needs_buffer && thread.try_refill_buffer() {
            return Next::Run { frame: outermost, address: shared.cache.retry_address(exit) };
        }
        shared.counts.exits[reason as usize] += 1;

        let allocate = |size| {
            let (top, end) = thread.buffer();
            needs_buffer |= size > end.get() - top.get();
            thread.allocate_in_headroom(size)
        };
        // SAFETY: the code has just left by this exit, and the frames are whole once restored.
        let (frame, result) = unsafe {
            let (frame, result) =
                shared.cache.restore(exit, &mut (*thread.state()).compiled, outermost, allocate);
            let header = Frame::from_address(outermost).header();
            if (*header).return_address == self.gateway.interpreter_return() {
                (*header).return_address = 0;
            }
            (Frame::from_address(frame), result)
        };
        crate::sync::publication_fence();
        thread.set_frame(frame);
        if reason == Reason::Return {
            thread.result.set(result);
            frame.advance(instruction_at(frame.instruction_address()).units());
        }

        let pc = frame.instruction_address();
        let has_code = matches!(reason, Reason::Head | Reason::Poll)
            && shared.cache.head(pc).is_some_and(|head| head.is_compiled());
        let is_hot = !has_code && shared.hotness.warm(shared.cache.heat(exit), reason);
        drop(guard);
        if needs_buffer && !thread.refill_buffer(REFILL_BYTES) {
            // Only the interpreter can run out of memory at the right instruction.
            self.flush(thread, "the heap is full");
        }
        match (has_code, is_hot) {
            (true, _) => Next::Head,
            (_, true) => Next::Record(Start::Exit { exit, epoch }),
            _ => Next::Interpret,
        }
    }

    /// Runs the instruction that compiled code has asked for, and then goes back to it: at once,
    /// or when the method that the instruction calls returns.
    fn interpret_one(&self, thread: &Thread, departure: Departure, callee: u32) -> Result<Next> {
        let (caller, epoch) = {
            let mut shared = self.shared.lock();
            shared.counts.interpreted_calls += 1;
            (shared.callers(departure, callee), shared.epoch)
        };
        let (Departure::Call(address) | Departure::Interpret(address)) = departure else {
            unreachable!()
        };
        thread.set_frame(caller);
        let instruction = instruction_at(caller.instruction_address());
        let signature = || Signature::new(caller.method()?.file.get(), instruction.index()).ok();
        let signature = instruction.opcode.op().is_invoke().then(signature).flatten();
        if let (Departure::Call(_), Some(signature)) = (departure, signature) {
            // SAFETY: only this thread uses its compiled state.
            let saved = unsafe { &mut (*thread.state()).compiled };
            fulmar_jit::read_passed(
                saved,
                argument_types(&instruction, signature),
                |word, bits| {
                    caller.set(instruction.register(word.into()), bits);
                },
            );
        }
        thread.poll();
        interpreter::step(thread)?;

        let frame = thread.frame();
        if self.shared.lock().epoch != epoch {
            Ok(Next::Interpret)
        } else if frame == caller {
            let is_wide = signature.and_then(result_type).is_some_and(|ty| ty.is_wide());
            Ok(Next::returning(thread, callee, address, is_wide))
        } else {
            // SAFETY: a frame starts with a header.
            unsafe { (*frame.header()).return_address = address };
            let is_compiled = frame.method().is_some_and(|method| method.is_compiled.load(Relaxed));
            Ok(if is_compiled || thread.jit.tick(frame.instruction_address()) {
                Next::Method
            } else {
                Next::Interpret
            })
        }
    }
}

fn after_return(thread: &Thread, frame: u32) -> Next {
    // SAFETY: the interpreter made the frame, and only this thread uses its compiled state.
    let (frame, saved) = unsafe { (Frame::from_address(frame), &mut (*thread.state()).compiled) };
    let ty = frame.method().and_then(|method| result_type(method.signature()));
    let mut result = 0;
    fulmar_jit::read_passed(saved, ty, |word, bits| result |= u64::from(bits) << (32 * word));
    thread.result.set(result);
    thread.set_frame(frame);
    interpreter::return_to_caller(thread);
    Next::Interpret
}
