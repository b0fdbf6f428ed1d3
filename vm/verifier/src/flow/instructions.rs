//! What each instruction needs of its operands, and the type that it gives its result.
//!
//! The opcode table says enough for arithmetic. The other instructions narrow down what it says.

use dexfmt::{Access, ArrayData, Condition, Instruction, Op, Storage, VReg};

use super::{Flow, extra};
use crate::error::{Checked, require};
use crate::hierarchy::Implied;
use crate::types::{Type, uses, uses_of};

/// An initialised object, or null.
const COMPLETE: u8 = uses::OBJECT | uses::NULL;

impl Flow<'_, '_> {
    /// `caught` is unusable unless the instruction starts a handler.
    #[inline]
    pub(super) fn check(&mut self, instruction: &Instruction, caught: Type) -> Checked {
        let (opcode, result) =
            (instruction.opcode, std::mem::replace(&mut self.result, Type::UNUSABLE));
        let register = |position| instruction.register(position);
        // Each operand's type, and for one that is only written, the type that the table gives it.
        let mut types = [Type::UNUSABLE; 3];
        for (position, (ty, &(access, kind))) in types.iter_mut().zip(opcode.operands()).enumerate()
        {
            *ty = match access {
                Access::Def => Type::used_as(uses_of(kind)),
                _ => self.read(register(position), uses_of(kind))?,
            };
        }
        let written = match opcode.op() {
            Op::Move(_) => types[1],
            Op::MoveResult(kind) => {
                require!(
                    result.is(uses_of(kind)),
                    "{opcode} does not follow a call with such a result"
                );
                result
            }
            Op::MoveException => {
                require!(caught != Type::UNUSABLE, "{opcode} is reached without an exception");
                caught
            }
            Op::Const if instruction.value == 0 => Type::ZERO,
            Op::Const => Type::CONSTANT,
            Op::ConstWide => Type::WIDE_CONSTANT,
            Op::ConstString => {
                let index = instruction.value as usize;
                require!(index < self.dex.string_count(), "string index {index} is out of range");
                self.hierarchy.implied(Implied::String)?
            }
            Op::ConstClass => {
                self.ty(instruction.index())?;
                self.hierarchy.implied(Implied::Class)?
            }
            Op::ConstMethodHandle => self.hierarchy.implied(Implied::MethodHandle)?,
            Op::ConstMethodType => self.hierarchy.implied(Implied::MethodType)?,
            Op::CheckCast => self.type_test(instruction, register(0))?,
            Op::InstanceOf => self.type_test(instruction, register(1)).map(|_| Type::INT)?,
            Op::NewInstance => {
                let ty = self.ty(instruction.index())?;
                require!(ty.is(COMPLETE) && ty.dimensions() == 0, "{opcode} names no class");
                // No register has this type yet: on the first path to come here none could.
                Type::uninitialized(self.pc)
            }
            Op::NewArray => self.array_type(instruction)?.0,
            Op::ArrayLength => self.component(register(1), types[1]).map(|_| Type::INT)?,
            Op::ArrayGet(storage) => match self.element(instruction, types[1], storage)? {
                Some(element) => element.in_register(),
                None if storage == Storage::Object => Type::NULL,
                None => types[0],
            },
            Op::InstanceGet(storage) | Op::StaticGet(storage) => {
                self.field(instruction, storage)?.0.in_register()
            }
            // A two-address form's first operand may have been a constant.
            Op::Binary(..) => Type::used_as(uses_of(opcode.operands()[0].1)),
            Op::Compare(..) | Op::Neg(_) | Op::Not(_) | Op::Convert(..) | Op::Truncate(_) => {
                types[0]
            }
            Op::BinaryLiteral(_) | Op::ReverseSub => Type::INT,

            Op::Nop | Op::Goto | Op::PackedSwitch | Op::SparseSwitch | Op::IfZero(_) => {
                return Ok(());
            }
            Op::MonitorEnter | Op::MonitorExit => return Ok(()),
            Op::If(Condition::Eq | Condition::Ne) => {
                let both = |wanted| types[0].is(wanted) && types[1].is(wanted);
                require!(
                    both(uses::INT) || both(uses::REFERENCE),
                    "{opcode} compares an int with a reference"
                );
                return Ok(());
            }
            Op::If(_) => return Ok(()),
            Op::ReturnVoid | Op::Return(_) => return self.leave(instruction),
            Op::Throw => {
                let throwable = self.hierarchy.implied(Implied::Throwable)?;
                return self.read_as(register(0), throwable, None);
            }
            Op::FillArrayData => return self.fill_array(instruction, types[0]),
            Op::ArrayPut(storage) => {
                // The VM checks a reference against the array's own class.
                let wanted = match self.element(instruction, types[1], storage)? {
                    _ if storage == Storage::Object => COMPLETE,
                    element => element.unwrap_or(types[0]).uses(),
                };
                return self.read(register(0), wanted).map(drop);
            }
            Op::InstancePut(storage) | Op::StaticPut(storage) => {
                let (ty, index) = self.field(instruction, storage)?;
                return self.read_as(register(0), ty, Some(index));
            }
            Op::FilledNewArray => return self.filled_new_array(instruction),
            Op::Invoke(kind) => return self.invoke(instruction, kind),
            Op::InvokePolymorphic | Op::InvokeCustom => {
                return self.invoke_dynamically(instruction);
            }
        };
        self.write(register(0), written)
    }

