//! Finds, links and verifies classes and methods, each when it is first needed, or in the packer.
//!
//! It runs no Java code, and knows nothing of the heap or of threads: what it needs of them is
//! its [`Host`].

#![deny(unsafe_code)]

pub mod analysis;
mod definition;
mod format;
mod hierarchy;
mod host;
mod linker;
mod load;
mod lookup;
mod prepared;
mod program;
mod rare_options;
mod resolve;
mod runs;
mod select;
mod selectors;
mod verify;
mod vtable;

pub use host::{Alone, Host};
pub use linker::Linker;
pub use lookup::{look_up_field, look_up_method};
pub use prepared::{Compile, FILE_ADDRESS, Initial, Initialize, TABLES_ADDRESS, prepare};
pub use program::{INTERFACE_VERSION, Program, Reading};
pub use rare_options::{ASSERTIONS, RareOptions};
pub use select::{select, select_super};
