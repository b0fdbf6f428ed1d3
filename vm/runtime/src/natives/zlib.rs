//! Compression and checksums. It is zlib itself, so that programs write the bytes that they do under
//! `java`. A stream is the address of its state, and results are zlib's status codes.

use std::ffi::CStr;
use std::mem::offset_of;

use dexfmt::Storage;
use libz_sys::{self as z, z_stream};

use crate::fault::Fault;
use crate::heap::{Handle, Place};
use crate::memory::fallible;
use crate::native_call::{Argument, Arguments, Native};
use crate::natives;
use crate::thread::Thread;

/// The input that is taken between safepoints.
const CHUNK: u32 = 128 * 1024;
const MEMORY_LEVEL: i32 = 8;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Zlib;" {
        "open(ZIII)J" => open,
        "close(J)V" => close,
        "reset(J)V" => |_, stream: &mut Stream| stream.reset(),
        "setDictionary(JLjava/lang/Object;JI)I" => set_dictionary,
        "run(JLjava/lang/Object;JILjava/lang/Object;JII[I)I" => run,
        "setParameters(JLjava/lang/Object;JIII[I)I" => set_parameters,
        "checksum(J)I" => |_, stream: &mut Stream| narrow(stream.state.adler),
        "message(J)Ljava/lang/String;" => message,
        "crc32(ILjava/lang/Object;JI)I" => |_, sum, bytes| checksum(z::crc32, sum, bytes),
        "adler32(ILjava/lang/Object;JI)I" => |_, sum, bytes| checksum(z::adler32, sum, bytes),
    }
};

struct Stream {
    state: z_stream,
    deflates: bool,
}

impl Stream {
    fn reset(&mut self) {
        let reset = if self.deflates { z::deflateReset } else { z::inflateReset };
        // SAFETY: the stream is open.
        unsafe { reset(&mut self.state) };
    }

    /// Calls zlib with buffers that may be mapped files. A fault leaves its state half changed,
    /// and fit only to be reset.
    fn attempt(&mut self, call: impl Fn(&mut z_stream) -> i32) -> Result<i32, Fault> {
        // SAFETY: all that zlib allocates belongs to the stream.
        unsafe { fallible::attempt(|| call(&mut self.state)) }.inspect_err(|_| self.reset())
    }
}

impl Argument<'_> for &mut Stream {
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        // SAFETY: the kernel passes only open streams, and uses each under a lock.
        unsafe { (u64::take(arguments)? as usize as *mut Stream).as_mut() }
    }
}

/// A base, an offset and a length, as `Unsafe` has them. The kernel has checked the range.
struct Bytes<'t> {
    base: Option<&'t Handle>,
    offset: i64,
    length: u32,
}

impl<'t> Argument<'t> for Bytes<'t> {
    fn take(arguments: &mut Arguments<'t>) -> Option<Self> {
        let base = <&Handle>::take(arguments);
        Some(Self { base, offset: i64::take(arguments)?, length: u32::take(arguments)? })
    }
}

impl Bytes<'_> {
    /// Good until the next safepoint.
    fn at(&self, index: u32) -> *mut u8 {
        let offset = self.offset + i64::from(index);
        // SAFETY: the place is in the range, or at its end.
        unsafe { Place::at(self.base.map(Handle::get), offset, Storage::Byte) }.pointer()
    }
}

/// Zero if there is no memory.
fn open(_: &Thread, deflates: bool, window_bits: i32, level: i32, strategy: i32) -> u64 {
    let size = size_of::<z_stream>() as i32;
    // SAFETY: zlib takes zeros for a new state, and fills in the allocator that `z_stream` requires.
    unsafe {
        let stream = libc::calloc(1, size_of::<Stream>());
        if stream.is_null() {
            return 0;
        }
        stream.byte_add(offset_of!(Stream, deflates)).cast::<bool>().write(deflates);
        let (state, version) =
            (stream.byte_add(offset_of!(Stream, state)).cast(), z::zlibVersion());
        let status = if deflates {
            let method = z::Z_DEFLATED;
            z::deflateInit2_(
                state,
                level,
                method,
                window_bits,
                MEMORY_LEVEL,
                strategy,
                version,
                size,
            )
        } else {
            z::inflateInit2_(state, window_bits, version, size)
        };
        if status != z::Z_OK {
            libc::free(stream);
            return 0;
        }
        stream.expose_provenance() as u64
    }
}

