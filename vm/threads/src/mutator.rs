//! The token of the thread that runs.

use std::ops::Deref;

use fulmar_core::layout::FrameHeader;
use fulmar_heap::Heap;
use fulmar_memory::pointer;
use fulmar_object::{Method, NoGc, Object};

use crate::frame::{Frame, HEADER_SIZE};
use crate::thread::Thread;

/// The current thread, while it is not at a safepoint. There is one for each thread.
#[repr(transparent)]
pub struct Mutator<'t>(&'t Thread);

impl<'t> Mutator<'t> {
    /// # Safety
    /// `thread` is the current one, and is running. No other token of it is used, and nothing that was
    /// borrowed from one, while this one lives.
    #[inline(always)]
    pub unsafe fn new(thread: &'t Thread) -> Self {
        Self(thread)
    }

    #[inline(always)]
    pub fn thread(&self) -> &'t Thread {
        self.0
    }

    #[inline(always)]
    pub fn no_gc(&self) -> NoGc<'_> {
        // SAFETY: a collection waits for this thread's safepoint, which needs `&mut self`.
        unsafe { NoGc::assume() }
    }

    #[inline(always)]
    pub fn heap(&self) -> &'static Heap {
        self.threads.heap
    }

    /// The innermost frame.
    #[inline(always)]
    pub fn frame(&self) -> Frame<'_> {
        self.innermost(self.no_gc())
    }

    /// What an operand of the current instruction holds. Panics unless it reads a reference there.
    pub fn reference_operand(&self, operand: usize) -> Option<Object<'_>> {
        self.frame().reference_operand(operand)
    }

    /// The exception that is being thrown.
    #[inline]
    pub fn exception(&self) -> Option<Object<'_>> {
        self.0.exception.get(self.no_gc())
    }

    #[inline]
    pub fn set_exception(&self, exception: Option<Object<'_>>) {
        // SAFETY: it is a root.
        unsafe { self.0.exception.set(exception) }
    }

    /// Pushes an unstarted frame, or without a method a boundary. `None` if the stack is full.
    ///
    /// # Safety
    /// The caller fills in the method's arguments before the next safepoint.
    pub unsafe fn push_frame(&self, method: Option<&Method>) -> Option<Frame<'_>> {
        let (caller, address) = (self.frame().address(), self.frame().end());
        let end = address + method.map_or(HEADER_SIZE, |it| it.frame_size);
        if !self.stacks.has_room_until(end, self.limit_word()) {
            return None;
        }
        let method = method.map_or(0, Method::address);
        // SAFETY: the frame lies within the stack.
        unsafe {
            pointer::<FrameHeader>(address).write(FrameHeader {
                return_address: 0,
                caller,
                method,
                pc: 0,
            });
            self.set_frame(address);
        }
        Some(self.frame())
    }

    /// Whether the VM should recurse no deeper.
    #[inline]
    pub fn is_native_stack_full(&self) -> bool {
        self.stacks.is_native_full()
    }

    /// Gives both stacks a little more room, in which to build a `StackOverflowError`. Tells whether
    /// they were short of memory, rather than at their limit.
    pub fn open_stack_reserve(&mut self) -> bool {
        self.stacks.open_reserve(self.limit_word())
    }

    pub fn close_stack_reserve(&mut self) {
        self.stacks.close_reserve(self.limit_word());
    }
}

impl Deref for Mutator<'_> {
    type Target = Thread;

    #[inline(always)]
    fn deref(&self) -> &Thread {
        self.0
    }
}
