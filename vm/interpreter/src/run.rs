//! Drives the two halves, and calls the JIT at its seams.

use fulmar_object::{Fault, Method, Result};
use fulmar_runtime::Context;

#[cfg(any(target_arch = "aarch64", target_arch = "arm"))]
use crate::assembly::execute;
use crate::call::{push_with_arguments, return_to_caller, start};
#[cfg(not(any(target_arch = "aarch64", target_arch = "arm")))]
use crate::portable::execute;
use crate::stop::{Pace, Stop};
use crate::unwind::{take_exception, unwind};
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
        outcome = match execute(cx, Pace::Run) {
            Stop::Done => Ok(()),
            Stop::Slow => slow::execute(cx).and_then(|()| enter_if_unstarted(cx)),
            Stop::Unstarted => enter_if_unstarted(cx),
            Stop::Poll => {
                cx.poll();
                Ok(())
            }
            // SAFETY: the loop has just stopped so.
            Stop::Failed => Err(unsafe { take_fault(cx) }),
            Stop::AtHeader => at_header(cx),
            Stop::AtEntry => at_entry(cx),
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

/// # Safety
/// The loop has just stopped with [`Stop::Failed`].
#[cold]
unsafe fn take_fault(cx: &Context<'_>) -> Fault {
    // SAFETY: the caller's promise.
    *unsafe { Box::from_raw(std::ptr::with_exposed_provenance_mut(cx.result() as usize)) }
}

fn enter_if_unstarted(cx: &mut Context<'_>) -> Result<()> {
    if start(cx)?.is_some() { at_entry(cx) } else { Ok(()) }
}

fn at_entry(cx: &mut Context<'_>) -> Result<()> {
    let method = cx.frame().method().expect("a method has been entered");
    match cx.jit() {
        Some(jit) if counters::count_entry(method, jit.threshold()) => jit.at_method_entry(cx),
        Some(_) => Ok(()),
        None => {
            method.state.set_countdown(u16::MAX);
            Ok(())
        }
    }
}

fn at_header(cx: &mut Context<'_>) -> Result<()> {
    let Some(jit) = cx.jit() else {
        cx.loop_countdown().set(i32::MAX);
        return Ok(());
    };
    jit.at_backward_branch(cx)
}

fn at_handler(cx: &mut Context<'_>) -> Result<()> {
    let Some(jit) = cx.jit() else { return Ok(()) };
    take_exception(cx);
    let is_hot = cx.frame().pc().is_some_and(|pc| counters::count_arrival(cx, pc.address()));
    if is_hot { jit.at_handler(cx) } else { Ok(()) }
}

/// Executes exactly one instruction of the innermost frame, and calls no seam for it.
///
/// A call leaves the callee at its first instruction, unless it is native and so runs to its end.
/// A return may leave a boundary innermost. After `Err`, nothing has been unwound: see [`unwind`].
/// Whatever Java it runs for the VM, such as an initialiser, runs with the seams.
pub fn step(cx: &mut Context<'_>) -> Result<()> {
    match execute(cx, Pace::Step) {
        Stop::Slow => slow::execute(cx)?,
        Stop::Poll => cx.poll(),
        // SAFETY: the loop has stopped at a return, with its result in the thread.
        Stop::ReturnToCompiled => unsafe { return_to_caller(cx) },
        // SAFETY: the loop has just stopped so.
        Stop::Failed => return Err(unsafe { take_fault(cx) }),
        Stop::Done | Stop::Unstarted | Stop::AtHeader | Stop::AtEntry => {}
    }
    start(cx).map(drop)
}
