//! The process, and the resources of its packed file.

use std::os::fd::IntoRawFd;

use rustix::fs::{MemfdFlags, memfd_create};

use crate::descriptors::errno;
use fulmar_memory::address_of;
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/Vm;" {
        leaf "resource(Ljava/lang/String;I)J" => resource,
    }
    "Lfulmar/classpath/PackedFile;" {

        "scratchFile()I" => scratch_file,
    }
    "Ljava/lang/System;" {
        leaf "nanoTime()J" => nano_time,
    }
    "Ljava/lang/Runtime;" {
        "availableProcessors()I" => available_processors,
    }
};

fn resource(cx: &Context<'_>, name: String, index: u32) -> u64 {
    let contents = cx.vm.program.packed.resources(name.as_bytes()).nth(index as usize);
    contents.map_or(u64::MAX, |bytes| match bytes.len() as u64 {
        0 => 0,
        size => size << 32 | u64::from(address_of(bytes)),
    })
}

/// Before Linux 3.17 it is a file of `/tmp`, which has been removed.
fn scratch_file(_: &mut Context<'_>) -> i32 {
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

fn nano_time(_: &Context<'_>) -> u64 {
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

fn available_processors(_: &mut Context<'_>) -> u32 {
    std::thread::available_parallelism().map_or(1, |count| count.get() as u32)
}
