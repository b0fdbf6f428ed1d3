//! Clocks, and the time zone.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

pub fn monotonic_nanos() -> i64 {
    nanos(libc::CLOCK_MONOTONIC)
}

/// Since 1970.
pub fn wall_clock_nanos() -> i64 {
    match UNIX_EPOCH.elapsed() {
        Ok(since) => since.as_nanos() as i64,
        Err(before) => -(before.duration().as_nanos() as i64),
    }
}

pub fn thread_cpu_nanos() -> i64 {
    nanos(libc::CLOCK_THREAD_CPUTIME_ID)
}

fn nanos(clock: libc::clockid_t) -> i64 {
    // SAFETY: zero is a valid time, and the call only writes it. `Instant` hides its value.
    let now = unsafe {
        let mut now = std::mem::zeroed();
        libc::clock_gettime(clock, &mut now);
        now
    };
    (now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64) as i64
}

/// Its name, or nothing.
pub fn time_zone() -> String {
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

/// In seconds east of Greenwich.
pub fn zone_offset() -> i32 {
    // SAFETY: zeros are a valid structure, and the calls only write it.
    unsafe {
        let mut local: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut local);
        local.tm_gmtoff as i32
    }
}
