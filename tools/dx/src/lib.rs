//! The packer: from class files to dex.
//!
//! [`input`] gathers the files. [`convert`] takes each class through [`classfile`], which reads it
//! as `stack` code, then `desugar` and `compile`. [`plain`] stops there, as dx does. [`link`]
//! instead adds the class library, and converts only the methods that the program can reach.

#![forbid(unsafe_code)]

pub mod bundle;
pub mod classfile;
mod compile;
pub mod convert;
mod desugar;
pub mod dump;
pub mod grade;
pub mod input;
pub mod link;
mod nests;
pub mod note;
mod options;
pub mod output;
pub mod plain;
pub mod progress;
pub mod sizes;
mod stack;
pub mod types;
