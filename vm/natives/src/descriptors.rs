//! System calls on file descriptors. A failure returns `-errno`.

use std::io;

use fulmar_object::Result;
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
};

/// Makes a call that may wait, again if a signal interrupts it. Returns its result or `-errno`.
fn system_call(cx: &mut Context<'_>, mut call: impl FnMut() -> isize + Send) -> isize {
    cx.blocking(|| {
        loop {
            match (call(), errno()) {
                (-1, libc::EINTR) => {}
                (-1, error) => return -error as isize,
                (result, _) => return result,
            }
        }
    })
}

pub(super) fn errno() -> i32 {
    io::Error::last_os_error().raw_os_error().unwrap_or_default()
}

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
        let wanted = CHUNK.min((length - total) as usize);
        // SAFETY: the buffer has this many bytes.
        let call = || unsafe { libc::read(descriptor, buffer.as_mut_ptr().cast(), wanted) };
        let count = system_call(cx, call);
        if count < 0 {
            return Ok(if total > 0 { total } else { count as i32 });
        }
        bytes.get(cx).write(offset + total, &buffer[..count as usize])?;
        total += count as i32;
        if total == length || count as usize != CHUNK || !is_readable(descriptor) {
            return Ok(total);
        }
    }
}

fn is_readable(descriptor: i32) -> bool {
    let mut request = libc::pollfd { fd: descriptor, events: libc::POLLIN, revents: 0 };
    // SAFETY: there is one request.
    unsafe { libc::poll(&mut request, 1, 0) > 0 }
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
    // SAFETY: the buffer has this many bytes.
    let call = || unsafe { libc::write(descriptor, buffer.as_ptr().cast(), buffer.len()) };
    Ok(system_call(cx, call) as i32)
}

/// Linux releases the descriptor even if it is interrupted, so this is never retried.
fn close(cx: &mut Context<'_>, descriptor: i32) -> i32 {
    // SAFETY: the descriptor is the program's.
    cx.blocking(|| match (unsafe { libc::close(descriptor) }, errno()) {
        (0, _) | (_, libc::EINTR) => 0,
        (_, error) => -error,
    })
}

fn describe(_: &mut Context<'_>, failure: i32) -> String {
    let text = io::Error::from_raw_os_error(failure.wrapping_neg()).to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
