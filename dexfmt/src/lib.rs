//! The dex format.
//!
//! The VM needs only the instruction set and the zero-copy reader. The `write` feature adds the
//! symbolic [`model`] and all that works on it.

#![forbid(unsafe_code)]

#[cfg(target_endian = "big")]
compile_error!("dex files are read in place, which needs a little-endian machine");

mod bytecode;
pub mod descriptor;
mod error;
mod flags;
mod index;
mod layout;
#[cfg(feature = "write")]
pub mod lift;
#[cfg(feature = "write")]
pub mod model;
mod mutf8;
pub mod packed;
mod read;
pub mod reserve;
mod text;
pub mod training;
#[cfg(feature = "write")]
pub mod write;

pub use bytecode::*;
pub use error::{Error, Result};
pub use flags::{AccessFlags, HandleKind, Visibility};
pub use index::*;
pub use layout::Section;
pub use mutf8::Mutf8;
pub use packed::Packed;
pub use read::*;
pub use text::Disassembler;
