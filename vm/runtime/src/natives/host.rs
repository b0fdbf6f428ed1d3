//! Facts about the machine and the process.

use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use crate::native_call::Native;
use crate::natives;
use crate::thread::Thread;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Host;" {
        "architecture()Ljava/lang/String;" => architecture,
        "kernelRelease()Ljava/lang/String;" => kernel_release,
        "addressSize()I" => |_| size_of::<usize>() as u32,
        "pageSize()I" => page_size,
        "workingDirectory()Ljava/lang/String;" => working_directory,
        "account(I)Ljava/lang/String;" => account,
        "wallClockNanos()J" => wall_clock_nanos,
    }
};

fn architecture(_: &Thread) -> &'static str {
    if cfg!(target_arch = "x86_64") { "amd64" } else { env::consts::ARCH }
}

fn kernel_release(_: &Thread) -> String {
    // SAFETY: zeros are a valid structure, and the call leaves terminated strings in it.
    unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        std::ffi::CStr::from_ptr(names.release.as_ptr()).to_string_lossy().into_owned()
    }
}

fn page_size(_: &Thread) -> u32 {
    // SAFETY: the call has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u32 }
}

fn working_directory(_: &Thread) -> String {
    env::current_dir().map_or("/".to_owned(), |path| path.to_string_lossy().into_owned())
}

/// Reads the file itself: `getpwuid` needs shared libraries, which a static VM cannot load.
fn account(thread: &Thread, column: u32) -> String {
    // SAFETY: the call has no preconditions.
    let user = unsafe { libc::getuid() }.to_string();
    let accounts = thread.blocking(|| fs::read("/etc/passwd")).unwrap_or_default();
    let accounts = String::from_utf8_lossy(&accounts);
    let line = accounts.lines().find(|line| line.split(':').nth(2) == Some(&user));
    line.and_then(|line| line.split(':').nth(column as usize)).unwrap_or("?").to_owned()
}

fn wall_clock_nanos(_: &Thread) -> i64 {
    match SystemTime::now().duration_since(UNIX_EPOCH) {
        Ok(since) => since.as_nanos() as i64,
        Err(before) => -(before.duration().as_nanos() as i64),
    }
}
