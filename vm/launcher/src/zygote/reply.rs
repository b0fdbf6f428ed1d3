//! What a zygote tells a caller about its child.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;

pub(super) enum Reply {
    Exited(u8),
    /// The caller is to stop too, so that its shell sees the job stop.
    Stopped,
}

impl Reply {
    /// A caller that has gone is noticed when it is next read.
    pub(super) fn send(self, mut to: &UnixStream) {
        let _ = to.write_all(&match self {
            Self::Exited(status) => [status, 0],
            Self::Stopped => [0, 1],
        });
    }

    pub(super) fn receive(mut from: &UnixStream) -> io::Result<Self> {
        let mut bytes = [0; 2];
        from.read_exact(&mut bytes)?;
        Ok(match bytes {
            [status, 0] => Self::Exited(status),
            _ => Self::Stopped,
        })
    }
}
