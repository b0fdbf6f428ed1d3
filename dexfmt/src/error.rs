//! Why a file cannot be read.

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Callers add the file, class and method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a dex file")]
    NotDex,
    #[error("dex version {0:03} is not supported (035 to 039 are)")]
    DexVersion(u32),
    #[error("truncated {0}")]
    Truncated(&'static str),
    #[error("malformed {0}")]
    Malformed(&'static str),
    #[error("{0} index {1} is out of range")]
    Index(&'static str, u32),
    #[error("unknown opcode {0:#04x}")]
    UnknownOpcode(u8),
    #[error("an operand does not fit {0}")]
    DoesNotFit(&'static str),
    #[error("its items overlap or are shared far more than any compiler would")]
    Expands,
    #[error("the file is damaged: its checksum does not match its contents")]
    Checksum,
    #[error("a plain dex file, with no class library: pack it with fulmar-dx, without --dex")]
    NotPacked,
    #[error("needs a newer VM: its {what} version is {file}, and this VM knows up to {supported}")]
    Newer { what: &'static str, file: u32, supported: u32 },
}

impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}
