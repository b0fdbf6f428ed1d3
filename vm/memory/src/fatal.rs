//! What the VM says and does when it cannot go on.

use std::fmt::Display;
use std::io::{self, Write};

/// Ends the process with one line on standard error, and status 1.
#[cold]
pub fn fatal(message: impl Display) -> ! {
    warn(message);
    halt(1)
}

pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("fulmar: {message}\n").as_bytes());
}

pub fn halt(status: i32) -> ! {
    // SAFETY: ends the process. Exit handlers are skipped, since other threads still run.
    unsafe { libc::_exit(status) }
}
