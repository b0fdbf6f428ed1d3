//! Java frames.

use std::cell::Cell;

use dexfmt::VReg;
use fulmar_core::layout::FrameHeader;

use crate::class::Method;
use crate::heap::{Object, Slot};
use crate::jit;
use crate::memory::{Low, pointer};

pub const HEADER_SIZE: u32 = size_of::<FrameHeader>() as u32;

/// A frame on the stack of the current thread, or of a stopped one.
///
/// Two kinds run no bytecode. A *boundary* has no method: it lies under each call that the VM
/// makes, and at the bottom of the stack. An *unstarted* frame has no pc: its method is native, or
/// is still being checked, and only its arguments hold anything.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Frame(u32);

impl Frame {
    /// # Safety
    /// `address` is that of a frame, which is not popped while the result is in use.
    #[inline(always)]
    pub unsafe fn from_address(address: u32) -> Self {
        Self(address)
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn header(self) -> *mut FrameHeader {
        pointer(self.0)
    }

    #[inline(always)]
    fn read_header(self) -> FrameHeader {
        // SAFETY: a frame starts with a header.
        unsafe { self.header().read() }
    }

    /// `None` for a boundary.
    #[inline(always)]
    pub fn method(self) -> Option<&'static Method> {
        // SAFETY: the header is filled in, as `caller` sees to, and so holds a method or zero.
        unsafe { Low::from_address(self.read_header().method) }.map(Low::get)
    }

    #[inline(always)]
    pub fn is_boundary(self) -> bool {
        self.read_header().method == 0
    }

    #[inline(always)]
    pub fn return_address(self) -> u32 {
        self.read_header().return_address
    }

    #[inline(always)]
    pub(crate) fn set_return_address(self, address: u32) {
        // SAFETY: a frame starts with a header.
        unsafe { (*self.header()).return_address = address }
    }

    /// The only way from a frame to its caller, since compiled code leaves headers blank.
    #[inline]
    pub fn caller(self) -> Option<Frame> {
        if self.return_address() != 0 {
            jit::describe_callers(self);
        }
        Some(Self(self.read_header().caller)).filter(|caller| caller.0 != 0)
    }

    /// Where the frame of a callee starts.
    #[inline]
    pub fn end(self) -> u32 {
        self.0 + self.method().map_or(HEADER_SIZE, |method| method.frame_size)
    }

    /// The address of the current instruction. Zero in a boundary or an unstarted frame.
    #[inline(always)]
    pub fn instruction_address(self) -> u32 {
        self.read_header().pc
    }

    #[inline(always)]
    pub fn set_instruction_address(self, address: u32) {
        // SAFETY: a frame starts with a header.
        unsafe { (*self.header()).pc = address }
    }

    /// The current instruction's offset in code units, if the frame runs bytecode.
    pub fn pc(self) -> Option<usize> {
        Some(self.instruction_address().checked_sub(self.method()?.entry()?)? as usize / 2)
    }

    #[inline]
    pub fn advance(self, units: usize) {
        self.set_instruction_address(self.instruction_address() + 2 * units as u32);
    }

    #[inline]
    pub fn registers<'a>(self) -> &'a [Cell<u32>] {
        let count = self.method().map_or(0, Method::registers);
        // SAFETY: the method's registers follow the header.
        unsafe { std::slice::from_raw_parts(pointer(self.0 + HEADER_SIZE), count.into()) }
    }

    pub fn get(self, register: VReg) -> u32 {
        self.registers()[register as usize].get()
    }

    pub fn set(self, register: VReg, value: u32) {
        self.registers()[register as usize].set(value);
    }

    pub fn get_wide(self, register: VReg) -> u64 {
        u64::from(self.get(register)) | u64::from(self.get(register + 1)) << 32
    }

    pub fn set_wide(self, register: VReg, value: u64) {
        self.set(register, value as u32);
        self.set(register + 1, (value >> 32) as u32);
    }

    /// A register that is live and holds a reference.
    pub fn slot<'a>(self, register: VReg) -> &'a Slot {
        // SAFETY: a slot is a word, and the frame outlives the borrow.
        unsafe { &*self.registers()[register as usize].as_ptr().cast() }
    }

    /// The contents of a register that is live and holds a reference.
    pub fn object(self, register: VReg) -> Option<Object> {
        self.slot(register).get()
    }
}
