//! Which registers matter at an instruction. The runtime knows, from the bytecode.

use crate::ir::Slot;

/// A bit for each register of a method.
#[derive(Clone, Copy, Default)]
pub struct LiveSet(pub [u64; Slot::STACK_WORDS as usize / 64]);

impl LiveSet {
    pub(crate) fn contains(&self, register: u16) -> bool {
        self.0[usize::from(register / 64)] >> (register % 64) & 1 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Before,
    /// While the call at that address runs: needed after it, or by a handler.
    During,
}

/// Takes a method and a pc. Gives the number of registers, and sets the bits of those that are live.
pub type Liveness = &'static (dyn Fn(u32, u32, When, &mut LiveSet) -> u16 + Sync);

/// The slots that matter at one point. Dead slots of outer frames were emptied at their calls.
pub(crate) struct LiveSlots {
    pub first_register: Slot,
    pub end: Slot,
    pub(super) registers: LiveSet,
}

impl LiveSlots {
    pub fn contains(&self, slot: Slot) -> bool {
        let register = slot.0.checked_sub(self.first_register.0);
        slot < self.end && register.is_none_or(|register| self.registers.contains(register))
    }

    pub fn registers(&self) -> impl Iterator<Item = Slot> {
        (self.first_register.0..self.end.0).map(Slot).filter(|&slot| self.contains(slot))
    }

    pub fn remove(&mut self, register: u16) {
        self.registers.0[usize::from(register / 64)] &= !(1 << (register % 64));
    }

    /// Only the outer frames.
    pub fn outer(&self) -> Self {
        Self { end: self.first_register, ..*self }
    }
}
