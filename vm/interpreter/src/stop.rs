//! What the driver and either loop say to each other.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Run,
    /// One instruction.
    Step,
}

/// Why a loop has stopped. The thread's frame and its pc are up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
#[allow(dead_code, reason = "only assembly makes some of them")]
pub(crate) enum Stop {
    /// The step is over, or a return has reached a boundary.
    Done,
    /// The instruction at the pc has been declined, and has had no effect.
    Slow,
    /// A frame has been pushed for a method that is native or has not run before.
    Unstarted,
    /// The native of the innermost frame has failed. The thread's result is a `Box<Fault>`.
    Failed,
    /// A backward branch has been taken while a safepoint is asked for.
    Poll,
    /// A backward branch has been taken, and its target is watched or a sample is due.
    AtHeader,
    /// A method has been entered, and its countdown has run out.
    AtEntry,
    ReturnToCompiled,
}
