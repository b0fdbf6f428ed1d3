//! Instruction selection and encoding for each target.

pub mod armv7;
#[cfg(test)]
pub mod disassemble;
