//! What comes of recording a trace, apart from its IR.

use std::fmt;

use fulmar_jit::Reason;
use fulmar_object::{CodePtr, Fault, Method};
use fulmar_threads::Frame;

use crate::addresses::instruction_at;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error("an exception was thrown")]
    Threw(Fault),
    #[error("the program did not do as expected")]
    Surprised,
    #[error("the first instruction has not run before")]
    NotReady,
    #[error("it left the loop")]
    LeftLoop,
    #[error("the method is excluded, or has too many registers or arguments")]
    Unsuitable,
    #[error("it is too large")]
    TooLarge,
    #[error("the cache is full")]
    CacheFull,
    #[error("the cache was flushed")]
    Flushed,
    #[error("another thread has compiled it")]
    Overtaken,
}

pub(crate) struct Recording {
    pub anchor: Anchor,
    pub start: Position,
    pub end: Position,
    /// Each bytecode, if traces are being dumped.
    pub path: Vec<Position>,
    /// Whether the thread is now at a head that has code, or will once this trace is installed.
    pub has_compiled_successor: bool,
}

/// What a trace starts at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Method,
    Loop,
    /// An exit of this kind. Any other head counts as one.
    Exit(Reason),
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Method => "method",
            Self::Loop => "loop",
            Self::Exit(reason) => reason.name(),
        })
    }
}

/// An instruction, shown as `java.lang.String.charAt:693`.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub method: &'static Method,
    pub pc: CodePtr,
}

impl Position {
    pub fn of(frame: Frame<'_>) -> Self {
        let (method, pc) = frame.method().zip(frame.pc()).expect("traces are of bytecode");
        Self { method, pc }
    }

    /// The next instruction in the method. There must be one.
    pub fn following(self) -> Self {
        let address = self.pc.address() + 2 * self.pc.opcode().units() as u32;
        // SAFETY: the verifier has checked that code does not run off its end.
        Self { pc: unsafe { instruction_at(address) }, ..self }
    }

    /// In code units.
    pub fn offset(self) -> usize {
        self.method.offset_of(self.pc)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.offset();
        // The packer keeps lines only for instructions that can throw, so take the first near by.
        match (offset..offset + 32).find_map(|offset| self.method.line_at(offset)) {
            Some(line) => write!(f, "{}:{line}", self.method),
            None => write!(f, "{}@{offset}", self.method),
        }
    }
}
