//! The steps between the interpreter and compiled code.

use fulmar_jit::ExitId;

/// What to do with the thread.
pub(crate) enum Next {
    Interpret,
    /// It is at the first instruction of a method that may be hot.
    Method,
    /// It is at another instruction that may be hot.
    Head,
    /// It is at a `throw` whose handler was not in the frames of the trace that it has left.
    Throw,
    Record(Start),
    /// It is at the head with this key, whose code is to be checked.
    Verify(u32),
    /// Its registers are ready for the code at `address`.
    Run {
        frame: u32,
        address: u32,
    },
}

/// Where a trace starts. The thread is there.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Here { is_method: bool, epoch: u32 },
    Exit { exit: ExitId, epoch: u32 },
}

impl Start {
    pub fn epoch(self) -> u32 {
        let (Self::Here { epoch, .. } | Self::Exit { epoch, .. }) = self;
        epoch
    }
}
