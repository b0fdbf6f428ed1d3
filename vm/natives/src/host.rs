//! Facts about the machine and the process.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use crate::name_services;
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Host;" {
        "architecture()Ljava/lang/String;" => architecture,
        "kernelRelease()Ljava/lang/String;" => kernel_release,
        "addressSize()I" => |_| size_of::<usize>() as u32,
        "pageSize()I" => |_| fulmar_memory::page_size(),
        "workingDirectory()Ljava/lang/String;" => working_directory,
        "account(I)Ljava/lang/String;" => account,
        "timeZone()Ljava/lang/String;" => |cx: &mut Context<'_>| cx.blocking(time_zone),
        "zoneOffset()I" => |cx: &mut Context<'_>| cx.blocking(zone_offset),
        "threadCpuNanos()J" => |_| super::process::read_clock(libc::CLOCK_THREAD_CPUTIME_ID),
        leaf "wallClockNanos()J" => wall_clock_nanos,
    }
};

fn architecture(_: &mut Context<'_>) -> &'static str {
    if cfg!(target_arch = "x86_64") { "amd64" } else { env::consts::ARCH }
}

fn kernel_release(_: &mut Context<'_>) -> String {
    // SAFETY: zeros are a valid structure, and the call leaves terminated strings in it.
    unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        std::ffi::CStr::from_ptr(names.release.as_ptr()).to_string_lossy().into_owned()
    }
}

fn working_directory(_: &mut Context<'_>) -> String {
    env::current_dir().map_or("/".to_owned(), |path| path.to_string_lossy().into_owned())
}

fn account(cx: &mut Context<'_>, column: u32) -> String {
    let user = rustix::process::getuid().as_raw().to_string();
    let find = || name_services::account("passwd", name_services::NUMBER, &user, column as usize);
    cx.blocking(find).unwrap_or_else(|| "?".to_owned())
}

fn time_zone() -> String {
    const ZONES: &str = "/usr/share/zoneinfo";
    const LOCAL: &str = "/etc/localtime";
    let name = |path: PathBuf| Some(path.to_str()?.split_once("zoneinfo/")?.1.to_owned());
    let zone = (env::var("TZ").ok().filter(|zone| !zone.is_empty()))
        .or_else(|| name(fs::read_link(LOCAL).ok()?))
        .or_else(|| Some(fs::read_to_string("/etc/timezone").ok()?.lines().next()?.to_owned()))
        .or_else(|| name(find_copy(Path::new(ZONES), &fs::read(LOCAL).ok()?)?))
        .unwrap_or_default();
    zone.trim_start_matches(':').trim_start_matches("posix/").to_owned()
}

/// A file below `folder` that has these contents.
fn find_copy(folder: &Path, contents: &[u8]) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.metadata().ok()? {
        file if file.is_dir() => find_copy(&entry.path(), contents),
        file if file.len() != contents.len() as u64 || entry.file_name() == "posixrules" => None,
        _ => (fs::read(entry.path()).ok()? == contents).then(|| entry.path()),
    })
}

fn zone_offset() -> i32 {
    // SAFETY: zeros are a valid structure, and the calls only write it.
    unsafe {
        let mut local: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut local);
        local.tm_gmtoff as i32
    }
}

fn wall_clock_nanos(_: &Context<'_>) -> i64 {
    match SystemTime::now().duration_since(UNIX_EPOCH) {
        Ok(since) => since.as_nanos() as i64,
        Err(before) => -(before.duration().as_nanos() as i64),
    }
}
