//! Drives the two halves, and calls the JIT at its seams.

use dexfmt::Opcode;
use fulmar_object::{Fault, Method, Result};
use fulmar_runtime::Context;
use fulmar_runtime::upcalls::Jit;

use crate::call::{push_with_arguments, return_to_caller, start};
use crate::fast::{self, Pace, Stop};
use crate::unwind::unwind;
use crate::{counters, slow};

/// The VM's [`Interpreter`](fulmar_runtime::upcalls::Interpreter).
///
/// # Safety
/// See there.
pub unsafe fn call(
    cx: &mut Context<'_>,
    method: &'static Method,
    arguments: &[u32],
) -> Result<u64> {
    let caller = cx.frame().address();
    // SAFETY: the caller vouches for the arguments, and its frame stays under the boundary.
    unsafe {
        let has_room = !cx.is_native_stack_full() && cx.push_frame(None).is_some();
        if !has_room || push_with_arguments(cx, method, arguments.iter().copied()).is_none() {
            cx.set_frame(caller);
            return Err(cx.raise(Fault::StackOverflow));
        }
        let outcome = run(cx);
        cx.set_frame(caller);
        outcome.map(|()| cx.result())
    }
}

/// Starts the innermost frame, and runs until that is a boundary.
fn run(cx: &mut Context<'_>) -> Result<()> {
    let mut outcome = enter_if_unstarted(cx);
    loop {
        while let Err(fault) = outcome {
            unwind(cx, fault)?;
            outcome = at_handler(cx);
        }
        if cx.frame().is_boundary() {
            return Ok(());
        }
        outcome = match fast::execute(cx, Pace::Run) {
            Stop::Done => Ok(()),
            Stop::Slow => slow::execute(cx).and_then(|()| enter_if_unstarted(cx)),
            Stop::Unstarted => enter_if_unstarted(cx),
            Stop::Poll => {
                cx.poll();
                Ok(())
            }
            Stop::HotBranch => at_counter(cx, |jit, cx| jit.at_backward_branch(cx)),
            Stop::HotMethod => at_counter(cx, |jit, cx| jit.at_method_entry(cx)),
            // SAFETY: the loop has stopped at a return, with its result in the thread.
            Stop::ReturnToCompiled => unsafe {
                match cx.jit().filter(|jit| jit.returns_to_compiled(cx.frame())) {
                    Some(jit) => jit.at_return(cx),
                    None => {
                        return_to_caller(cx);
                        Ok(())
                    }
                }
            },
        };
    }
}

fn enter_if_unstarted(cx: &mut Context<'_>) -> Result<()> {
    match start(cx)? {
        Some((method, entry)) if counters::is_hot(cx, method, entry) => {
            at_counter(cx, |jit, cx| jit.at_method_entry(cx))
        }
        _ => Ok(()),
    }
}

fn at_counter(
    cx: &mut Context<'_>,
    seam: impl FnOnce(&dyn Jit, &mut Context<'_>) -> Result<()>,
) -> Result<()> {
    let Some(jit) = cx.jit() else {
        cx.frame().pc().inspect(|pc| counters::counter(cx, pc.address()).set(i16::MAX));
        return Ok(());
    };
    seam(jit, cx)
}

fn at_handler(cx: &mut Context<'_>) -> Result<()> {
    let Some(jit) = cx.jit() else { return Ok(()) };
    if cx.frame().pc().is_some_and(|pc| pc.opcode() == Opcode::MoveException) {
        step(cx)?;
    }
    let is_hot = cx.frame().pc().is_some_and(|pc| counters::tick(cx, pc.address()));
    if is_hot { jit.at_handler(cx) } else { Ok(()) }
}

/// Executes exactly one instruction of the innermost frame, and calls no seam for it.
///
/// A call leaves the callee at its first instruction, unless it is native and so runs to its end.
/// A return may leave a boundary innermost. After `Err`, nothing has been unwound: see [`unwind`].
/// Whatever Java it runs for the VM, such as an initialiser, runs with the seams.
pub fn step(cx: &mut Context<'_>) -> Result<()> {
    match fast::execute(cx, Pace::Step) {
        Stop::Slow => slow::execute(cx)?,
        Stop::Poll => cx.poll(),
        // SAFETY: the loop has stopped at a return, with its result in the thread.
        Stop::ReturnToCompiled => unsafe { return_to_caller(cx) },
        Stop::Done | Stop::Unstarted | Stop::HotBranch | Stop::HotMethod => {}
    }
    start(cx).map(drop)
}
