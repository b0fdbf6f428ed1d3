//! The virtual machine. `docs/runtime.md` is its map.

pub mod analysis;
mod bundle;
pub mod class;
pub mod fault;
mod hash;
pub mod heap;
pub mod interpreter;
pub mod jit;
pub mod launch;
pub mod loader;
pub mod memory;
pub mod native_call;
mod natives;
pub mod options;
mod profile;
mod program_file;
mod report;
mod signals;
mod stats;
pub mod strings;
mod sync;
pub mod thread;
mod trap;
mod verify;
mod zygote;
