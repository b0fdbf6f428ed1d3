//! What the machine-independent parts know about a machine.

use crate::ir::{Access, Location, Register, RegisterSet, Type};
use fulmar_core::convention::{Convention, Place};
use fulmar_core::layout::SPILL_SLOTS;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub(crate) has_divide: bool,
    pub(crate) allocatable: RegisterSet,
    /// Those that a helper keeps.
    pub(crate) preserved: RegisterSet,
    pub(crate) convention: Convention,
    /// Holds the address that an indirect call goes to.
    pub(crate) callee: Register,
}

/// How many registers of each kind a contract leaves free.
pub(crate) const WORKING_REGISTERS: usize = 3;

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
        ty == Type::Long && self.convention.halves_longs
    }

    /// A 32-bit machine has no plain instruction that moves 64 bits at once.
    pub(crate) fn needs_atomic_helper(&self, ty: Type, access: Access) -> bool {
        self.convention.halves_longs && ty.is_wide() && access.is_ordered()
    }

    /// Holds the method that a call is for, in case that has no code.
    pub(crate) fn called_method(&self) -> Location {
        Location::Register(Register::general(self.convention.method_register))
    }

    /// Where arguments of these types go, or a result.
    pub(crate) fn convention(
        &self,
        types: impl IntoIterator<Item = Type>,
    ) -> impl Iterator<Item = Passed> {
        let (mut word, mut next_place) = (0, self.convention.places());
        let parts = |ty| match ty {
            Type::Long if self.is_halved(ty) => std::iter::repeat_n(Type::Int, 2),
            _ => std::iter::repeat_n(ty, 1),
        };
        types.into_iter().flat_map(parts).map(move |ty| {
            let location = match next_place(ty.is_floating()) {
                Place::General(number) => Location::Register(Register::general(number)),
                Place::Floating(number) => Location::Register(Register::floating(number)),
                Place::Spill(slot) => Location::Spill(slot),
            };
            word += ty.words();
            Passed { word: word - ty.words(), ty, location }
        })
    }
}
