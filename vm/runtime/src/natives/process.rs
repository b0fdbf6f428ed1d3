//! The process, its command line and its packed file.

use crate::memory::address_of;
use crate::native_call::Native;
use crate::thread::Thread;
use crate::{launch, loader, natives};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/Vm;" {
        "halt(I)V" => halt,
        "arguments()[Ljava/lang/String;" => launch::begin_program,
        "properties()[Ljava/lang/String;" => |_| launch::options().properties.concat(),
        "version()Ljava/lang/String;" => |_| env!("CARGO_PKG_VERSION"),
        "resource(Ljava/lang/String;I)J" => resource,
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
