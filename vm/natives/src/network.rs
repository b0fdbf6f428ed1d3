//! Host names and network interfaces.

use fulmar_object::Result;
use fulmar_os::network;
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Network;" {
        "lookUp([BI[B)I" => look_up,
        "describe(I)Ljava/lang/String;" => |_, failure| network::describe(failure),
        "nameOf([B)Ljava/lang/String;" => name_of,
        "interfaceAddresses()[B" => |cx: &mut Context<'_>| cx.blocking(network::interface_addresses),
    }
};

/// Puts as many addresses as fit in `out`. Returns their size in all, or a negative failure.
fn look_up(cx: &mut Context<'_>, name: Vec<u8>, family: i32, out: &Handle) -> Result<i32> {
    let addresses = match cx.blocking(|| network::look_up(&name, family)) {
        Ok(addresses) => addresses,
        Err(failure) => return Ok(failure),
    };
    let out = out.get(cx);
    out.write(0, &addresses[..addresses.len().min(out.length() as usize)])?;
    Ok(addresses.len() as i32)
}

fn name_of(cx: &mut Context<'_>, address: Vec<u8>) -> Option<String> {
    cx.blocking(|| network::name_of(&address))
}
