//! Threads, their stacks, and how they stop and wait.

mod frame;
mod lifecycle;
pub mod monitor;
mod parker;
pub mod safepoint;
mod stack;

use std::cell::{Cell, UnsafeCell};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use fulmar_core::layout::{CompiledState, FrameHeader, ThreadState};

pub use frame::{Frame, HEADER_SIZE};
pub use lifecycle::{attach, retire, spawn, started_count, with_native_stack, with_peer};
pub use safepoint::stop_the_world;
pub use stack::{Purpose, os_thread};

use crate::class::Method;
use crate::heap::{self, Locals, Overdraft, Slot};
use crate::jit;
use crate::memory::{address_of, pointer};
use parker::Parker;
use stack::Stacks;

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
    is_at_safepoint: AtomicBool,
    /// Whether it is at a safepoint only because the world is stopped.
    is_paused: Cell<bool>,
    is_entering_monitor: AtomicBool,
    /// The size of the next allocation buffer.
    pub(crate) buffer_size: Cell<u32>,
    /// How far past the heap's limit it may allocate, to make or report an `OutOfMemoryError`.
    pub(crate) heap_overdraft: Cell<Overdraft>,
    hash_seed: Cell<u32>,
    pub(crate) locals: Locals,
    parker: Parker,
    stacks: Stacks,
}

impl Thread {
    /// The new thread is at a safepoint, and not yet known to the others.
    fn map(stack_size: u32, purpose: Purpose) -> io::Result<&'static Self> {
        let stacks = Stacks::map(stack_size, purpose)?;
        let bottom = stacks.java_start();
        let address = bottom - size_of::<Self>() as u32;
        // SAFETY: the mapping is fresh, and has room at this page-aligned address. Zeroes are a
        // valid state, and make the bottom frame a boundary with no caller.
        unsafe {
            pointer::<Self>(address).write(Self {
                state: UnsafeCell::new(ThreadState {
                    stack_limit: AtomicU32::new(stacks.java_end()),
                    card_base: heap::card_base(),
                    address,
                    ..std::mem::zeroed()
                }),
                frame: Cell::new(Frame::from_address(bottom)),
                exception: Slot::null(),
                result: Cell::new(0),
                jit: jit::ThreadData::new(),
                is_at_safepoint: AtomicBool::new(true),
                is_paused: Cell::new(false),
                is_entering_monitor: AtomicBool::new(false),
                buffer_size: Cell::new(0),
                heap_overdraft: Cell::new(Overdraft::None),
                hash_seed: Cell::new(0),
                locals: Locals::default(),
                parker: Parker::default(),
                stacks,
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
        if !self.has_stack_for(address + method.map_or(HEADER_SIZE, |it| it.frame_size)) {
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

    pub fn is_entering_monitor(&self) -> bool {
        self.is_entering_monitor.load(Ordering::Relaxed)
    }
}
