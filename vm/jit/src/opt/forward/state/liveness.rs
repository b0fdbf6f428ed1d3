//! Which registers matter at an instruction. The runtime knows, from the bytecode.

pub use fulmar_core::register_set::RegisterSet as LiveSet;

use crate::ir::Slot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Before,
    /// While the call at that address runs: needed after it, or by a handler.
    During,
    /// Once the method has returned, when none is needed.
    Never,
}

/// Takes a method and a pc.
pub type Liveness = &'static (dyn Fn(u32, u32, When) -> LiveSet + Sync);

/// The slots that matter at one point. Dead slots of outer frames were emptied at their calls.
pub(crate) struct LiveSlots {
    pub first_register: Slot,
    pub end: Slot,
    pub(super) registers: LiveSet,
}

impl LiveSlots {
    #[inline]
    pub fn contains(&self, slot: Slot) -> bool {
        let register = slot.0.checked_sub(self.first_register.0);
        slot < self.end && register.is_none_or(|register| self.registers.contains(register))
    }

    pub fn registers(&self) -> impl Iterator<Item = Slot> {
        (self.first_register.0..self.end.0).map(Slot).filter(|&slot| self.contains(slot))
    }

    pub fn remove(&mut self, register: u16) {
        self.registers.set(register, false);
    }

    /// Only the outer frames.
    pub fn outer(self) -> Self {
        Self { end: self.first_register, ..self }
    }
}
