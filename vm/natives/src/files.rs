//! The calls on files whose structures differ between targets. A failure returns `-errno`.

use fulmar_object::Result;
use fulmar_os::{Errno, files};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/FileCalls;" {
        "status(I[BI[J)I" => status,
        "setTimes(I[BI[J)I" => set_times,
        "space([B[J)I" => space,
        "realPath([B[B)I" => real_path,
    }
};

/// Makes a call, and puts the figures that it gives in `out`.
fn figures<const COUNT: usize>(
    cx: &mut Context<'_>,
    out: &Handle,
    call: impl FnOnce() -> Result<[i64; COUNT], Errno> + Send,
) -> Result<i32> {
    match cx.blocking(call) {
        Ok(figures) => out.get(cx).write(0, &figures).map(|()| 0),
        Err(error) => Ok(-error.raw_os_error()),
    }
}

fn status(
    cx: &mut Context<'_>,
    folder: i32,
    path: Vec<u8>,
    flags: u32,
    out: &Handle,
) -> Result<i32> {
    figures(cx, out, || files::status(folder, &path, flags))
}

fn set_times(cx: &mut Context<'_>, folder: i32, path: Vec<u8>, flags: u32, times: Vec<i64>) -> i32 {
    let times = [[times[0], times[1]], [times[2], times[3]]];
    cx.blocking(|| files::set_times(folder, &path, flags, times))
        .map_or_else(|error| -error.raw_os_error(), |()| 0)
}

fn space(cx: &mut Context<'_>, path: Vec<u8>, out: &Handle) -> Result<i32> {
    figures(cx, out, || files::space(&path))
}

/// Returns the length of what it puts in `out`.
fn real_path(cx: &mut Context<'_>, path: Vec<u8>, out: &Handle) -> Result<i32> {
    match cx.blocking(|| files::real_path(&path)) {
        Ok(real) => out.get(cx).write(0, &real).map(|()| real.len() as i32),
        Err(error) => Ok(-error.raw_os_error()),
    }
}
