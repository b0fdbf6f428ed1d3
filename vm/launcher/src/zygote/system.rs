//! The system calls that the zygote needs and `std` lacks.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use libc::c_int;
use rustix::event::{PollFd, PollFlags};
use rustix::net::{self, RecvAncillaryMessage, RecvFlags, SendAncillaryMessage, SendFlags};

/// How many descriptors a request has.
pub(super) const PASSED: usize = 5;
const CONTROL_SIZE: usize = rustix::cmsg_space!(ScmRights(PASSED));

pub(super) fn check(result: c_int) -> io::Result<c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// `rustix` cannot hold the process number of a peer in another container, which is zero.
pub(super) fn is_same_user(peer: &UnixStream) -> io::Result<bool> {
    let mut credentials = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let (value, mut size) = ((&raw mut credentials).cast(), size_of::<libc::ucred>() as _);
    let (level, option) = (libc::SOL_SOCKET, libc::SO_PEERCRED);
    // SAFETY: the buffer has the size that is stated.
    check(unsafe { libc::getsockopt(peer.as_raw_fd(), level, option, value, &mut size) })?;
    Ok(credentials.uid == rustix::process::geteuid().as_raw())
}

/// Sets the mask for new files, and returns the old one.
pub(super) fn swap_umask(mask: u32) -> u32 {
    rustix::process::umask(mask.into()).bits()
}

/// A caller may ask for any number, which `rustix` has no safe type for.
pub(super) fn kill(process: libc::pid_t, signal: c_int) {
    // SAFETY: touches no memory.
    unsafe { libc::kill(process, signal) };
}

/// Waits until some of the descriptors can be read, and tells which.
pub(super) fn poll(descriptors: &[BorrowedFd<'_>]) -> io::Result<Vec<bool>> {
    let mut watched: Vec<_> = descriptors.iter().map(|it| PollFd::new(it, PollFlags::IN)).collect();
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, None))?;
    Ok(watched.iter().map(|watch| !watch.revents().is_empty()).collect())
}

/// Signals that are read from a descriptor instead of being delivered, until this is dropped.
pub(super) struct Signals {
    pub(super) file: File,
    old_mask: libc::sigset_t,
}

impl Signals {
    pub(super) fn divert(signals: impl IntoIterator<Item = c_int>) -> io::Result<Self> {
        // SAFETY: zero is the empty set, and the new descriptor is ours.
        unsafe {
            let [mut set, mut old_mask] = std::mem::zeroed::<[libc::sigset_t; 2]>();
            for signal in signals {
                libc::sigaddset(&mut set, signal);
            }
            libc::sigprocmask(libc::SIG_BLOCK, &set, &mut old_mask);
            Ok(Self {
                file: File::from_raw_fd(check(libc::signalfd(-1, &set, libc::SFD_CLOEXEC))?),
                old_mask,
            })
        }
    }

    pub(super) fn next(&mut self) -> io::Result<c_int> {
        let mut info = [0; size_of::<libc::signalfd_siginfo>()];
        self.file.read_exact(&mut info)?;
        Ok(c_int::from_ne_bytes([info[0], info[1], info[2], info[3]]))
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // SAFETY: the mask is one that the kernel gave us.
        unsafe { libc::sigprocmask(libc::SIG_SETMASK, &self.old_mask, std::ptr::null_mut()) };
    }
}

pub(super) fn send_descriptors(
    to: &UnixStream,
    descriptors: &[BorrowedFd<'_>; PASSED],
) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = net::SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(descriptors));
    net::sendmsg(to, &[IoSlice::new(&[0])], &mut control, SendFlags::NOSIGNAL)?;
    Ok(())
}

pub(super) fn receive_descriptors(from: &UnixStream) -> io::Result<[OwnedFd; PASSED]> {
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    net::recvmsg(from, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
    let received: Vec<_> = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    received.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
}
