//! The environment, and child processes. A list of strings is their bytes, each ended by a zero.

use std::ffi::CStr;

use fulmar_os::children::{environment, start};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Processes;" {
        "environment()[B" => |_| environment(),
        "spawn([B[B[B[B[I)I" => spawn,
    }
};

/// Returns the child's identifier or `-errno`.
fn spawn(
    cx: &mut Context<'_>,
    mut program: Vec<u8>,
    arguments: Vec<u8>,
    environment: Vec<u8>,
    mut folder: Vec<u8>,
    streams: Vec<i32>,
) -> i32 {
    program.push(0);
    folder.push(0);
    let [program, folder] =
        [&program, &folder].map(|text| CStr::from_bytes_until_nul(text).unwrap_or_default());
    let child = cx.blocking(|| start(program, &arguments, &environment, folder, &streams));
    child.unwrap_or_else(|failure| -failure.raw_os_error())
}
