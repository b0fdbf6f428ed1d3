//! The class library that travels inside the packer, and what the kernel does to it.

pub mod archive;
pub mod patch;
pub mod rules;
pub mod simplify;
