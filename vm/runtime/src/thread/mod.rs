//! Threads, their stacks, and how they stop and wait.

mod frame;
mod lifecycle;
pub mod monitor;
mod parker;
pub mod safepoint;

use std::cell::{Cell, UnsafeCell};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use fulmar_core::layout::{
    CompiledState, FrameHeader, HELPER_STACK_SIZE, STACK_RED_ZONE, ThreadState,
};

pub use frame::{Frame, HEADER_SIZE};
pub use lifecycle::{
    attach, os_thread, retire, spawn, started_count, with_native_stack, with_peer,
};
pub use safepoint::stop_the_world;

use crate::class::Method;
use crate::heap::{self, Locals, Slot};
use crate::jit;
use crate::launch::fatal;
use crate::memory::{Region, address_of, page_size, pointer};
use parker::Parker;

/// The Java stack past the limit in which a `StackOverflowError` is built.
const STACK_RESERVE: u32 = 64 << 10;
/// The native stack of a thread that we start.
const NATIVE_STACK_SIZE: usize = 1 << 20;
/// How much of it nested calls from the VM into Java may use. The rest is for the compiler.
const NATIVE_STACK_BUDGET: usize = 640 << 10;
const NATIVE_STACK_RESERVE: usize = 64 << 10;

/// Lies in one mapping with its stacks: a guard page, the helper stack, this, the Java stack.
///
/// A method that takes a `&Thread` wants the current one. Other threads touch only its atomics
/// and its parker, unless they have stopped the world.
#[repr(C)]
pub struct Thread {
    state: UnsafeCell<ThreadState>,
    /// The innermost frame. The interpreter's loop brings it up to date only when it stops.
    frame: Cell<Frame>,
    /// A root: the exception that is being thrown, or that a `move-exception` is about to take.
    pub exception: Slot,
    /// What the last call returned, for a `move-result`. A narrow value is in the low half.
    pub result: Cell<u64>,
    pub jit: jit::ThreadData,
    /// What `stack_limit` is when no safepoint is asked for.
    stack_end: Cell<u32>,
    native_stack_end: Cell<usize>,
    is_using_reserve: Cell<bool>,
    is_at_safepoint: AtomicBool,
    /// Whether it is at a safepoint only because the world is stopped.
    is_paused: Cell<bool>,
    is_entering_monitor: AtomicBool,
    /// The size of the next allocation buffer.
    pub(crate) buffer_size: Cell<u32>,
    hash_seed: Cell<u32>,
    pub(crate) locals: Locals,
    parker: Parker,
    mapping: Region,
}

