//! The resources of the packed file.

use std::os::fd::IntoRawFd;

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
};

fn resource(cx: &Context<'_>, name: String, index: u32) -> u64 {
    let contents = cx.vm.program.packed.resources(name.as_bytes()).nth(index as usize);
    contents.map_or(u64::MAX, |bytes| match bytes.len() as u64 {
        0 => 0,
        size => size << 32 | u64::from(address_of(bytes)),
    })
}

/// Returns a descriptor or `-errno`.
fn scratch_file(_: &mut Context<'_>) -> i32 {
    fulmar_os::files::scratch_file()
        .map_or_else(|error| -error.raw_os_error(), IntoRawFd::into_raw_fd)
}
