//! The instruction set: what each opcode does, and how it is laid out in 16-bit code units.

mod format;
mod instruction;
mod opcode;
mod operation;
mod payload;
mod registers;
mod table;

pub use format::Format;
pub use instruction::{Instruction, Instructions};
pub use opcode::Opcode;
pub use operation::{BinaryOp, Condition, IndexKind, InvokeKind, Numeric, Op, Storage};
pub use payload::{ArrayData, Payload, Switch};
pub use registers::{Access, Kind, Registers, VReg};
