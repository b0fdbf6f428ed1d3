//! The system calls that the zygote needs and `std` lacks.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;

use libc::c_int;

pub(super) fn check<T: From<i8> + PartialEq>(result: T) -> io::Result<T> {
    if result == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(result) }
}

pub(super) fn is_same_user(peer: &UnixStream) -> io::Result<bool> {
    let mut credentials = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let (value, mut size) = ((&raw mut credentials).cast(), size_of::<libc::ucred>() as _);
    // SAFETY: the buffer has the size that is stated.
    unsafe {
        check(libc::getsockopt(
            peer.as_raw_fd(),
            libc::SOL_SOCKET,
            libc::SO_PEERCRED,
            value,
            &mut size,
        ))?;
        Ok(credentials.uid == libc::geteuid())
    }
}

/// Sets the mask for new files, and returns the old one.
pub(super) fn swap_umask(mask: libc::mode_t) -> libc::mode_t {
    // SAFETY: touches no memory.
    unsafe { libc::umask(mask) }
}

pub(super) fn memory_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor is ours.
    unsafe {
        Ok(File::from_raw_fd(check(libc::memfd_create(c"request".as_ptr(), libc::MFD_CLOEXEC))?))
    }
}

pub(super) fn kill(process: libc::pid_t, signal: c_int) {
    // SAFETY: touches no memory.
    unsafe { libc::kill(process, signal) };
}

/// Waits until some of the descriptors can be read, and tells which. A negative one never can.
pub(super) fn poll(descriptors: impl Iterator<Item = RawFd>) -> io::Result<Vec<bool>> {
    let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
    let mut watched: Vec<_> = descriptors.map(watch).collect();
    // SAFETY: the list has the length that is stated.
    match check(unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as _, -1) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(watched.iter().map(|watch| watch.revents != 0).collect()),
    }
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

/// A control message with exactly `N` descriptors.
#[repr(C)]
struct Rights<const N: usize> {
    header: libc::cmsghdr,
    descriptors: [RawFd; N],
}

impl<const N: usize> Rights<N> {
    const LENGTH: usize = size_of::<libc::cmsghdr>() + size_of::<[RawFd; N]>();

    /// Applies `call` to a message of one byte and these rights.
    fn transfer(&mut self, call: impl FnOnce(&mut libc::msghdr) -> isize) -> io::Result<isize> {
        let mut byte = 0u8;
        let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
        // SAFETY: zero is a valid message.
        let mut message: libc::msghdr = unsafe { std::mem::zeroed() };
        (message.msg_iov, message.msg_iovlen) = (&mut data, 1);
        (message.msg_control, message.msg_controllen) =
            ((&raw mut *self).cast(), Self::LENGTH as _);
        check(call(&mut message))
    }

    fn new(descriptors: [RawFd; N], length: usize) -> Self {
        let header = libc::cmsghdr {
            cmsg_len: length as _,
            cmsg_level: libc::SOL_SOCKET,
            cmsg_type: libc::SCM_RIGHTS,
        };
        Self { header, descriptors }
    }
}

pub(super) fn send_descriptors<const N: usize>(
    to: &UnixStream,
    descriptors: [RawFd; N],
) -> io::Result<()> {
    // SAFETY: the message points to live buffers of the sizes that it states.
    let send =
        |message: &mut _| unsafe { libc::sendmsg(to.as_raw_fd(), message, libc::MSG_NOSIGNAL) };
    Rights::new(descriptors, Rights::<N>::LENGTH).transfer(send).map(drop)
}

pub(super) fn receive_descriptors<const N: usize>(from: &UnixStream) -> io::Result<[OwnedFd; N]> {
    let mut rights = Rights::new([-1; N], 0);
    // SAFETY: the message points to live buffers of the sizes that it states.
    rights.transfer(|message| unsafe {
        libc::recvmsg(from.as_raw_fd(), message, libc::MSG_CMSG_CLOEXEC)
    })?;
    let received = rights.descriptors.into_iter().filter(|&descriptor| descriptor >= 0);
    // SAFETY: the socket passes no other kind of control message, so these are new and ours.
    let received: Vec<_> =
        received.map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor) }).collect();
    received.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
}