impl Thread {
    /// The new thread is at a safepoint, and not yet known to the others.
    fn map(stack_size: u32) -> io::Result<&'static Self> {
        let below = page_size() + HELPER_STACK_SIZE;
        let above = size_of::<Self>() as u32 + STACK_RESERVE + STACK_RED_ZONE;
        let mut mapping = Region::reserve((below + above).saturating_add(stack_size) as usize)?;
        mapping.guard_first_page()?;
        let address = mapping.start() + below;
        let stack_size = stack_size - stack_size % 4;
        let bottom = address + size_of::<Self>() as u32;
        // SAFETY: the mapping is fresh, and has room at this page-aligned address. Zeroes are a
        // valid state, and make the bottom frame a boundary with no caller.
        unsafe {
            pointer::<Self>(address).write(Self {
                state: UnsafeCell::new(ThreadState {
                    stack_limit: AtomicU32::new(bottom + stack_size),
                    card_base: heap::card_base(),
                    address,
                    ..std::mem::zeroed()
                }),
                frame: Cell::new(Frame::from_address(bottom)),
                exception: Slot::null(),
                result: Cell::new(0),
                jit: jit::ThreadData::new(),
                stack_end: Cell::new(bottom + stack_size),
                native_stack_end: Cell::new(0),
                is_using_reserve: Cell::new(false),
                is_at_safepoint: AtomicBool::new(true),
                is_paused: Cell::new(false),
                is_entering_monitor: AtomicBool::new(false),
                buffer_size: Cell::new(0),
                hash_seed: Cell::new(0),
                locals: Locals::default(),
                parker: Parker::default(),
                mapping,
            });
            Ok(&*pointer(address))
        }
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        address_of(self)
    }

    /// For compiled code. It is at the thread's own address.
    #[inline(always)]
    pub fn state(&self) -> *mut ThreadState {
        self.state.get()
    }

    /// Lends out the registers that compiled code left, or will start with. It must not be nested.
    #[inline(always)]
    pub(crate) fn with_saved<T>(&self, work: impl FnOnce(&mut CompiledState) -> T) -> T {
        // SAFETY: only the thread itself uses them, and only here while it is not in compiled code.
        work(unsafe { &mut (*self.state()).compiled })
    }

    /// The bytecodes that metered code has run since the last call.
    pub(crate) fn take_metered_steps(&self) -> u32 {
        // SAFETY: only the thread itself uses the field.
        unsafe { (&raw mut (*self.state()).metered_steps).replace(0) }
    }

    #[inline(always)]
    pub fn stack_limit(&self) -> &AtomicU32 {
        // SAFETY: the field is atomic, and lives as long as the thread.
        unsafe { &(*self.state()).stack_limit }
    }

    #[inline(always)]
    pub fn thin_lock(&self) -> u32 {
        // SAFETY: written once, before the thread runs.
        unsafe { (*self.state()).thin_lock }
    }

    #[inline(always)]
    pub(crate) fn card_base(&self) -> u32 {
        // SAFETY: written once, before the thread runs.
        unsafe { (*self.state()).card_base }
    }

    /// The start and the end of what is left of the allocation buffer.
    #[inline(always)]
    pub(crate) fn buffer(&self) -> (&Cell<u32>, &Cell<u32>) {
        // SAFETY: a `Cell` has the layout of its contents, which lie in an `UnsafeCell`.
        unsafe {
            let state = self.state();
            (
                &*(&raw const (*state).allocation_top).cast(),
                &*(&raw const (*state).allocation_end).cast(),
            )
        }
    }

    /// The root that holds the `java.lang.Thread`.
    pub fn java_thread(&self) -> &Slot {
        // SAFETY: a slot has the layout of a word, and this one lies in an `UnsafeCell`.
        unsafe { &*(&raw const (*self.state()).java_thread).cast() }
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        self.frame.get()
    }

    /// Makes `frame`, whose header is filled in, the innermost.
    #[inline(always)]
    pub fn set_frame(&self, frame: Frame) {
        self.frame.set(frame);
    }

    /// Innermost first, boundaries included.
    pub fn frames(&self) -> impl Iterator<Item = Frame> + use<> {
        std::iter::successors(Some(self.frame()), |frame| frame.caller())
    }

    /// Each active method and its pc, innermost first.
    pub fn backtrace(&self) -> impl Iterator<Item = (&'static Method, usize)> + use<> {
        self.frames().filter_map(|frame| Some((frame.method()?, frame.pc().unwrap_or(0))))
    }

    /// Pushes an unstarted frame, or without a method a boundary. `None` if the stack is full.
    pub(crate) fn push_frame(&self, method: Option<&Method>) -> Option<Frame> {
        let (caller, address) = (self.frame().address(), self.frame().end());
        if address + method.map_or(HEADER_SIZE, |it| it.frame_size) >= self.stack_end.get() {
            return None;
        }
        let method = method.map_or(0, Method::address);
        // SAFETY: the frame lies within the stack.
        let frame = unsafe {
            pointer::<FrameHeader>(address).write(FrameHeader {
                return_address: 0,
                caller,
                method,
                pc: 0,
            });
            Frame::from_address(address)
        };
        self.set_frame(frame);
        Some(frame)
    }

    /// Whether the VM should recurse no deeper.
    #[inline]
    pub fn is_native_stack_full(&self) -> bool {
        native_stack_position() < self.native_stack_end.get()
    }

    /// Runs `build` with a little more of both stacks.
    pub(crate) fn with_stack_reserve<T>(&self, build: impl FnOnce() -> T) -> T {
        if self.is_using_reserve.replace(true) {
            fatal("the stack overflowed while a StackOverflowError was being made");
        }
        let ends = (self.stack_end.get(), self.native_stack_end.get());
        self.set_stack_ends((ends.0 + STACK_RESERVE, ends.1.saturating_sub(NATIVE_STACK_RESERVE)));
        let built = build();
        self.set_stack_ends(ends);
        self.is_using_reserve.set(false);
        built
    }

    fn set_stack_ends(&self, (java, native): (u32, usize)) {
        self.stack_end.set(java);
        self.native_stack_end.set(native);
        // The next poll installs the new limit, and cannot lose a request in doing so.
        self.stack_limit().store(0, Ordering::Relaxed);
    }

    pub fn is_entering_monitor(&self) -> bool {
        self.is_entering_monitor.load(Ordering::Relaxed)
    }

    pub fn resident_stack_bytes(&self) -> u64 {
        self.mapping.resident_bytes()
    }
}

#[inline(always)]
fn native_stack_position() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}
