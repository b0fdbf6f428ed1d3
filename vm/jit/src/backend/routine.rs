//! The code that all traces share.

/// The ways out of compiled code. Each has a routine that saves every register, and returns its
/// number to the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Routine {
    /// Called by an exit's stub.
    Exit,
    /// Entered by the signal handler, with the faulting address in the link register.
    Trap,
    /// Called in place of a method that has no code, or that found the stack limit passed.
    Call,
    /// Called to have one instruction interpreted.
    Interpret,
    /// Returned to by a method that the interpreter called.
    Return,
    WatermarkReturn,
    /// Called by watched code, which then goes on.
    Report,
}

impl Routine {
    pub const ALL: [Self; 7] = [
        Self::Exit,
        Self::Trap,
        Self::Call,
        Self::Interpret,
        Self::Return,
        Self::WatermarkReturn,
        Self::Report,
    ];
}
