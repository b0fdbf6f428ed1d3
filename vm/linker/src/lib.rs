//! Finds, links and verifies classes and methods, each when it is first needed.
//!
//! It runs no Java code, and knows nothing of the heap or of threads: what it needs of them is
//! its [`Host`].

#![deny(unsafe_code)]

pub mod analysis;
mod format;
mod hierarchy;
mod host;
mod linker;
mod load;
mod lookup;
mod program;
mod resolve;
mod select;
mod verify;
mod vtable;

pub use host::{Alone, Host};
pub use linker::Linker;
pub use lookup::{look_up_field, look_up_method};
pub use program::{INTERFACE_VERSION, Program};
pub use select::{select, select_super};
