//! Enters compiled code, and deals with each way that it can come back.

use dexfmt::VReg;
use fulmar_core::layout::CompiledState;
use fulmar_interpreter::{self as interpreter, counters};
use fulmar_jit::{Departure, ExitId, Head, Reason};
use fulmar_memory::sync::publication_fence;
use fulmar_object::{Result, Signature};
use fulmar_runtime::Context;
use fulmar_threads::{Frame, Thread};

use crate::entry::{CROSSING_COST, EXIT_COST};
use crate::next::{Next, Start};
use crate::record::{argument_types, declared_result, result_type};
use crate::recording::Position;
use crate::tracer::{Shared, Tracer};

/// What the heap must have room for after an exit that lacked it: all that an exit can rebuild.
pub(crate) const REBUILT_BYTES: u32 = 2048;

/// Lends out the registers that compiled code left, or will start with. It must not be nested.
#[inline(always)]
pub(crate) fn with_saved<T>(thread: &Thread, work: impl FnOnce(&mut CompiledState) -> T) -> T {
    // SAFETY: only the thread itself uses them, and only here while it is not in compiled code.
    work(unsafe { &mut (*thread.state()).compiled })
}

/// Returns the thread's result from `frame` to compiled code.
pub(crate) fn returning(thread: &Thread, frame: u32, address: u32, is_wide: bool) -> Next {
    with_saved(thread, |saved| fulmar_jit::write_result(saved, thread.result(), is_wide));
    Next::Run { frame, address }
}

impl Tracer {
    pub(crate) fn run(&self, cx: &mut Context<'_>, mut next: Next) -> Result<()> {
        loop {
            next = match next {
                Next::Interpret => return Ok(()),
                Next::Method => self.arrive(cx, true),
                Next::Head => self.arrive(cx, false),
                Next::Record(start) => self.compile(cx, start)?,
                Next::Verify(key) => self.verify(cx, key)?,
                // SAFETY: whoever made this `Next` has prepared for it, with no safepoint since.
                Next::Run { frame, address } => unsafe { self.run_compiled(cx, frame, address) }?,
            };
        }
    }

    /// # Safety
    /// The thread's saved registers and the frame are what the code at `address` expects.
    unsafe fn run_compiled(&self, cx: &mut Context<'_>, frame: u32, address: u32) -> Result<Next> {
        // SAFETY: the caller's promise, and each way back is dealt with as the code has left things.
        unsafe {
            match self.gateway.run(cx.state(), frame, address) {
                (exit @ (Departure::Exit(_) | Departure::Trap(_)), frame) => {
                    Ok(self.after_exit(cx, exit, frame))
                }
                (call @ (Departure::Call(address) | Departure::Interpret(address)), frame) => {
                    self.interpret_one(cx, call, frame, address)
                }
                (Departure::Report(address), frame) => Ok(Next::Run { frame, address }),
                (Departure::Return, frame) => {
                    self.shared.lock().weigh_entry(cx, CROSSING_COST);
                    take_result(cx, frame);
                    interpreter::return_to_caller(cx);
                    Ok(Next::Interpret)
                }
            }
        }
    }

    /// Gets ready to run the innermost frame, and gives the address to run from.
    ///
    /// # Safety
    /// The frame is at `head`.
    pub(crate) unsafe fn prepare(
        &self,
        thread: &Thread,
        frame: Frame<'_>,
        shared: &Shared,
        head: Head,
    ) -> u32 {
        // SAFETY: the caller's promise. Without a return address, the frame's caller is interpreted.
        unsafe {
            if frame.return_address() == 0 {
                frame.set_return_address(self.gateway.interpreter_return());
            }
            with_saved(thread, |saved| shared.cache.prepare_entry(head, saved, frame.address()))
        }
    }

    /// # Safety
    /// Compiled code has just left so, in the frame at `outermost`.
    unsafe fn after_exit(
        &self,
        cx: &mut Context<'_>,
        departure: Departure,
        outermost: u32,
    ) -> Next {
        let mut shared = self.shared.lock();
        let exit = shared.exit_for(departure);
        let needs_buffer = shared.cache.exit(exit).reason == Reason::Allocation;
        if needs_buffer && cx.try_refill_buffer() {
            return Next::Run { frame: outermost, address: shared.cache.retry_address(exit) };
        }
        shared.weigh_entry(cx, EXIT_COST);
        // SAFETY: the caller's promise.
        let has_fitted = unsafe { self.restore(cx, &shared, exit, outermost) };
        let next = shared.follow(exit, cx.frame());
        let wants_flush = shared.policy.wants_flush();
        drop(shared);
        if wants_flush {
            self.flush(cx, "it is full");
        }
        if (needs_buffer || !has_fitted) && !cx.refill_buffer(REBUILT_BYTES) {
            // Only the interpreter can run out of memory at the right instruction.
            self.flush(cx, "the heap is full");
        }
        next
    }

