//! The calls on files whose structures differ between targets. A failure returns `-errno`.

use std::os::fd::BorrowedFd;

use rustix::fs::{self, AtFlags, StatxFlags, Timespec, Timestamps};
use rustix::io::{Errno, retry_on_intr};

use crate::descriptors::errno;
use fulmar_object::Result;
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/FileCalls;" {
        "status(I[BI[J)I" => status,
        "setTimes(I[BI[J)I" => set_times,
        "space([B[J)I" => space,
        "realPath([B[B)I" => real_path,
    }
};

fn borrow(descriptor: i32) -> Result<BorrowedFd<'static>, Errno> {
    // SAFETY: the descriptor is the program's, and only the system sees it.
    (descriptor != -1).then(|| unsafe { BorrowedFd::borrow_raw(descriptor) }).ok_or(Errno::BADF)
}

/// Makes a call, and puts the figures that it gives in `out`.
fn figures<const COUNT: usize>(
    cx: &mut Context<'_>,
    out: &Handle,
    call: impl FnMut() -> Result<[i64; COUNT], Errno> + Send,
) -> Result<i32> {
    match cx.blocking(|| retry_on_intr(call)) {
        Ok(figures) => out.get(cx).write(0, &figures).map(|()| 0),
        Err(error) => Ok(-error.raw_os_error()),
    }
}

fn status(
    cx: &mut Context<'_>,
    folder: i32,
    path: Vec<u8>,
    flags: u32,
    out: &Handle,
) -> Result<i32> {
    let flags = AtFlags::from_bits_retain(flags);
    figures(cx, out, || {
        let folder = borrow(folder)?;
        let wanted = StatxFlags::BASIC_STATS | StatxFlags::BTIME;
        match fs::statx(folder, &path[..], flags, wanted) {
            // Before Linux 4.11.
            Err(Errno::NOSYS) => fs::statat(folder, &path[..], flags).map(basic_figures),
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

/// An empty path means the descriptor's own file.
fn set_times(cx: &mut Context<'_>, folder: i32, path: Vec<u8>, flags: u32, times: Vec<i64>) -> i32 {
    let time = |at: usize| Timespec { tv_sec: times[at], tv_nsec: times[at + 1] as _ };
    let times = Timestamps { last_access: time(0), last_modification: time(2) };
    let call = || match &path[..] {
        [] => fs::futimens(borrow(folder)?, &times),
        path => fs::utimensat(borrow(folder)?, path, &times, AtFlags::from_bits_retain(flags)),
    };
    cx.blocking(|| retry_on_intr(call)).map_or_else(|error| -error.raw_os_error(), |()| 0)
}

fn space(cx: &mut Context<'_>, path: Vec<u8>, out: &Handle) -> Result<i32> {
    figures(cx, out, || {
        let it = fs::statvfs(&path[..])?;
        Ok([it.f_frsize, it.f_blocks, it.f_bfree, it.f_bavail, it.f_namemax].map(|n| n as i64))
    })
}

/// Returns the length of what it puts in `out`.
fn real_path(cx: &mut Context<'_>, mut path: Vec<u8>, out: &Handle) -> Result<i32> {
    path.push(0);
    let mut real = vec![0u8; libc::PATH_MAX as usize];
    let failure = cx.blocking(|| {
        // SAFETY: the path is terminated, and the buffer has the size that the call asks for.
        let found = unsafe { libc::realpath(path.as_ptr().cast(), real.as_mut_ptr().cast()) };
        found.is_null().then(errno)
    });
    let length = real.iter().take_while(|&&byte| byte != 0).count();
    out.get(cx).write(0, &real[..length])?;
    Ok(failure.map_or(length as i32, |error| -error))
}
