//! Reads and writes the types of registers.
//!
//! A pair is a wide type followed by a high half. Both are only ever written together, so writing
//! over either breaks the pair, with no need to look at the other.

use dexfmt::{TypeIdx, VReg, descriptor};

use super::Flow;
use crate::error::{Checked, Problem};
use crate::types::{Type, describe_uses, uses};

pub fn words(ty: Type) -> u32 {
    1 + ty.is(uses::WIDE) as u32
}

impl Flow<'_, '_> {
    #[inline]
    pub(super) fn ty(&mut self, index: TypeIdx) -> Checked<Type> {
        self.hierarchy.ty(self.file, index)
    }

    #[inline]
    fn registers(&mut self) -> &mut [Type] {
        &mut self.state[..self.code.registers.into()]
    }

    /// The register's type, which must have one of the uses in `wanted`.
    #[inline]
    pub(super) fn read(&mut self, register: VReg, wanted: u8) -> Checked<Type> {
        match *self.registers().get(register.into()..).unwrap_or_default() {
            [ty, ..] if ty.is(wanted & !uses::WIDE) => Ok(ty),
            [ty, Type::HIGH_HALF, ..] if ty.is(wanted) => Ok(ty),
            _ => Err(self.mismatch(register, &describe_uses(wanted))),
        }
    }

    /// Checks that the register's value may be stored as `declared`, which is at `index` if the
    /// file names it.
    #[inline]
    pub(super) fn read_as(
        &mut self,
        register: VReg,
        declared: Type,
        index: Option<TypeIdx>,
    ) -> Checked {
        if !declared.is(uses::REFERENCE) {
            return self.read(register, declared.uses()).map(drop);
        }
        match self.registers().get(usize::from(register)).copied() {
            Some(ty) if self.hierarchy.is_assignable(ty, declared) => Ok(()),
            _ => Err(self.not_assignable(register, declared, index)),
        }
    }

    #[inline]
    pub(super) fn write(&mut self, register: VReg, ty: Type) -> Checked {
        match self.registers().get_mut(register.into()..).unwrap_or_default() {
            [slot, ..] if !ty.is(uses::WIDE) => *slot = ty,
            [low, high, ..] => (*low, *high) = (ty, Type::HIGH_HALF),
            rest => {
                let missing = u32::from(register) + rest.len() as u32;
                return Err(self.out_of_range(missing));
            }
        }
        Ok(())
    }

    #[cold]
    fn not_assignable(
        &mut self,
        register: VReg,
        declared: Type,
        index: Option<TypeIdx>,
    ) -> Problem {
        let wanted = match index.and_then(|index| self.dex.descriptor(index).ok()) {
            Some(name) if declared == Type::NULL => {
                format!("{}, which the program lacks,", descriptor::source_name(name))
            }
            _ => self.hierarchy.describe(declared),
        };
        self.mismatch(register, &wanted)
    }

    #[cold]
    pub(super) fn mismatch(&mut self, register: VReg, wanted: &str) -> Problem {
        let found = match *self.registers().get(register.into()..).unwrap_or_default() {
            [] => return self.out_of_range(register.into()),
            [ty, Type::HIGH_HALF, ..] => self.hierarchy.describe(ty),
            [ty, ..] if ty.is(uses::WIDE) => "half of a broken pair".to_owned(),
            [ty, ..] => self.hierarchy.describe(ty),
        };
        Problem::new(format_args!("v{register} holds {found}, where {wanted} is needed"))
    }

    #[cold]
    fn out_of_range(&self, register: u32) -> Problem {
        Problem::new(format_args!("it uses v{register}, and has {} registers", self.code.registers))
    }
}
