//! What the machine-independent parts know about a machine.

use crate::ir::{Access, Location, Register, RegisterSet, Type};
use fulmar_core::layout::SPILL_SLOTS;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Whether a `long` is two `int`s.
    pub(crate) halves_longs: bool,
    pub(crate) has_divide: bool,
    pub(crate) allocatable: RegisterSet,
    /// Those that a helper keeps.
    pub(crate) preserved: RegisterSet,
    /// How many general registers, from the first up, carry arguments between methods.
    pub(crate) general_arguments: u8,
    /// Holds the address that an indirect call goes to.
    pub(crate) callee: Register,
}

/// How many registers of each kind a contract leaves free.
pub(crate) const WORKING_REGISTERS: usize = 3;
const FLOATING_ARGUMENTS: u8 = 8;

/// The most argument words of a method that compiled code calls or starts in.
pub const MAX_ARGUMENT_WORDS: usize = 64;
const _: () = assert!(MAX_ARGUMENT_WORDS < SPILL_SLOTS);

/// One register's worth of an argument or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passed {
    /// How many words come before it.
    pub word: u16,
    pub ty: Type,
    pub location: Location,
}

impl Target {
    /// Whether a value of type `ty` is kept as two `int`s.
    pub(crate) fn is_halved(&self, ty: Type) -> bool {
        ty == Type::Long && self.halves_longs
    }

    /// A 32-bit machine has no plain instruction that moves 64 bits at once.
    pub(crate) fn needs_atomic_helper(&self, ty: Type, access: Access) -> bool {
        self.halves_longs && ty.is_wide() && access.is_ordered()
    }

    /// The calling convention between methods. A result goes where a first argument would.
    pub(crate) fn convention(
        &self,
        types: impl IntoIterator<Item = Type>,
    ) -> impl Iterator<Item = Passed> {
        let (mut word, mut general, mut floating, mut spill) = (0, 0, 0, 0);
        let take = |counter: &mut u8| std::mem::replace(counter, *counter + 1);
        let parts = |ty| match ty {
            Type::Long if self.halves_longs => std::iter::repeat_n(Type::Int, 2),
            _ => std::iter::repeat_n(ty, 1),
        };
        types.into_iter().flat_map(parts).map(move |ty| {
            let location = if ty.is_floating() && floating < FLOATING_ARGUMENTS {
                Location::Register(Register::floating(take(&mut floating)))
            } else if !ty.is_floating() && general < self.general_arguments {
                Location::Register(Register::general(take(&mut general)))
            } else {
                Location::Spill(take(&mut spill))
            };
            word += ty.words();
            Passed { word: word - ty.words(), ty, location }
        })
    }
}