fn close(_: &Thread, stream: &mut Stream) {
    let end = if stream.deflates { z::deflateEnd } else { z::inflateEnd };
    // SAFETY: the stream is open, and is not used again.
    unsafe {
        end(&mut stream.state);
        libc::free(std::ptr::from_mut(stream).cast());
    }
}

fn set_dictionary(_: &Thread, stream: &mut Stream, words: Bytes<'_>) -> Result<i32, Fault> {
    let set = if stream.deflates { z::deflateSetDictionary } else { z::inflateSetDictionary };
    // SAFETY: the stream is open, and copies the bytes.
    stream.attempt(|state| unsafe { set(state, words.at(0), words.length) })
}

/// Puts the number of bytes read, and of bytes written, in `counts`.
fn run(
    thread: &Thread,
    stream: &mut Stream,
    input: Bytes<'_>,
    output: Bytes<'_>,
    flush: i32,
    counts: &Handle,
) -> Result<i32, Fault> {
    let step = if stream.deflates { z::deflate } else { z::inflate };
    let (mut read, mut written) = (0, 0);
    loop {
        let offered = (input.length - read).min(CHUNK);
        let is_last = read + offered == input.length;
        let (state, flush) = (&mut stream.state, if is_last { flush } else { z::Z_NO_FLUSH });
        (state.next_in, state.avail_in) = (input.at(read), offered);
        (state.next_out, state.avail_out) = (output.at(written), output.length - written);
        // SAFETY: the stream is open, and both ranges are in place.
        let status = stream.attempt(|state| unsafe { step(state, flush) })?;
        let state = &stream.state;
        read += offered - state.avail_in;
        written = output.length - state.avail_out;
        if is_last || status != z::Z_OK || state.avail_out == 0 {
            counts.get().write(0, &[read as i32, written as i32]);
            return Ok(status);
        }
        thread.poll();
    }
}

/// First compresses what the stream holds, and counts that as `run` does.
fn set_parameters(
    _: &Thread,
    stream: &mut Stream,
    output: Bytes<'_>,
    level: i32,
    strategy: i32,
    counts: &Handle,
) -> Result<i32, Fault> {
    let state = &mut stream.state;
    (state.avail_in, state.next_out, state.avail_out) = (0, output.at(0), output.length);
    // SAFETY: the stream is open, and the range is in place.
    let status = stream.attempt(|state| unsafe { z::deflateParams(state, level, strategy) })?;
    counts.get().write(0, &[0, (output.length - stream.state.avail_out) as i32]);
    Ok(status)
}

fn message(_: &Thread, stream: &mut Stream) -> Option<String> {
    let text = stream.state.msg;
    // SAFETY: zlib's messages are constant and terminated.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

type Checksum = unsafe extern "C" fn(libc::c_ulong, *const u8, u32) -> libc::c_ulong;

fn checksum(update: Checksum, sum: u32, bytes: Bytes<'_>) -> Result<u32, Fault> {
    match bytes.length {
        // An empty buffer may have a null address, for which zlib starts anew.
        0 => Ok(sum),
        // SAFETY: the range is in place, and zlib only reads it.
        length => unsafe { fallible::attempt(|| narrow(update(sum as _, bytes.at(0), length))) },
    }
}

#[allow(clippy::unnecessary_cast, reason = "the type differs between targets")]
fn narrow(sum: libc::c_ulong) -> u32 {
    sum as u32
}
