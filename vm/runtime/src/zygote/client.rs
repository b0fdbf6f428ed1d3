//! `fulmar --connect`: stands in for a child of the zygote.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2};

use super::request::Request;
use super::system::{self, Signals};
use crate::signals;

/// Runs a child to its end, and returns its exit status.
pub fn connect(socket: &Path, arguments: &[OsString]) -> io::Result<u8> {
    let forwarded = [SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGTSTP].into_iter();
    let mut signals =
        Signals::divert(forwarded.filter(|&it| !signals::is_ignored(it)).chain([SIGQUIT]))?;
    let mut zygote = UnixStream::connect(socket)?;
    if !system::is_same_user(&zygote)? {
        return Err(io::Error::other("the zygote belongs to another user"));
    }
    Request::send(&zygote, arguments)?;
    loop {
        let ready = system::poll(&[zygote.as_fd(), signals.file.as_fd()])?;
        if ready[0] {
            let mut status = [0];
            let outcome = zygote.read_exact(&mut status).map(|()| status[0]);
            return outcome
                .map_err(|_| io::Error::other("the zygote ended, or could start no child"));
        }
        if ready[1] {
            // If the child has just ended, its status is the next thing to be read.
            let mut forward = |signal| _ = zygote.write_all(&[signal as u8]);
            match signals.next()? {
                SIGTSTP => {
                    forward(SIGSTOP);
                    system::kill(std::process::id() as _, SIGSTOP);
                    forward(SIGCONT);
                }
                signal => forward(signal),
            }
        }
    }
}
