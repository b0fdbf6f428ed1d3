//! The resources of the packed file.

use std::os::fd::IntoRawFd;

use fulmar_memory::address_of;
use fulmar_object::{Class, Kind, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
"Lfulmar/Vm;" {
    leaf "resource(Ljava/lang/String;I)J" => resource,
    leaf "findResource(Ljava/lang/String;I)I" => find_resource,
    leaf "resourceSize(I)I" => resource_size,
    leaf "readResource(II[BII)V" => read_resource,
    "description(Ljava/lang/Class;)[B" => description,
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

fn find_resource(cx: &Context<'_>, name: String, index: u32) -> i32 {
    let number = cx.vm.program.packed.find_resource(name.as_bytes(), index as usize);
    number.map_or(-1, |number| number as i32)
}

fn contents<'t>(cx: &Context<'t>, resource: u32) -> Result<&'t [u8]> {
    let contents = cx.vm.program.packed.resource(resource as usize);
    contents.ok_or_else(|| Kind::Internal.because("the packed file lacks a resource"))
}

fn resource_size(cx: &Context<'_>, resource: u32) -> Result<u32> {
    Ok(contents(cx, resource)?.len() as u32)
}

fn read_resource(
    cx: &Context<'_>,
    resource: u32,
    position: u32,
    into: &Handle,
    offset: i32,
    length: u32,
) -> Result<()> {
    let rest = contents(cx, resource)?.get(position as usize..);
    let bytes = rest.and_then(|rest| rest.get(..length as usize));
    let bytes = bytes.ok_or_else(|| Kind::Internal.because("a resource ends too soon"))?;
    into.get(cx).write(offset, bytes)
}

fn description(cx: &mut Context<'_>, class: &'static Class) -> Option<Vec<u8>> {
    cx.vm.program.packed.description(&class.descriptor().to_str_lossy()).map(<[u8]>::to_vec)
}

/// Returns a descriptor or `-errno`.
fn scratch_file(_: &mut Context<'_>) -> i32 {
    fulmar_os::files::scratch_file()
        .map_or_else(|error| -error.raw_os_error(), IntoRawFd::into_raw_fd)
}
