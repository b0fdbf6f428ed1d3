//! Leads a thread from a seam to the interpreter or to compiled code, and deals with each departure.

use dexfmt::VReg;
use fulmar_interpreter::{self as interpreter, counters};
use fulmar_jit::{Departure, Gateway, Head};
use fulmar_object::{Result, Signature};
use fulmar_runtime::Context;
use fulmar_runtime::upcalls::Resume;
use fulmar_threads::{Mutator, Thread};

use crate::next::Next;
use crate::record::{argument_types, declared_result};
use crate::recording::Position;
use crate::saved::{frame_at, with_saved};
use crate::tracer::Tracer;

/// Returns the thread's result from `frame` to compiled code.
fn returning(thread: &Thread, frame: u32, address: u32, is_wide: bool) -> Next {
    with_saved(thread, |saved| fulmar_jit::write_result(saved, thread.result(), is_wide));
    Next::Run { frame, address }
}

#[inline]
fn throw(cx: &Context<'_>) -> Result<Resume> {
    interpreter::perform_throw(cx).map(|()| Resume::Interpreter)
}

impl Tracer {
    pub(crate) fn run(&self, cx: &mut Context<'_>, mut next: Next) -> Result<Resume> {
        loop {
            next = match next {
                Next::Interpret => return Ok(Resume::Interpreter),
                Next::Method => self.arrive(cx, true),
                Next::Head => self.arrive(cx, false),
                Next::Throw => return throw(cx),
                Next::Record(start) => self.compile(cx, start)?,
                Next::Verify(key) => self.verify(cx, key)?,
                Next::Run { frame, address } => {
                    let start = with_saved(cx, |saved| self.gateway.resume(saved, frame, address));
                    return Ok(Resume::Compiled(start));
                }
            };
        }
    }

    /// # Safety
    /// Compiled code has just departed.
    #[inline(always)]
    pub(crate) unsafe fn after_departure(&self, cx: &mut Context<'_>) -> Result<Resume> {
        // SAFETY: each way back is dealt with as the code has left things.
        let next = unsafe {
            match with_saved(cx, |saved| Gateway::departure(saved)) {
                (exit @ (Departure::Exit(_) | Departure::Trap(_)), frame) => {
                    match self.after_exit(cx, exit, frame) {
                        Next::Interpret => return Ok(Resume::Interpreter),
                        Next::Throw => return throw(cx),
                        next => next,
                    }
                }
                (call @ (Departure::Call(address) | Departure::Interpret(address)), frame) => {
                    self.interpret_one(cx, call, frame, address)?
                }
                (Departure::Report(address), frame) => Next::Run { frame, address },
                (Departure::Return, _) => unreachable!("the interpreter takes returns itself"),
            }
        };
        self.run(cx, next)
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
    #[inline(never)]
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
