//! `--train`: runs a program in the interpreter, and records what it uses.
//!
//! The [`Trainer`] drives the interpreter one instruction at a time, and counts by address. Only at the
//! end do addresses become names. The VM must not use its prepared classes, or they would all seem used.
//!
//! Nothing here reads an object's contents, so a recording holds no data of the program's users.

#![forbid(unsafe_code)]

mod driver;
mod file;
mod naming;
mod site;
mod tables;

pub use driver::Trainer;
pub use file::TrainingFile;
