//! Calls on the descriptors that a Java program holds. They are only numbers: one that is closed
//! makes a call fail.

use std::os::fd::{BorrowedFd, RawFd};

use rustix::io::{self, Errno, retry_on_intr};

use crate::last_error;

pub(crate) fn borrow(descriptor: RawFd) -> Result<BorrowedFd<'static>, Errno> {
    // SAFETY: the descriptor is the program's, and only the system sees it.
    (descriptor != -1).then(|| unsafe { BorrowedFd::borrow_raw(descriptor) }).ok_or(Errno::BADF)
}

pub fn read(descriptor: RawFd, buffer: &mut [u8]) -> Result<usize, Errno> {
    retry_on_intr(|| io::read(borrow_open(descriptor)?, &mut *buffer))
}

pub fn write(descriptor: RawFd, bytes: &[u8]) -> Result<usize, Errno> {
    retry_on_intr(|| io::write(borrow_open(descriptor)?, bytes))
}

/// No negative number names a file, though some name a folder.
fn borrow_open(descriptor: RawFd) -> Result<BorrowedFd<'static>, Errno> {
    borrow(descriptor.max(-1))
}

/// Linux releases the descriptor even if it is interrupted, so this is never retried.
pub fn close(descriptor: RawFd) -> Result<(), Errno> {
    // SAFETY: the descriptor is the program's.
    let failure = (unsafe { libc::close(descriptor) } != 0).then(last_error);
    failure.filter(|&error| error != Errno::INTR).map_or(Ok(()), Err)
}

/// Each request is two words: a descriptor, and the events wanted under those that happened. Gives how
/// many are ready.
pub fn poll(requests: &mut [[i32; 2]], millis: i32) -> Result<i32, Errno> {
    // SAFETY: a request has the layout of a `pollfd`.
    match unsafe { libc::poll(requests.as_mut_ptr().cast(), requests.len() as _, millis) } {
        -1 => Err(last_error()),
        ready => Ok(ready),
    }
}

pub fn is_readable(descriptor: RawFd) -> bool {
    poll(&mut [[descriptor, libc::POLLIN.into()]], 0) == Ok(1)
}

#[cfg(test)]
mod tests {
    use std::os::fd::{AsRawFd, IntoRawFd};

    use super::*;

    #[test]
    fn a_pipe_is_readable_once_it_is_written() {
        let (reader, writer) = std::io::pipe().unwrap();
        let (from, to, mut buffer) = (reader.as_raw_fd(), writer.into_raw_fd(), [0; 4]);
        assert!(!is_readable(from));
        assert_eq!((write(to, b"ab"), close(to)), (Ok(2), Ok(())));
        assert!(is_readable(from));
        assert_eq!((read(from, &mut buffer), &buffer), (Ok(2), b"ab\0\0"));
    }

    #[test]
    fn negative_descriptors_are_bad() {
        for descriptor in [-1, -2, libc::AT_FDCWD] {
            assert_eq!(
                [read(descriptor, &mut [0]), write(descriptor, &[0])],
                [Err(Errno::BADF); 2]
            );
        }
    }
}
