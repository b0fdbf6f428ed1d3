//! Java frames.

use std::cell::Cell;
use std::marker::PhantomData;

use dexfmt::{InvokeKind, Kind, Op, VReg, descriptor};
use fulmar_core::layout::FrameHeader;
use fulmar_memory::{Low, pointer};
use fulmar_object::{CodePtr, Method, NoGc, Object, Signature, Slot};

pub const HEADER_SIZE: u32 = size_of::<FrameHeader>() as u32;

/// A frame on the stack of the current thread, or of a stopped one.
///
/// Two kinds run no bytecode. A *boundary* has no method: it lies under each call that the VM
/// makes, and at the bottom of the stack. An *unstarted* frame has no pc: its method is native, or
/// is still being checked, and only its arguments hold anything.
///
/// Reading a frame is safe. Changing one is not, since the interpreter and the collector trust it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Frame<'a>(u32, PhantomData<NoGc<'a>>);

impl<'a> Frame<'a> {
    /// # Safety
    /// `address` is that of a frame whose header is filled in, and which is not popped while the
    /// result is in use.
    #[inline(always)]
    pub unsafe fn from_address(address: u32, _: NoGc<'a>) -> Self {
        Self(address, PhantomData)
    }

    #[inline(always)]
    pub fn no_gc(self) -> NoGc<'a> {
        // SAFETY: the frame was made with such a token.
        unsafe { NoGc::assume() }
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
    pub(crate) fn read_header(self) -> FrameHeader {
        // SAFETY: a frame starts with a header.
        unsafe { self.header().read() }
    }

    /// `None` for a boundary.
    #[inline(always)]
    pub fn method(self) -> Option<&'static Method> {
        // SAFETY: the header is filled in, and so holds a method or zero.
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

    /// # Safety
    /// Compiled code at `address` expects this frame to return to it, or else the address is zero or
    /// leads to the interpreter, and the frames of the callers are complete.
    #[inline(always)]
    pub unsafe fn set_return_address(self, address: u32) {
        // SAFETY: a frame starts with a header.
        unsafe { (*self.header()).return_address = address }
    }

    /// Where the frame of a callee starts.
    #[inline]
    pub fn end(self) -> u32 {
        self.0 + self.method().map_or(HEADER_SIZE, |method| method.frame_size)
    }

    /// The current instruction. `None` in a boundary or an unstarted frame.
    #[inline(always)]
    pub fn pc(self) -> Option<CodePtr> {
        // SAFETY: `set_pc` is promised that, and compiled code is given no other.
        unsafe { CodePtr::from_address(self.read_header().pc) }
    }

    /// # Safety
    /// `address` is that of an instruction of the frame's method, and its registers suit it.
    #[inline(always)]
    pub unsafe fn set_pc(self, address: u32) {
        // SAFETY: a frame starts with a header.
        unsafe { (*self.header()).pc = address }
    }

    /// # Safety
    /// The current instruction has been performed, and has this many code units.
    #[inline]
    pub unsafe fn advance(self, units: usize) {
        // SAFETY: verified code does not run off its end.
        unsafe { self.set_pc(self.read_header().pc + 2 * units as u32) }
    }

    /// The current instruction's offset in code units, if the frame runs bytecode.
    #[inline]
    pub fn offset(self) -> Option<usize> {
        Some(self.method()?.offset_of(self.pc()?))
    }

    /// # Safety
    /// Whatever is stored in a register suits the method's code.
    #[inline]
    pub unsafe fn registers(self) -> &'a [Cell<u32>] {
        let count = self.method().map_or(0, Method::registers);
        // SAFETY: the method's registers follow the header.
        unsafe { std::slice::from_raw_parts(pointer(self.0 + HEADER_SIZE), count.into()) }
    }

    #[inline]
    pub fn get(self, register: VReg) -> u32 {
        // SAFETY: it is only read.
        (unsafe { self.registers() })[register as usize].get()
    }

    pub fn get_wide(self, register: VReg) -> u64 {
        u64::from(self.get(register)) | u64::from(self.get(register + 1)) << 32
    }

    /// # Safety
    /// The method's code may take the register to hold this value.
    #[inline]
    pub unsafe fn set(self, register: VReg, value: u32) {
        // SAFETY: the caller's promise.
        (unsafe { self.registers() })[register as usize].set(value);
    }

    /// # Safety
    /// As for [`set`](Self::set).
    pub unsafe fn set_wide(self, register: VReg, value: u64) {
        // SAFETY: the caller's promise.
        unsafe {
            self.set(register, value as u32);
            self.set(register + 1, (value >> 32) as u32);
        }
    }

    /// # Safety
    /// The register is live, and holds a reference.
    #[inline]
    pub unsafe fn slot(self, register: VReg) -> &'a Slot {
        // SAFETY: a slot is a word, and the caller vouches for its contents.
        unsafe { &*self.registers()[register as usize].as_ptr().cast() }
    }

    /// What an operand of the current instruction holds. The frame is the innermost. Panics unless the
    /// instruction reads a reference there.
    pub(crate) fn reference_operand(self, operand: usize) -> Option<Object<'a>> {
        let (method, pc) = self.method().zip(self.pc()).expect("the frame runs bytecode");
        let instruction = pc.instruction();
        let register = instruction.register(operand);
        let is_reference = match instruction.opcode.op() {
            Op::Invoke(kind) => {
                Signature::new(method.file.get(), instruction.index()).is_ok_and(|signature| {
                    let first = usize::from(kind != InvokeKind::Static);
                    let letters = signature.shorty().get(1..).unwrap_or_default();
                    let starts_here =
                        |at: &usize| first + descriptor::words(&letters[..*at]) == operand;
                    operand < first
                        || (0..letters.len())
                            .find(starts_here)
                            .is_some_and(|at| letters[at] == b'L')
                })
            }
            Op::FilledNewArray => {
                let array = method.file.descriptor(instruction.index());
                array.is_ok_and(|array| matches!(array.0, [_, b'L' | b'[', ..]))
            }
            _ => instruction.uses().any(|used| used == (register, Kind::Reference)),
        };
        assert!(is_reference && operand < instruction.registers.len());
        // SAFETY: the verifier has proved that what the instruction reads as a reference is one.
        unsafe { self.slot(register) }.get(self.no_gc())
    }
}
