//! Enters compiled code, and deals with each way that it can come back.

use dexfmt::VReg;
use fulmar_interpreter::{self as interpreter, counters};
use fulmar_jit::{Departure, Head};
use fulmar_object::{Result, Signature};
use fulmar_runtime::Context;
use fulmar_threads::{Mutator, Thread};

use crate::next::Next;
use crate::record::{argument_types, declared_result, result_type};
use crate::recording::Position;
use crate::saved::{frame_at, with_saved};
use crate::tracer::Tracer;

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
    #[inline(always)]
    pub(crate) unsafe fn prepare(&self, thread: &Mutator<'_>, head: Head) -> u32 {
        let frame = thread.frame();
        if frame.return_address() == 0 {
            // SAFETY: without a return address, the frame's caller is interpreted.
            unsafe { frame.set_return_address(self.gateway.interpreter_return()) };
        }
        head.entry_from_frame()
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
        self.reporter.interpreted_call();
        let epoch = self.cache(cx.no_gc()).epoch();
        // SAFETY: the caller's promise.
        let signature = unsafe { self.restore_call(cx, departure, callee) };

        let caller = cx.frame().address();
        cx.poll();
        interpreter::step(cx)?;

        let frame = cx.frame();
        if self.cache(cx.no_gc()).epoch() != epoch {
            Ok(Next::Interpret)
        } else if frame.address() == caller {
            let is_wide = signature.and_then(declared_result).is_some_and(|ty| ty.is_wide());
            Ok(returning(cx, callee, address, is_wide))
        } else {
            // SAFETY: the frame is the callee of the call that returns there.
            unsafe { frame.set_return_address(address) };
            let is_hot = counters::count_entry(Position::of(frame).method, self.options.threshold);
            Ok(if is_hot { Next::Method } else { Next::Interpret })
        }
    }

    /// Puts the thread at the instruction that compiled code has asked to have interpreted, and
    /// gives the signature that it calls, if it is a call.
    ///
    /// # Safety
    /// The code has just left so, with its frame pointer at `callee`.
    pub(crate) unsafe fn restore_call(
        &self,
        thread: &Mutator<'_>,
        departure: Departure,
        callee: u32,
    ) -> Option<Signature> {
        let cache = self.cache(thread.no_gc());
        // SAFETY: the caller's promise. The arguments go back to the registers that they came from.
        unsafe {
            let caller = frame_at(cache.exit_for(departure).describe_callers(callee));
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