    /// Gives the interpreter the state of an exit. Says whether the objects that compiled code had put
    /// off making fitted in the thread's buffer.
    ///
    /// # Safety
    /// The thread has just left by this exit, in the frame at `outermost`.
    pub(crate) unsafe fn restore(
        &self,
        thread: &Thread,
        shared: &Shared,
        exit: ExitId,
        outermost: u32,
    ) -> bool {
        let mut has_fitted = true;
        let allocate = |size| {
            has_fitted &= size <= thread.buffer().room();
            thread.threads.heap.take_headroom(thread.buffer(), size)
        };
        // SAFETY: the caller's promise, and the frames are whole once restored.
        unsafe {
            let (frame, result) =
                with_saved(thread, |saved| shared.cache.restore(exit, saved, outermost, allocate));
            let [outermost, frame] = [outermost, frame].map(|address| frame_at(address));
            if outermost.return_address() == self.gateway.interpreter_return() {
                outermost.set_return_address(0);
            }
            publication_fence();
            thread.set_frame(frame.address());
            if shared.cache.exit(exit).reason == Reason::Return {
                thread.set_result(result);
                frame.advance(Position::of(frame).pc.opcode().units());
            }
        }
        has_fitted
    }

    /// Runs the instruction that compiled code has asked for, and then goes back to `address`: at
    /// once, or when the method that the instruction calls returns.
    ///
    /// # Safety
    /// The code has just left so, with its frame pointer at `callee`.
    unsafe fn interpret_one(
        &self,
        cx: &mut Context<'_>,
        departure: Departure,
        callee: u32,
        address: u32,
    ) -> Result<Next> {
        let mut shared = self.shared.lock();
        shared.counts.interpreted_calls += 1;
        let is_worth_returning = shared.weigh_entry(cx, CROSSING_COST);
        // SAFETY: the caller's promise.
        let (epoch, signature) =
            (shared.epoch, unsafe { shared.restore_call(cx, departure, callee) });
        drop(shared);

        let caller = cx.frame().address();
        cx.poll();
        interpreter::step(cx)?;

        let frame = cx.frame();
        if !is_worth_returning || self.shared.lock().epoch != epoch {
            Ok(Next::Interpret)
        } else if frame.address() == caller {
            let is_wide = signature.and_then(declared_result).is_some_and(|ty| ty.is_wide());
            Ok(returning(cx, callee, address, is_wide))
        } else {
            // SAFETY: the frame is the callee of the call that returns there.
            unsafe { frame.set_return_address(address) };
            let Position { method, pc } = Position::of(frame);
            Ok(if counters::is_hot(cx, method, pc) { Next::Method } else { Next::Interpret })
        }
    }
}

impl Shared {
    /// Counts `exit`, which has led to `frame`, and decides what comes of it.
    pub fn follow(&mut self, exit: ExitId, frame: Frame<'_>) -> Next {
        let (reason, pc) = (self.cache.exit(exit).reason, Position::of(frame).pc.address());
        self.counts.exits[reason as usize] += 1;
        if matches!(reason, Reason::Head | Reason::Poll) && self.compiled_head(pc).is_some() {
            Next::Head
        } else if self.policy.warm(pc, self.cache.heat(exit), reason) {
            Next::Record(Start::Exit { exit, epoch: self.epoch })
        } else {
            Next::Interpret
        }
    }

    /// Puts the thread at the instruction that compiled code has asked to have interpreted, and
    /// gives the signature that it calls, if it is a call.
    ///
    /// # Safety
    /// The code has just left so, with its frame pointer at `callee`.
    pub unsafe fn restore_call(
        &self,
        thread: &Thread,
        departure: Departure,
        callee: u32,
    ) -> Option<Signature> {
        // SAFETY: the caller's promise. The arguments go back to the registers that they came from.
        unsafe {
            let caller = frame_at(self.cache.describe_callers(self.exit_for(departure), callee));
            thread.set_frame(caller.address());
            let call = Some(caller.pc()?.instruction()).filter(|it| it.opcode.op().is_invoke())?;
            let signature = Signature::new(caller.method()?.file.get(), call.index()).ok()?;
            if let Departure::Call(_) = departure {
                let take = |word: VReg, bits| caller.set(call.register(word.into()), bits);
                with_saved(thread, |saved| {
                    fulmar_jit::read_passed(saved, argument_types(&call, signature), take)
                });
            }
            Some(signature)
        }
    }
}

/// Makes `frame` the innermost, with its result ready.
///
/// # Safety
/// Compiled code has just returned from it, and the interpreter made it.
pub(crate) unsafe fn take_result(thread: &Thread, frame: u32) {
    let mut result = 0;
    let take = |word: u16, bits| result |= u64::from(bits) << (32 * word);
    // SAFETY: the caller's promise.
    unsafe {
        let ty = frame_at(frame).method().and_then(result_type);
        with_saved(thread, |saved| fulmar_jit::read_passed(saved, ty, take));
        thread.set_result(result);
        thread.set_frame(frame);
    }
}

/// # Safety
/// `address` is that of a complete frame, and the result is not kept across a safepoint.
pub(crate) unsafe fn frame_at<'a>(address: u32) -> Frame<'a> {
    // SAFETY: the caller's promise.
    unsafe { Frame::from_address(address, fulmar_object::NoGc::assume()) }
}
