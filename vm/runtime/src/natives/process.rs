//! The process, its command line and its packed file.

use std::os::fd::IntoRawFd;

use rustix::fs::{MemfdFlags, memfd_create};

use super::descriptors::errno;
use crate::memory::address_of;
use crate::native_call::Native;
use crate::thread::Thread;
use crate::{launch, loader, natives, program_file};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/Vm;" {
        "halt(I)V" => halt,
        "arguments()[Ljava/lang/String;" => launch::begin_program,
        "properties()[Ljava/lang/String;" => |_| launch::options().properties.concat(),
        "version()Ljava/lang/String;" => |_| env!("CARGO_PKG_VERSION"),
        "resource(Ljava/lang/String;I)J" => resource,
    }
    "Lfulmar/classpath/PackedFile;" {
        "path()Ljava/lang/String;" => |_| program_file::path().to_string_lossy().into_owned(),
        "scratchFile()I" => scratch_file,
    }
    "Ljava/lang/System;" {
        "nanoTime()J" => nano_time,
    }
    "Ljava/lang/Runtime;" {
        "availableProcessors()I" => available_processors,
    }
};

fn halt(thread: &Thread, status: i32) {
    launch::exit(thread, status)
}

fn resource(_: &Thread, name: String, index: u32) -> u64 {
    let contents = loader::program().packed.resources(name.as_bytes()).nth(index as usize);
    contents.map_or(u64::MAX, |bytes| match bytes.len() as u64 {
        0 => 0,
        size => size << 32 | u64::from(address_of(bytes)),
    })
}

/// Before Linux 3.17 it is a file of `/tmp`, which has been removed.
fn scratch_file(_: &Thread) -> i32 {
    if let Ok(file) = memfd_create(c"fulmar", MemfdFlags::CLOEXEC) {
        return file.into_raw_fd();
    }
    let mut path = *b"/tmp/fulmar-XXXXXX\0";
    // SAFETY: the path is a C string, and the first call only changes its letters.
    unsafe {
        match libc::mkostemp(path.as_mut_ptr().cast(), libc::O_CLOEXEC) {
            -1 => -errno(),
            descriptor => {
                libc::unlink(path.as_ptr().cast());
                descriptor
            }
        }
    }
}

fn nano_time(_: &Thread) -> u64 {
    read_clock(libc::CLOCK_MONOTONIC)
}

pub(super) fn read_clock(clock: libc::clockid_t) -> u64 {
    // SAFETY: zero is a valid time, and the call only writes it. `Instant` hides its value.
    let now = unsafe {
        let mut now = std::mem::zeroed();
        libc::clock_gettime(clock, &mut now);
        now
    };
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}

fn available_processors(_: &Thread) -> u32 {
    std::thread::available_parallelism().map_or(1, |count| count.get() as u32)
}
