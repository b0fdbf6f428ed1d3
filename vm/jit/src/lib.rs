//! The trace compiler.

pub mod backend;
