//! Addresses of bytecode.

use std::num::NonZeroU32;

use dexfmt::{Instruction, Opcode};
use fulmar_memory::pointer;

/// The address of an instruction in a method that has been cleared to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct CodePtr(NonZeroU32);

impl CodePtr {
    /// # Safety
    /// `address` is zero, or that of a whole instruction in verified code.
    #[inline(always)]
    pub unsafe fn from_address(address: u32) -> Option<Self> {
        NonZeroU32::new(address).map(Self)
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    pub fn opcode(self) -> Opcode {
        // SAFETY: an instruction starts with its opcode.
        let byte = unsafe { *pointer::<u8>(self.address()) };
        Opcode::from_byte(byte).expect("the code is verified")
    }

    #[inline]
    pub fn first_unit(self) -> u16 {
        // SAFETY: an instruction has at least one.
        unsafe { *pointer(self.address()) }
    }

    #[inline]
    pub fn instruction(self) -> Instruction {
        let opcode = self.opcode();
        // SAFETY: the whole instruction is there.
        let units = unsafe { std::slice::from_raw_parts(pointer(self.address()), opcode.units()) };
        Instruction::decode_checked(opcode, units)
    }
}
