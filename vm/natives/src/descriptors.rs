//! System calls on file descriptors. A failure returns `-errno`.

use std::io;

use fulmar_object::Result;
use fulmar_os::descriptors;
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

/// Arrays move while a call waits, so data passes through a buffer of at most this size.
const CHUNK: usize = 64 * 1024;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Descriptors;" {
        "read(I[BII)I" => read,
        "write(I[BII)I" => write,
        "close(I)I" => close,
        "describe(I)Ljava/lang/String;" => describe,
    }
    "Lfulmar/os/Linux;" {
        "poll([II)I" => poll,
    }
};

fn buffer(cx: &Context<'_>, bytes: &Handle, offset: i32, length: i32) -> Result<Vec<u8>> {
    Ok(vec![0; bytes.get(cx).range(offset, length)?.len().min(CHUNK)])
}

/// Goes on past a chunk for as long as that needs no wait, since programs expect one read of a file
/// to fill their array.
fn read(
    cx: &mut Context<'_>,
    descriptor: i32,
    bytes: &Handle,
    offset: i32,
    length: i32,
) -> Result<i32> {
    let mut buffer = buffer(cx, bytes, offset, length)?;
    let mut total = 0;
    loop {
        let wanted = &mut buffer[..CHUNK.min((length - total) as usize)];
        let count = match cx.blocking(|| descriptors::read(descriptor, wanted)) {
            Ok(count) => count,
            Err(error) => return Ok(if total > 0 { total } else { -error.raw_os_error() }),
        };
        bytes.get(cx).write(offset + total, &buffer[..count])?;
        total += count as i32;
        if total == length || count != CHUNK || !descriptors::is_readable(descriptor) {
            return Ok(total);
        }
    }
}

fn write(
    cx: &mut Context<'_>,
    descriptor: i32,
    bytes: &Handle,
    offset: i32,
    length: i32,
) -> Result<i32> {
    let mut buffer = buffer(cx, bytes, offset, length)?;
    bytes.get(cx).read(offset, &mut buffer)?;
    let count = cx.blocking(|| descriptors::write(descriptor, &buffer));
    Ok(count.map_or_else(|error| -error.raw_os_error(), |count| count as i32))
}

fn close(cx: &mut Context<'_>, descriptor: i32) -> i32 {
    cx.blocking(|| descriptors::close(descriptor))
        .map_or_else(|error| -error.raw_os_error(), |()| 0)
}

fn poll(cx: &mut Context<'_>, requests: &Handle, millis: i32) -> Result<i32> {
    let mut words = requests.get(cx).to_vec::<i32>();
    let ready = cx.blocking(|| descriptors::poll(words.as_chunks_mut().0, millis));
    requests.get(cx).write(0, &words)?;
    Ok(ready.unwrap_or_else(|error| -error.raw_os_error()))
}

fn describe(_: &mut Context<'_>, failure: i32) -> String {
    let text = io::Error::from_raw_os_error(failure.wrapping_neg()).to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
