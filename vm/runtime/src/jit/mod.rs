//! Where the interpreter meets the trace compiler.
//!
//! At a seam the thread's innermost frame is complete and its pc is current. The interpreter goes
//! on from whichever frame and pc the seam leaves: by running that instruction after `Ok`, or by
//! throwing the pending exception from it after `Err`. That frame may be the boundary under the
//! current call from the VM, with the call's result in `Thread::result`.

use std::cell::Cell;

use crate::class::Method;
use crate::fault::Result;
use crate::interpreter;
use crate::thread::{Frame, Thread};

const COUNTER_COUNT: usize = 512;

#[derive(Default)]
pub struct Options {
    pub is_disabled: bool,
    pub threshold: Option<u16>,
    pub cache_bytes: Option<u32>,
}

impl Options {
    /// Takes a command-line option if it is the JIT's. The error says what was expected.
    pub fn accept(&mut self, option: &str) -> Result<bool, &'static str> {
        match option.split_once(':') {
            None if option == "-Xint" => self.is_disabled = true,
            Some(("-Xjitthreshold", count)) => {
                let count = count.parse().ok().filter(|&count| count > 0);
                self.threshold = Some(count.ok_or("a count from 1 to 65535")?);
            }
            Some(("-Xjitcodecachesize", size)) => {
                let size = size.parse::<u32>().ok().filter(|size| (16..=16384).contains(size));
                self.cache_bytes = Some(size.ok_or("a size in KiB, from 16 to 16384")? << 10);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The JIT's part of a thread.
pub struct ThreadData {
    counters: [Cell<u16>; COUNTER_COUNT],
}

impl ThreadData {
    pub(crate) fn new() -> Self {
        Self { counters: [const { Cell::new(0) }; COUNTER_COUNT] }
    }

    /// Counts an arrival at the instruction at `address`, and tells whether to call the seam.
    #[inline(always)]
    pub fn tick(&self, address: u32) -> bool {
        let counter = &self.counters[(address as usize / 2) % COUNTER_COUNT];
        counter.set(counter.get().wrapping_sub(1));
        counter.get() == 0
    }
}

/// Called once, before the first thread is made.
pub fn start(_options: &Options) {}

/// The `jit` object of `--stats`.
pub fn stats() -> Vec<(&'static str, u64)> {
    ["traces_compiled", "chained_exits", "flushes", "cache_peak_bytes"].map(|name| (name, 0)).into()
}

/// Seam: a backward branch has been taken, and its target's counter has run out.
pub fn at_backward_branch(_thread: &Thread) -> Result<()> {
    Ok(())
}

/// Seam: a frame has been pushed, and its method has a compiled entry or its counter has run out.
pub fn at_method_entry(_thread: &Thread) -> Result<()> {
    Ok(())
}

/// Seam: the innermost frame, which has a return address, is returning `Thread::result`.
pub fn at_return(thread: &Thread) -> Result<()> {
    interpreter::return_to_caller(thread);
    Ok(())
}

/// Seam: the pc is at a handler, and `Thread::exception` is set if the handler takes it.
pub fn at_handler(_thread: &Thread) -> Result<()> {
    Ok(())
}

/// Fills in `caller` for a frame with a return address, and the headers of the frames that the
/// compiled call left blank. The frame may belong to another thread, which is then stopped.
pub fn describe_callers(_callee: Frame) {}

/// Called once for a method, after its `overridden` flag is set and before the class that overrides
/// it can be used. It may stop the world, but not load classes.
pub fn method_overridden(_thread: &Thread, _method: &'static Method) {}

/// Called when a started thread has run its last Java code.
pub fn thread_ending(_thread: &Thread) {}
