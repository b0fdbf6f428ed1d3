//! Compression and checksums. It is zlib itself, so that programs write the bytes that they do under
//! `java`. A stream is the address of its state, and results are zlib's status codes.

use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

use dexfmt::Storage;
use libz_sys::{self as z, z_stream};

use fulmar_heap::Place;
use fulmar_memory::{fallible, native};
use fulmar_object::Result;
use fulmar_runtime::native_call::{Argument, Arguments, Native};
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

use super::raw_memory::lost_page;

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
        leaf "crc32(ILjava/lang/Object;JI)I" => |cx, sum, bytes| checksum(cx, z::crc32, sum, bytes),
        leaf "adler32(ILjava/lang/Object;JI)I" => |cx, sum, bytes| checksum(cx, z::adler32, sum, bytes),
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
    fn attempt(&mut self, call: impl Fn(&mut z_stream) -> i32) -> Result<i32> {
        // SAFETY: all that zlib allocates belongs to the stream.
        unsafe { fallible::attempt(|| call(&mut self.state)) }
            .ok_or_else(lost_page)
            .inspect_err(|_| self.reset())
    }
}

impl<'t> Argument<'t> for &mut Stream {
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        // SAFETY: the kernel passes only open streams, and uses each under a lock.
        unsafe { (u64::take(cx, arguments)? as usize as *mut Stream).as_mut() }
    }
}

/// A base, an offset and a length, as `Unsafe` has them. The kernel has checked the range.
struct Bytes<'t> {
    base: Option<&'t Handle>,
    offset: i64,
    length: u32,
}

impl<'t> Argument<'t> for Bytes<'t> {
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        let base = <&Handle>::take(cx, arguments);
        Some(Self { base, offset: i64::take(cx, arguments)?, length: u32::take(cx, arguments)? })
    }
}

impl Bytes<'_> {
    /// Good until the next safepoint.
    fn at(&self, cx: &Context<'_>, index: u32) -> *mut u8 {
        let offset = self.offset + i64::from(index);
        // SAFETY: the place is in the range, or at its end.
        unsafe { Place::at(self.base.map(|base| base.get(cx)), offset, Storage::Byte) }.pointer()
    }
}

/// Zero if there is no memory.
fn open(cx: &mut Context<'_>, deflates: bool, window_bits: i32, level: i32, strategy: i32) -> u64 {
    extern "C" fn allocate(allocator: *mut c_void, count: u32, size: u32) -> *mut c_void {
        // SAFETY: zlib asks for a few KiB to a few hundred.
        unsafe {
            (*allocator.cast::<native::Allocator>()).reallocate(null_mut(), (count * size) as usize)
        }
    }
    unsafe extern "C" fn free(allocator: *mut c_void, block: *mut c_void) {
        // SAFETY: zlib frees each of its blocks once.
        unsafe { (*allocator.cast::<native::Allocator>()).free(block) }
    }
    let state = z_stream {
        next_in: null_mut(),
        avail_in: 0,
        total_in: 0,
        next_out: null_mut(),
        avail_out: 0,
        total_out: 0,
        msg: null_mut(),
        state: null_mut(),
        zalloc: allocate,
        zfree: free,
        opaque: std::ptr::from_ref(&cx.threads.native_memory).cast_mut().cast(),
        data_type: 0,
        adler: 0,
        reserved: 0,
    };
    // zlib remembers where the state is.
    let mut stream = Box::new(Stream { state, deflates });
    let (state, size) = (&mut stream.state, size_of::<z_stream>() as i32);
    // SAFETY: the state is new, and has its allocator.
    let status = unsafe {
        let (method, memory, version) = (z::Z_DEFLATED, MEMORY_LEVEL, z::zlibVersion());
        match deflates {
            true => {
                z::deflateInit2_(state, level, method, window_bits, memory, strategy, version, size)
            }
            false => z::inflateInit2_(state, window_bits, version, size),
        }
    };
    if status == z::Z_OK { Box::into_raw(stream).expose_provenance() as u64 } else { 0 }
}

fn close(_: &mut Context<'_>, stream: &mut Stream) {
    let end = if stream.deflates { z::deflateEnd } else { z::inflateEnd };
    // SAFETY: the stream is open, and is not used again.
    unsafe {
        end(&mut stream.state);
        drop(Box::from_raw(stream));
    }
}

fn set_dictionary(cx: &mut Context<'_>, stream: &mut Stream, words: Bytes<'_>) -> Result<i32> {
    let set = if stream.deflates { z::deflateSetDictionary } else { z::inflateSetDictionary };
    // SAFETY: the stream is open, and copies the bytes.
    stream.attempt(|state| unsafe { set(state, words.at(cx, 0), words.length) })
}

/// Puts the number of bytes read, and of bytes written, in `counts`.
fn run(
    cx: &mut Context<'_>,
    stream: &mut Stream,
    input: Bytes<'_>,
    output: Bytes<'_>,
    flush: i32,
    counts: &Handle,
) -> Result<i32> {
    let step = if stream.deflates { z::deflate } else { z::inflate };
    let (mut read, mut written) = (0, 0);
    loop {
        let offered = (input.length - read).min(CHUNK);
        let is_last = read + offered == input.length;
        let (state, flush) = (&mut stream.state, if is_last { flush } else { z::Z_NO_FLUSH });
        (state.next_in, state.avail_in) = (input.at(cx, read), offered);
        (state.next_out, state.avail_out) = (output.at(cx, written), output.length - written);
        // SAFETY: the stream is open, and both ranges are in place.
        let status = stream.attempt(|state| unsafe { step(state, flush) })?;
        let state = &stream.state;
        read += offered - state.avail_in;
        written = output.length - state.avail_out;
        if is_last || status != z::Z_OK || state.avail_out == 0 {
            counts.get(cx).write(0, &[read as i32, written as i32])?;
            return Ok(status);
        }
        cx.poll();
    }
}

/// First compresses what the stream holds, and counts that as `run` does.
fn set_parameters(
    cx: &mut Context<'_>,
    stream: &mut Stream,
    output: Bytes<'_>,
    level: i32,
    strategy: i32,
    counts: &Handle,
) -> Result<i32> {
    let state = &mut stream.state;
    (state.avail_in, state.next_out, state.avail_out) = (0, output.at(cx, 0), output.length);
    // SAFETY: the stream is open, and the range is in place.
    let status = stream.attempt(|state| unsafe { z::deflateParams(state, level, strategy) })?;
    counts.get(cx).write(0, &[0, (output.length - stream.state.avail_out) as i32])?;
    Ok(status)
}

fn message(_: &mut Context<'_>, stream: &mut Stream) -> Option<String> {
    let text = stream.state.msg;
    // SAFETY: zlib's messages are constant and terminated.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

type Checksum = unsafe extern "C" fn(libc::c_ulong, *const u8, u32) -> libc::c_ulong;

fn checksum(cx: &Context<'_>, update: Checksum, sum: u32, bytes: Bytes<'_>) -> Result<u32> {
    // An empty buffer may have a null address, for which zlib starts anew.
    if bytes.length == 0 {
        return Ok(sum);
    }
    // SAFETY: the range is in place, and zlib only reads it.
    let sum = unsafe { fallible::attempt(|| update(sum as _, bytes.at(cx, 0), bytes.length)) };
    sum.map(narrow).ok_or_else(lost_page)
}

#[allow(clippy::unnecessary_cast, reason = "the type differs between targets")]
fn narrow(sum: libc::c_ulong) -> u32 {
    sum as u32
}
