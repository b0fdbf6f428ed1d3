//! Why a method is refused.

use std::fmt;

/// The caller adds the method's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// In code units.
    pub offset: usize,
    pub reason: String,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at offset {:#06x}: {}", self.offset, self.reason)
    }
}

impl std::error::Error for VerifyError {}

/// A reason, boxed so that success is one word to return and to test.
pub struct Problem(Box<VerifyError>);

pub type Checked<T = ()> = Result<T, Problem>;

impl Problem {
    #[cold]
    #[inline(never)]
    pub fn new(reason: fmt::Arguments) -> Self {
        Self(Box::new(VerifyError { offset: 0, reason: reason.to_string() }))
    }

    pub fn at(self, offset: usize) -> VerifyError {
        VerifyError { offset, ..*self.0 }
    }
}

impl From<dexfmt::Error> for Problem {
    #[cold]
    #[inline(never)]
    fn from(error: dexfmt::Error) -> Self {
        Self::new(format_args!("{error}"))
    }
}

macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::error::Problem::new(format_args!($($reason)*)))
    };
}

macro_rules! require {
    ($holds:expr, $($reason:tt)*) => {
        if !$holds {
            $crate::error::refuse!($($reason)*);
        }
    };
}

pub(crate) use {refuse, require};
