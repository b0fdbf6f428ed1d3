//! The calls on files whose structures differ between targets.

use std::ffi::OsStr;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use rustix::fs::{self, AtFlags, MemfdFlags, StatxFlags, Timespec, Timestamps};
use rustix::io::{Errno, retry_on_intr};

use crate::descriptors::borrow;
use crate::last_error;

/// The mode, the inode, two devices, the links, the owner, the group, the size, and four times.
pub fn status(folder: RawFd, path: &[u8], flags: u32) -> Result<[i64; 16], Errno> {
    let flags = AtFlags::from_bits_retain(flags);
    retry_on_intr(|| {
        let folder = borrow(folder)?;
        let wanted = StatxFlags::BASIC_STATS | StatxFlags::BTIME;
        match fs::statx(folder, path, flags, wanted) {
            // Before Linux 4.11.
            Err(Errno::NOSYS) => fs::statat(folder, path, flags).map(basic_figures),
            found => found.map(extended_figures),
        }
    })
}

#[rustfmt::skip]
fn extended_figures(file: fs::Statx) -> [i64; 16] {
    let has_birth = file.stx_mask & StatxFlags::BTIME.bits() != 0;
    let birth = if has_birth { file.stx_btime } else { file.stx_mtime };
    [
        file.stx_mode.into(), file.stx_ino as i64,
        fs::makedev(file.stx_dev_major, file.stx_dev_minor) as i64,
        fs::makedev(file.stx_rdev_major, file.stx_rdev_minor) as i64,
        file.stx_nlink.into(), file.stx_uid.into(), file.stx_gid.into(), file.stx_size as i64,
        file.stx_atime.tv_sec, file.stx_atime.tv_nsec.into(),
        file.stx_mtime.tv_sec, file.stx_mtime.tv_nsec.into(),
        file.stx_ctime.tv_sec, file.stx_ctime.tv_nsec.into(),
        birth.tv_sec, birth.tv_nsec.into(),
    ]
}

#[rustfmt::skip]
#[allow(clippy::unnecessary_cast, reason = "the types differ between targets")]
fn basic_figures(file: fs::Stat) -> [i64; 16] {
    [
        file.st_mode as i64, file.st_ino as i64, file.st_dev as i64, file.st_rdev as i64,
        file.st_nlink as i64, file.st_uid as i64, file.st_gid as i64, file.st_size as i64,
        file.st_atime as i64, file.st_atime_nsec as i64,
        file.st_mtime as i64, file.st_mtime_nsec as i64,
        file.st_ctime as i64, file.st_ctime_nsec as i64,
        file.st_mtime as i64, file.st_mtime_nsec as i64,
    ]
}

/// Takes the seconds and nanoseconds of the last access, then of the last change. An empty path means
/// the descriptor's own file.
pub fn set_times(
    folder: RawFd,
    path: &[u8],
    flags: u32,
    times: [[i64; 2]; 2],
) -> Result<(), Errno> {
    let [last_access, last_modification] =
        times.map(|[tv_sec, nanos]| Timespec { tv_sec, tv_nsec: nanos as _ });
    let times = Timestamps { last_access, last_modification };
    retry_on_intr(|| match path {
        [] => fs::futimens(borrow(folder)?, &times),
        path => fs::utimensat(borrow(folder)?, path, &times, AtFlags::from_bits_retain(flags)),
    })
}

/// The size of a block, the blocks in all, free and usable, and the longest name.
pub fn space(path: &[u8]) -> Result<[i64; 5], Errno> {
    let it = retry_on_intr(|| fs::statvfs(path))?;
    Ok([it.f_frsize, it.f_blocks, it.f_bfree, it.f_bavail, it.f_namemax].map(|n| n as i64))
}

pub fn real_path(path: &[u8]) -> Result<Vec<u8>, Errno> {
    let real = std::fs::canonicalize(OsStr::from_bytes(path));
    real.map(|real| real.into_os_string().into_vec())
        .map_err(|error| Errno::from_io_error(&error).unwrap_or(Errno::INVAL))
}

/// A file that has no name. Before Linux 3.17 it is one of `/tmp`, which has been removed.
pub fn scratch_file() -> Result<OwnedFd, Errno> {
    fs::memfd_create(c"fulmar", MemfdFlags::CLOEXEC).or_else(|_| {
        let mut path = *b"/tmp/fulmar-XXXXXX\0";
        // SAFETY: the path is a C string, and the first call only changes its letters.
        unsafe {
            match libc::mkostemp(path.as_mut_ptr().cast(), libc::O_CLOEXEC) {
                -1 => Err(last_error()),
                descriptor => {
                    libc::unlink(path.as_ptr().cast());
                    Ok(OwnedFd::from_raw_fd(descriptor))
                }
            }
        }
    })
}
