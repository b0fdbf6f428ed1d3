//! Lets `dynasm!` write to [`Code`], and adjusts what it wrote where it has no run-time choice.

use crate::backend::{Code, Cond};
use crate::ir::Type;
use dynasmrt::{AssemblyOffset, DynasmApi};

impl Extend<u8> for Code {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        bytes.into_iter().for_each(|byte| self.put(&[byte]));
    }
}

impl<'a> Extend<&'a u8> for Code {
    fn extend<I: IntoIterator<Item = &'a u8>>(&mut self, bytes: I) {
        self.extend(bytes.into_iter().copied());
    }
}

impl DynasmApi for Code {
    fn offset(&self) -> AssemblyOffset {
        AssemblyOffset(self.bytes.len())
    }

    fn push(&mut self, byte: u8) {
        self.put(&[byte]);
    }

    fn push_u32(&mut self, word: u32) {
        self.put(&word.to_le_bytes());
    }

    fn align(&mut self, alignment: usize, with: u8) {
        let padding = self.bytes.len().next_multiple_of(alignment) - self.bytes.len();
        self.extend(std::iter::repeat_n(with, padding));
    }
}

impl Code {
    /// Sets bits of the last instruction.
    pub(super) fn amend(&mut self, bits: u32) {
        if let Some(last) = self.bytes.last_chunk_mut() {
            *last = (u32::from_le_bytes(*last) | bits).to_le_bytes();
        }
    }

    /// Loads, stores and prefetches are the encodings with bit 27 set and bit 25 clear.
    pub(super) fn ends_with_memory_access(&self) -> bool {
        self.bytes.last_chunk().is_some_and(|&last| u32::from_le_bytes(last) >> 25 & 0b101 == 0b100)
    }

    /// Makes the last instruction, written for `w` or `s` registers, work on `ty`.
    pub(super) fn size(&mut self, ty: Type) {
        match ty {
            Type::Long => self.amend(1 << 31),
            Type::Double => self.amend(1 << 22),
            Type::Int | Type::Float => {}
        }
    }

    /// Replaces the `eq` of the conditional select that was just written.
    pub(super) fn select_on(&mut self, cond: Cond) {
        self.amend((cond as u32) << 12);
    }
}
