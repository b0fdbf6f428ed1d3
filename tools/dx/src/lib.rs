//! The packer: from class files to dex.
//!
//! [`input`] gathers the files. [`convert`] takes each class through [`classfile`], which reads it
//! as [`stack`] code, then [`desugar`] and [`compile`]. [`plain`] stops there, as dx does.

#![forbid(unsafe_code)]

pub mod bundle;
pub mod classfile;
pub mod compile;
pub mod convert;
pub mod desugar;
pub mod dump;
pub mod input;
pub mod link;
pub mod output;
pub mod plain;
pub mod progress;
pub mod sizes;
pub mod stack;
