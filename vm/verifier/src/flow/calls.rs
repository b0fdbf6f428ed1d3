//! Calls, and the constructors that turn uninitialised objects into objects.

use dexfmt::{AccessFlags, EncodedValue, Instruction, InvokeKind, Op, ProtoIdx, TypeIdx, VReg};

use super::{Flow, registers};
use crate::error::{Checked, refuse, require};
use crate::hierarchy::Class;
use crate::types::{Type, uses};

impl Flow<'_, '_> {
    /// The declared type of a member's class.
    #[inline]
    pub(super) fn class_type(&mut self, index: TypeIdx) -> Checked<Type> {
        let ty = self.ty(index)?;
        require!(ty.is(uses::REFERENCE), "a member's class is a primitive type");
        Ok(ty)
    }

    pub(super) fn invoke(&mut self, instruction: &Instruction, kind: InvokeKind) -> Checked {
        let id = self.dex.method(instruction.index())?;
        let is_constructor = match self.dex.string(id.name)?.0 {
            b"<init>" if kind == InvokeKind::Direct => true,
            [b'<', ..] => refuse!("{} cannot call an initialiser", instruction.opcode),
            _ => false,
        };
        self.pass_arguments(instruction, (kind != InvokeKind::Static).into(), id.proto)?;
        if kind == InvokeKind::Static {
            return Ok(());
        }
        let (receiver, class) = (instruction.register(0), self.class_type(id.class)?);
        if is_constructor {
            require!(self.result.uses() == 0, "a constructor returns a value");
            return self.construct(receiver, class);
        }
        if kind == InvokeKind::Super {
            require!(
                self.hierarchy.is_assignable(self.class, class),
                "{} names {}, which is no supertype of the method's class",
                instruction.opcode,
                self.hierarchy.describe(class)
            );
            return self.read_as(receiver, self.class, None);
        }
        self.read_as(receiver, class, Some(id.class))
    }

    pub(super) fn invoke_dynamically(&mut self, instruction: &Instruction) -> Checked {
        if instruction.opcode.op() == Op::InvokeCustom {
            return match self.dex.call_site(instruction.index())?.iter().nth(2).transpose()? {
                Some(EncodedValue::MethodType(proto)) => self.pass_arguments(instruction, 0, proto),
                _ => refuse!("the call site has no method type"),
            };
        }
        let index = self.dex.method(instruction.index())?.class;
        let class = self.class_type(index)?;
        self.pass_arguments(instruction, 1, instruction.proto)?;
        self.read_as(instruction.register(0), class, Some(index))
    }

    /// Checks the registers from position `next` on, and notes the call's result.
    fn pass_arguments(
        &mut self,
        instruction: &Instruction,
        mut next: usize,
        proto: ProtoIdx,
    ) -> Checked {
        let (list, proto) = (instruction.registers, self.dex.proto(proto)?);
        for parameter in proto.parameters.iter() {
            let (ty, register) = (self.ty(parameter)?, list.get(next));
            next += registers::words(ty) as usize;
            require!(next <= list.len(), "the call passes too few registers");
            self.read_as(register, ty, Some(parameter))?;
            require!(
                !ty.is(uses::WIDE) || list.get(next - 1) == register + 1,
                "the call passes v{register} without its high half"
            );
        }
        require!(next == list.len(), "the call passes {} registers, and needs {next}", list.len());
        self.result = self.ty(proto.return_type)?.in_register();
        Ok(())
    }

    fn construct(&mut self, receiver: VReg, constructed: Type) -> Checked {
        let blank = self.read(receiver, uses::UNINITIALIZED)?;
        let class = match blank {
            Type::UNINITIALIZED_THIS => self.class,
            _ => self.ty(Instruction::decode(self.code.insns, blank.allocated_at())?.index())?,
        };
        require!(
            self.may_construct(blank, class, constructed),
            "{} is given to another class's constructor",
            self.hierarchy.describe(class)
        );
        self.spend(self.state.len())?;
        self.state.iter_mut().filter(|ty| **ty == blank).for_each(|ty| *ty = class);
        Ok(())
    }

    /// As on Android, constructors may be skipped, since R8 inlines trivial ones. The library's
    /// may not: the VM relies on what they set up.
    fn may_construct(&self, blank: Type, mut class: Type, constructed: Type) -> bool {
        let mut is_running = blank == Type::UNINITIALIZED_THIS;
        while class != constructed && class != Type::NULL {
            match self.hierarchy.class(class.element()) {
                Some(&Class { access, superclass: Some(parent), .. })
                    if is_running || !access.contains(AccessFlags::LIBRARY) =>
                {
                    (class, is_running) = (Type::declared(0, parent), false);
                }
                _ => return false,
            }
        }
        true
    }
}
