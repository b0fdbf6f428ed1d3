//! The code that all traces share.

use fulmar_core::layout::ThreadState;
use std::mem::offset_of;

/// The ways out of compiled code. Most *depart*: they save every register for the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Routine {
    /// Called by an exit's stub.
    Exit,
    /// Entered by the signal handler, with the faulting address in the link register.
    Trap,
    /// Takes a call that has found the stack limit passed.
    RepeatCall,
    /// Called to have one instruction interpreted.
    Interpret,
    /// Takes a return when no interpreter is there to.
    Returned,
    /// Called by watched code, which then goes on.
    Report,
    /// Called in place of a method that has no code.
    Call,
    /// Returned to by a method that the interpreter called.
    Return,
    WatermarkReturn,
}

impl Routine {
    pub const ALL: [Self; 9] = [
        Self::Exit,
        Self::Trap,
        Self::RepeatCall,
        Self::Interpret,
        Self::Returned,
        Self::Report,
        Self::Call,
        Self::Return,
        Self::WatermarkReturn,
    ];

    /// Where the thread's state says that those which depart go next.
    pub const DEPARTED: u32 = offset_of!(ThreadState, landings.departed) as u32;

    /// The same for one that goes straight to the interpreter.
    pub fn landing(self) -> Option<u32> {
        match self {
            Self::Call => Some(offset_of!(ThreadState, landings.called) as u32),
            Self::Return | Self::WatermarkReturn => {
                Some(offset_of!(ThreadState, landings.returned) as u32)
            }
            _ => None,
        }
    }
}

/// A link's bucket is so many bits of its stub's return address, from the third up.
pub(crate) const LINK_HASH_BITS: u32 = 12;

/// How stored code finds a method's code: a word of the method leads to its state, and a word of
/// that says how far the code lies above [`Routine::Call`].
#[derive(Clone, Copy)]
pub struct MethodLayout {
    pub state: u32,
    pub compiled_offset: u32,
}
