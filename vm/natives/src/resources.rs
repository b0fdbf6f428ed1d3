//! The resources of the packed file.

use std::os::fd::IntoRawFd;

use dexfmt::packed::ResourceIdx;
use fulmar_memory::address_of;
use fulmar_object::{Class, Kind, Result};
use fulmar_reserve::Reserve;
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

fn resource(cx: &Context<'_>, name: String, earlier: u32) -> u64 {
    let index = cx.vm.program.find_resource(name.as_bytes(), earlier);
    let contents = index.and_then(|index| cx.vm.program.whole_resource(index));
    contents.map_or(u64::MAX, |bytes| match bytes.len() as u64 {
        0 => 0,
        size => size << 32 | u64::from(address_of(bytes)),
    })
}

fn find_resource(cx: &Context<'_>, name: String, earlier: u32) -> i32 {
    cx.vm.program.find_resource(name.as_bytes(), earlier).map_or(-1, |index| index.0 as i32)
}

/// Only a graded file's library reads resources piece by piece.
fn reserve(cx: &Context<'_>) -> Result<&'static Reserve> {
    cx.vm.program.reserve().ok_or_else(|| Kind::Internal.because("the file has no reserve"))
}

fn resource_size(cx: &Context<'_>, resource: u32) -> Result<u32> {
    Ok(reserve(cx)?.resources().size(ResourceIdx(resource))? as u32)
}

fn read_resource(
    cx: &Context<'_>,
    resource: u32,
    position: u32,
    into: &Handle,
    offset: i32,
    length: u32,
) -> Result<()> {
    if position.saturating_add(length) > resource_size(cx, resource)? {
        return Err(Kind::Internal.because("a resource ends too soon"));
    }
    let mut buffer = [0; 4096];
    for done in (0..length as usize).step_by(buffer.len()) {
        let size = buffer.len().min(length as usize - done);
        let part = &mut buffer[..size];
        reserve(cx)?.read_resource(ResourceIdx(resource), position as usize + done, part);
        into.get(cx).write(offset.saturating_add(done as i32), part)?;
    }
    Ok(())
}

fn description(_: &mut Context<'_>, class: &'static Class) -> Option<Vec<u8>> {
    let (reserve, entry) = class.reserved_part()?;
    Some(reserve.description(entry)).filter(|description| !description.is_empty())
}

/// Returns a descriptor or `-errno`.
fn scratch_file(_: &mut Context<'_>) -> i32 {
    fulmar_os::files::scratch_file()
        .map_or_else(|error| -error.raw_os_error(), IntoRawFd::into_raw_fd)
}
