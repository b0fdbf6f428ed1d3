//! The interpreter.
//!
//! It has two halves. `fast` is one loop that keeps its state in machine registers, and knows
//! only each instruction's common case. Whatever may resolve, allocate slowly, block or throw
//! makes it stop, with the instruction untouched, and `slow` does that instruction in full.
//! Calls between Java methods stay in the loop, and take no native stack.
//!
//! Both trust the code that they run to be verified: registers are inside the frame and hold the
//! types that their instructions expect, and branches lead to instructions.

mod call;
pub mod counters;
mod fast;
mod indirect;
mod run;
mod slow;
mod unwind;

pub use call::return_to_caller;
pub use indirect::{ListedArgument, given_method};
pub use run::{call, step};
pub use unwind::{find_catcher, unwind};
