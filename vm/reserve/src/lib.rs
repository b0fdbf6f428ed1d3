//! The compressed part of a packed file, as a running program needs it. `dexfmt::reserve` reads it.
//!
//! A block holds many classes or methods. Only the one that was asked for is kept, so the memory
//! that a program takes depends on what it runs, and not on what it has.
//!
//! No lock here is held across a safepoint. A damaged block ends the process: the program has
//! started, and no answer that it could be given would be right.

#![forbid(unsafe_code)]

mod reserve;
mod resources;
mod symbols;

pub use reserve::{Access, KeptEntry, Reserve};
pub use symbols::Symbols;
