//! Where the interpreter meets the trace compiler.
//!
//! At a seam the thread's innermost frame is complete and its pc is current. The interpreter goes
//! on from whichever frame and pc the seam leaves: by running that instruction after `Ok`, or by
//! throwing the pending exception from it after `Err`. That frame may be the boundary under the
//! current call from the VM, with the call's result in `Thread::result`.
//!
//! Nobody comes to a safepoint while holding [`Jit::shared`], so whoever has stopped the world can
//! always take it. Whatever names something in the cache is good only for the same `epoch`.

mod compile;
mod counters;
mod entry;
mod flush;
mod options;
mod policy;
mod record;
mod report;
mod run;
mod verify;

use std::io;
use std::ptr::NonNull;
use std::sync::OnceLock;

use dexfmt::{Instruction, Op, Opcode};
use fulmar_jit::{Cache, Departure, ExitId, Gateway, Head};
use rustc_hash::FxHashSet;

pub use counters::ThreadData;
pub use flush::assumption_broken;
pub use options::Options;
pub use report::stats;

use crate::class::Method;
use crate::fault::Result;
use crate::interpreter;
use crate::launch::warn;
use crate::memory::{Low, Region, pointer};
use crate::sync::Mutex;
use crate::thread::{Frame, Thread};
use policy::Policy;
use run::Next;

struct Jit {
    options: &'static Options,
    gateway: Gateway,
    shared: Mutex<Shared>,
}

struct Shared {
    cache: Cache,
    /// Counts the flushes.
    epoch: u32,
    policy: Policy,
    /// The methods that compiled code, or the trace being recorded, takes to have no overriders, and
    /// the fields that it takes to be constant.
    assumptions: FxHashSet<u32>,
    /// The number and the start of each trace in the cache, for `-Xjitverify` to name it by.
    traces: Vec<(u64, report::Place)>,
    counts: report::Counts,
}

/// Empty if the VM only interprets.
static JIT: OnceLock<Jit> = OnceLock::new();

/// Called once, before the first thread is made or the first class is loaded.
pub fn start(options: &'static Options) {
    if options.is_disabled || !fulmar_jit::IS_SUPPORTED {
        return;
    }
    match Jit::new(options) {
        Ok(jit) => {
            report::restart_perf_map(&jit);
            _ = JIT.set(jit);
        }
        Err(error) => refused(&error),
    }
}

fn refused(error: &io::Error) {
    warn(format_args!(
        "the kernel refuses executable memory ({error}), so the program is interpreted"
    ));
}

impl Jit {
    fn new(options: &'static Options) -> io::Result<Self> {
        let start = NonNull::new(pointer(Region::reserve(options.cache_bytes)?.leak()));
        // SAFETY: the region is low, large enough, and never unmapped.
        let cache =
            unsafe { Cache::new(start.expect("nothing is mapped at zero"), options.cache_bytes) }?;
        let gateway = cache.gateway();
        let policy = Policy::new(options.threshold);
        let shared = Shared {
            cache,
            epoch: 0,
            policy,
            assumptions: FxHashSet::default(),
            traces: Vec::new(),
            counts: Default::default(),
        };
        Ok(Self { options, gateway, shared: Mutex::new(shared) })
    }
}

/// What compiled code calls in place of a method that has no code.
pub fn uncompiled_entry() -> u32 {
    JIT.get().map_or(0, |jit| jit.gateway.uncompiled_entry())
}

/// A return address that leads to the interpreter, and that only the collector gives to a frame.
pub fn watermark_return() -> u32 {
    JIT.get().map_or(u32::MAX, |jit| jit.gateway.watermark_return())
}

pub fn returns_to_compiled(frame: Frame) -> bool {
    JIT.get().is_some_and(|jit| jit.gateway.is_in_trace(frame.return_address() as usize))
}

/// Where a thread that faulted at `pc` should go on, if that is in compiled code.
pub fn trap_handler(pc: usize) -> Option<u32> {
    JIT.get()?.gateway.trap_handler(pc)
}

/// Seam: a backward branch has been taken, and its target's counter has run out.
pub fn at_backward_branch(thread: &Thread) -> Result<()> {
    at_counter(thread, Next::Head)
}

/// Seam: a frame has been pushed, and its method is compiled or its counter has run out.
pub fn at_method_entry(thread: &Thread) -> Result<()> {
    at_counter(thread, Next::Method)
}

fn at_counter(thread: &Thread, next: Next) -> Result<()> {
    let Some(jit) = JIT.get() else {
        thread.jit.rewind(thread.frame().instruction_address());
        return Ok(());
    };
    jit.run(thread, next)
}

/// Seam: the innermost frame, which has a return address, is returning `Thread::result`.
pub fn at_return(thread: &Thread) -> Result<()> {
    let frame = thread.frame();
    match JIT.get().filter(|_| returns_to_compiled(frame)) {
        Some(jit) => {
            let is_wide = instruction_at(frame.instruction_address()).opcode == Opcode::ReturnWide;
            jit.run(
                thread,
                Next::returning(thread, frame.address(), frame.return_address(), is_wide),
            )
        }
        None => {
            interpreter::return_to_caller(thread);
            Ok(())
        }
    }
}

/// Seam: the pc is at a handler, and `Thread::exception` is set if the handler takes it.
pub fn at_handler(thread: &Thread) -> Result<()> {
    let Some(jit) = JIT.get() else { return Ok(()) };
    if instruction_at(thread.frame().instruction_address()).opcode.op() == Op::MoveException {
        interpreter::step(thread)?;
    }
    let is_hot = thread.jit.tick(thread.frame().instruction_address());
    if is_hot { jit.run(thread, Next::Head) } else { Ok(()) }
}

/// Fills in `caller` for a frame with a return address, and the headers of the frames that the
/// compiled call left blank. The frame may belong to another thread, which is then stopped.
pub fn describe_callers(callee: Frame) {
    let Some(jit) = JIT.get().filter(|_| returns_to_compiled(callee)) else { return };
    let caller =
        jit.shared.lock().callers(Departure::Call(callee.return_address()), callee.address());
    // SAFETY: a frame starts with a header.
    unsafe { (*callee.header()).caller = caller.address() };
}

impl Shared {
    fn compiled_head(&self, key: u32) -> Option<Head> {
        self.cache.head(key).filter(Head::is_compiled)
    }

    fn exit_for(&self, departure: Departure) -> ExitId {
        self.cache.exit_for(departure).expect("no address in the cache outlives a flush")
    }

    /// Completes the frames that wait in `call`, and gives the innermost.
    fn callers(&self, call: Departure, callee: u32) -> Frame {
        // SAFETY: that call put its callee's frame there.
        unsafe { Frame::from_address(self.cache.describe_callers(self.exit_for(call), callee)) }
    }
}

fn method_at(address: u32) -> &'static Method {
    // SAFETY: the compiler hands back only the addresses that it was given for methods.
    unsafe { Low::from_address(address) }.map(Low::get).expect("it is not zero")
}

/// `pc` is the address of an instruction that has been verified.
fn instruction_at(pc: u32) -> Instruction {
    // SAFETY: no more than the whole instruction is read.
    let unit = |at| unsafe { *pointer::<u16>(pc).add(at) };
    Instruction::decode_as(Opcode::from_byte(unit(0) as u8).unwrap_or(Opcode::Nop), unit)
}

/// The offset in code units of the instruction at address `pc`.
fn offset_in(method: &Method, pc: u32) -> usize {
    (pc - method.entry().expect("it has run")) as usize / 2
}
