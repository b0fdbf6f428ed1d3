//! An instruction's operands and the frame's registers, in forms that compile to what one would
//! write by hand.

use dexfmt::{Format, Instruction, Opcode, VReg};

/// A decoded instruction as plain scalars, which unlike [`Instruction`] never reach memory.
#[derive(Clone, Copy)]
pub(super) struct Operands {
    pub(super) opcode: Opcode,
    /// Of a range, only the first.
    pub(super) registers: [VReg; 5],
    pub(super) count: usize,
    pub(super) value: i64,
}

impl Operands {
    #[inline(always)]
    pub(super) fn decode(opcode: Opcode, unit: impl Fn(usize) -> u16 + Copy) -> Self {
        let count = Instruction::decode_as(opcode, unit).registers.len();
        // Reading an argument list as if it were full takes no branches.
        let is_list = matches!(opcode.format(), Format::F35c | Format::F45cc);
        let full = |at| if is_list && at == 0 { unit(0) & 0x0fff | 0x5000 } else { unit(at) };
        let it = Instruction::decode_as(opcode, full);
        let registers =
            [it.register(0), it.register(1), it.register(2), it.register(3), it.register(4)];
        Self { opcode, registers, count, value: it.value }
    }

    #[inline(always)]
    pub(super) fn index<I: From<u32>>(self) -> I {
        I::from(self.value as u32)
    }

    #[inline(always)]
    pub(super) fn offset(self) -> i32 {
        self.value as i32
    }
}

/// A register pair is only word-aligned.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct WordAligned<T>(T);

/// What a register or a pair holds.
pub(super) trait Value: Copy {
    /// # Safety
    /// The registers are inside a frame.
    #[inline(always)]
    unsafe fn read(register: *const u32) -> Self {
        // SAFETY: the caller's promise.
        unsafe { register.cast::<WordAligned<Self>>().read().0 }
    }

    /// # Safety
    /// The registers are inside a frame.
    #[inline(always)]
    unsafe fn write(self, register: *mut u32) {
        // SAFETY: the caller's promise.
        unsafe { register.cast::<WordAligned<Self>>().write(WordAligned(self)) }
    }
}

impl Value for i32 {}
impl Value for u32 {}
impl Value for i64 {}
impl Value for u64 {}
impl Value for f32 {}
#[cfg(not(target_arch = "arm"))]
impl Value for f64 {}

/// VFP needs only word alignment, but LLVM would copy such a double through the stack.
#[cfg(target_arch = "arm")]
impl Value for f64 {
    #[inline(always)]
    unsafe fn read(register: *const u32) -> Self {
        let value;
        // SAFETY: the caller's promise.
        unsafe {
            std::arch::asm!("vldr {}, [{}]", out(dreg_low16) value, in(reg) register, options(nostack, preserves_flags, readonly));
        }
        value
    }

    #[inline(always)]
    unsafe fn write(self, register: *mut u32) {
        // SAFETY: the caller's promise.
        unsafe {
            std::arch::asm!("vstr {}, [{}]", in(dreg_low16) self, in(reg) register, options(nostack, preserves_flags));
        }
    }
}