    fn leave(&mut self, instruction: &Instruction) -> Checked {
        let (opcode, declared) = (instruction.opcode, self.ty(self.return_type)?);
        let suits = match opcode.op() {
            Op::Return(kind) => declared.is(uses_of(kind)),
            _ => declared.uses() == 0,
        };
        require!(suits, "{opcode} does not suit the method's return type");
        let this = *self.extra(extra::THIS);
        require!(
            !self.is_constructing || this == self.class,
            "the constructor returns before it has called another"
        );
        match instruction.registers.is_empty() {
            true => Ok(()),
            false => self.read_as(instruction.register(0), declared, Some(self.return_type)),
        }
    }

    fn type_test(&mut self, instruction: &Instruction, object: VReg) -> Checked<Type> {
        self.read(object, COMPLETE)?;
        let ty = self.ty(instruction.index())?;
        require!(ty.is(COMPLETE), "{} names a primitive type", instruction.opcode);
        Ok(ty)
    }

    /// The type that the instruction makes, and its component.
    fn array_type(&mut self, instruction: &Instruction) -> Checked<(Type, Type)> {
        let ty = self.ty(instruction.index())?;
        require!(
            ty == Type::NULL || ty.component().is_some(),
            "{} names no array type",
            instruction.opcode
        );
        Ok((ty, ty.component().unwrap_or(Type::NULL)))
    }

    /// `None` if the array is null, so that the instruction can only throw.
    fn component(&mut self, register: VReg, array: Type) -> Checked<Option<Type>> {
        match array.component() {
            None if !array.is(uses::NULL) => Err(self.mismatch(register, "an array")),
            component => Ok(component),
        }
    }

    fn element(
        &mut self,
        instruction: &Instruction,
        array: Type,
        storage: Storage,
    ) -> Checked<Option<Type>> {
        let element = self.component(instruction.register(1), array)?;
        require!(
            element.is_none_or(|element| element.storage() == Some(storage)),
            "{} does not suit {}",
            instruction.opcode,
            self.hierarchy.describe(array)
        );
        Ok(element)
    }

    fn fill_array(&mut self, instruction: &Instruction, array: Type) -> Checked {
        let Some(element) = self.component(instruction.register(0), array)? else { return Ok(()) };
        let width = match element.letter() {
            b'Z' | b'B' => 1,
            b'C' | b'S' => 2,
            b'I' | b'F' => 4,
            b'J' | b'D' => 8,
            _ => 0,
        };
        let table = ArrayData::decode(self.code.insns, instruction.target(self.pc))?;
        require!(
            table.width == width,
            "the table does not suit {}",
            self.hierarchy.describe(array)
        );
        Ok(())
    }

    fn filled_new_array(&mut self, instruction: &Instruction) -> Checked {
        let (array, component) = self.array_type(instruction)?;
        require!(
            matches!(component.storage(), Some(Storage::Word | Storage::Object)),
            "{} cannot make {}",
            instruction.opcode,
            self.hierarchy.describe(array)
        );
        instruction
            .registers
            .iter()
            .try_for_each(|register| self.read_as(register, component, None))?;
        self.result = array;
        Ok(())
    }

    /// Checks the object, if there is one, and returns the field's type.
    fn field(
        &mut self,
        instruction: &Instruction,
        storage: Storage,
    ) -> Checked<(Type, dexfmt::TypeIdx)> {
        let id = self.dex.field(instruction.index())?;
        let ty = self.ty(id.ty)?;
        require!(
            ty.storage() == Some(storage),
            "{} does not suit the field's type",
            instruction.opcode
        );
        if instruction.registers.len() == 2 {
            let (object, class) = (instruction.register(1), self.class_type(id.class)?);
            // A constructor may use its class's fields before it calls another.
            if self.state[usize::from(object)] != Type::UNINITIALIZED_THIS || class != self.class {
                self.read_as(object, class, Some(id.class))?;
            }
        }
        Ok((ty, id.ty))
    }
}
