//! `fulmar --connect`: stands in for a child of the zygote.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use super::reply::Reply;
use super::request::Request;
use super::system::{self, Signals};
use crate::dispositions;

/// Runs a child to its end, and returns its exit status.
pub fn connect(socket: &Path, arguments: &[OsString]) -> io::Result<u8> {
    let mut zygote = UnixStream::connect(socket)?;
    if !system::is_same_user(&zygote)? {
        return Err(io::Error::other("the zygote belongs to another user"));
    }
    let mut signals = Signals::divert(dispositions::STANDARD)?;
    Request::send(&zygote, arguments)?;
    loop {
        let ready = system::poll(&[zygote.as_fd(), signals.file.as_fd()])?;
        if ready[0] {
            match Reply::receive(&zygote) {
                Ok(Reply::Exited(status)) => return Ok(status),
                Ok(Reply::Stopped) => system::kill(std::process::id() as _, libc::SIGSTOP),
                Err(_) => {
                    return Err(io::Error::other("the zygote ended, or could start no child"));
                }
            }
        } else if ready[1] {
            // If the child has just ended, its status is the next thing to be read.
            let _ = zygote.write_all(&[signals.next()? as u8]);
        }
    }
}
