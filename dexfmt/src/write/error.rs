//! Why classes cannot be written.

use crate::Opcode;
use crate::model::{Label, MethodRef, Type};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("too many {pool} references for one dex file: {count}, and the limit is {limit}")]
    TooManyReferences { pool: &'static str, count: usize, limit: usize },
    #[error("{0} is not a type")]
    NotAType(Type),
    #[error("a method has {0} parameters, and the limit is 255")]
    TooManyParameters(usize),
    #[error("{0} is defined twice")]
    Duplicate(String),
    #[error("{0} defines {1}, which is another class's member")]
    ForeignMember(Type, String),
    #[error("{0} is its own supertype")]
    Circular(Type),
    #[error("{0}: {1}")]
    Code(MethodRef, CodeError),
    #[error("the code of {0} uses over 65,534 strings, types, fields or methods")]
    TooManySymbols(Type),
    #[error("{0} has a method whose name takes over 60,000 bytes")]
    LongName(Type),
    #[error("the program has more classes than a packed file can hold: some hundreds of thousands")]
    TooManyTypes,
    #[error("the output would be 4 GiB or more, which dex cannot address")]
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("its arguments take {ins} registers, and it has {registers}")]
    TooFewRegisters { ins: usize, registers: u16 },
    #[error("label {} is not placed", .0.0)]
    UnplacedLabel(Label),
    #[error("it ends with a conditional branch")]
    EndsWithBranch,
    #[error("an operand does not fit {0}")]
    DoesNotFit(Opcode),
    #[error("its exception handlers do not fit dex's limits of 65,535 blocks and 64 KiB")]
    TooManyHandlers,
}
