//! The interpreter.
//!
//! It has two halves. `fast` is one loop that keeps its state in machine registers, and knows
//! only each instruction's common case. Whatever may resolve, allocate slowly, block or throw
//! makes it stop, with the instruction untouched, and `slow` does that instruction in full.
//! Calls between Java methods stay in the loop, and take no native stack.

mod fast;
mod invoke;
mod slow;
mod unwind;

pub(crate) use invoke::quoted;
pub use invoke::{call, prepare, return_to_caller};
pub use unwind::{find_handler, unwind};

use crate::fault::Result;
use crate::jit;
use crate::thread::Thread;
use fast::{Pace, Stop};

/// Runs until the innermost frame is a boundary.
fn run(thread: &Thread, mut outcome: Result<()>) -> Result<()> {
    loop {
        while let Err(thrown) = outcome {
            unwind(thread, thrown)?;
            outcome = jit::at_handler(thread);
        }
        if thread.frame().is_boundary() {
            return Ok(());
        }
        outcome = match fast::execute(thread, Pace::Run) {
            Stop::Done => Ok(()),
            Stop::Slow => slow::execute(thread).and_then(|()| enter_if_unstarted(thread)),
            Stop::Unstarted => enter_if_unstarted(thread),
            Stop::Poll => {
                thread.poll();
                Ok(())
            }
            Stop::HotBranch => jit::at_backward_branch(thread),
            Stop::HotMethod => jit::at_method_entry(thread),
            Stop::ReturnToCompiled => jit::at_return(thread),
        };
    }
}

fn enter_if_unstarted(thread: &Thread) -> Result<()> {
    match invoke::start(thread)? {
        Some(method) if fast::is_hot(thread, method) => jit::at_method_entry(thread),
        _ => Ok(()),
    }
}

/// Executes exactly one instruction of the innermost frame, and calls no seam for it.
///
/// A call leaves the callee at its first instruction, unless it is native and so runs to its end.
/// A return may leave a boundary innermost. After `Err`, nothing has been unwound: see [`unwind`].
/// The step is a safepoint, and whatever Java it runs for the VM, such as an initialiser, runs
/// with the seams.
pub fn step(thread: &Thread) -> Result<()> {
    match fast::execute(thread, Pace::Step) {
        Stop::Slow => slow::execute(thread)?,
        Stop::Poll => thread.poll(),
        Stop::ReturnToCompiled => return_to_caller(thread),
        Stop::Done | Stop::Unstarted | Stop::HotBranch | Stop::HotMethod => {}
    }
    invoke::start(thread).map(drop)
}
