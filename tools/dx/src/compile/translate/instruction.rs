//! Translates one stack instruction.

use anyhow::{Context, Result, bail, ensure};
use dexfmt::model::{FieldRef, MethodRef, Operand, Type};
use dexfmt::{Access, BinaryOp, Condition, InvokeKind, Op, Opcode, Storage};

use super::Translator;
use super::subroutines::Call;
use crate::compile::ir::Var;
use crate::stack::{Constant, Insn, Label, Shape, boxing};

const REFERENCE: Option<Shape> = Some(Shape::Reference);

impl Translator<'_> {
    pub(super) fn instruction(&mut self, insn: &Insn) -> Result<()> {
        match *insn {
            Insn::Label(_) => {}
            Insn::Line(line) => self.line = line,
            Insn::EnterScope(variable) => {
                self.scope.push(variable);
                self.name(variable);
            }
            Insn::LeaveScope(variable) => {
                self.scope.retain(|&other| other != variable);
                self.emit_name(variable, &[]);
            }

            Insn::Push(ref constant) => self.push(constant)?,
            Insn::Load(shape, slot) => {
                let local = self.local(shape, slot);
                self.stack.push(local);
            }
            Insn::Store(shape, slot) => {
                let value = self.pop(shape)?;
                self.overwrite(shape, slot, |this, local| this.assign(local, value));
            }
            Insn::Increment(slot, amount) => self.overwrite(Shape::Narrow, slot, |this, local| {
                let amount = Operand::Literal(amount.into());
                this.emit(Op::BinaryLiteral(BinaryOp::Add), Some(local), &[local], amount);
            }),
            Insn::Pop(words) => self.stack.truncate(self.top_words(words)?),
            Insn::Dup { words, under } => {
                let (copied, below) = (self.top_words(words)?, self.top_words(words + under)?);
                let count = self.stack.len() - copied;
                self.stack.extend_from_within(copied..);
                self.stack[below..].rotate_right(count);
            }
            Insn::Swap => {
                let second = self.below(1)?;
                self.stack.swap(second, second + 1);
            }
            Insn::Pick(depth) => self.stack.push(self.stack[self.below(depth)?]),
            Insn::Slide(count) => drop(self.stack.drain(self.below(count)?..self.below(0)?)),

            Insn::Apply(op) => self.apply(op)?,
            Insn::ArrayPut(storage) => {
                let value = self.pop(shape_of(storage))?;
                let (index, array) = (self.pop(Shape::Narrow)?, self.pop(Shape::Reference)?);
                self.emit(Op::ArrayPut(storage), None, &[value, array, index], Operand::None);
            }
            Insn::GetField(field) => {
                let object = self.pop(Shape::Reference)?;
                let op = Op::InstanceGet(storage_of(field)?);
                self.compute(op, Shape::of(field.ty), &[object], Operand::Field(field));
            }
            Insn::PutField(field) => {
                let storage = storage_of(field)?;
                let (value, object) = (self.pop(shape_of(storage))?, self.pop(Shape::Reference)?);
                self.emit(Op::InstancePut(storage), None, &[value, object], Operand::Field(field));
            }
            Insn::GetStatic(field) => {
                let op = Op::StaticGet(storage_of(field)?);
                self.compute(op, Shape::of(field.ty), &[], Operand::Field(field));
                self.note_handle(field);
            }
            Insn::PutStatic(field) => {
                let storage = storage_of(field)?;
                let value = self.pop(shape_of(storage))?;
                self.emit(Op::StaticPut(storage), None, &[value], Operand::Field(field));
            }
            Insn::Invoke(kind, method) => self.invoke(kind, method)?,
            Insn::InvokeDynamic(ref site) => self.invoke_custom(site)?,
            Insn::New(ty) => self.compute(Op::NewInstance, REFERENCE, &[], Operand::Type(ty)),
            Insn::NewArray(ty, 1) => {
                let length = self.pop(Shape::Narrow)?;
                self.compute(Op::NewArray, REFERENCE, &[length], Operand::Type(ty));
            }
            Insn::NewArray(ty, dimensions) => self.new_arrays(ty, dimensions)?,
            Insn::CheckCast(ty) => {
                // The cast gives its register the new type, which other readers may not want.
                let object = self.pop(Shape::Reference)?;
                let cast = self.copy(object);
                self.emit(Op::CheckCast, None, &[cast], Operand::Type(ty));
                self.stack.push(cast);
            }
            Insn::InstanceOf(ty) => {
                let object = self.pop(Shape::Reference)?;
                self.compute(Op::InstanceOf, Some(Shape::Narrow), &[object], Operand::Type(ty));
            }

            Insn::Goto(target) => self.continue_at(self.chain, self.outline.block_at(target)?)?,
            Insn::If(condition, target) => {
                let right = self.pop_compared(condition)?;
                let left = self.pop(self.function.shapes[right])?;
                self.branch(Op::If(condition), &[left, right], target)?;
            }
            Insn::IfZero(condition, target) => {
                let value = self.pop_compared(condition)?;
                self.branch(Op::IfZero(condition), &[value], target)?;
            }
            Insn::Switch { ref cases, default } => self.switch(cases, default)?,
            Insn::Return => self.leave()?,
            Insn::Jsr(target) => self.enter_subroutine(self.outline.block_at(target)?)?,
            Insn::Ret(slot) => {
                let call = self.subroutines.leave(self.chain, slot)?;
                self.continue_at(call.caller, call.resume_at)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, constant: &Constant) -> Result<()> {
        use Shape::*;
        let (op, shape, operand) = match *constant {
            Constant::Null => (Op::Const, Reference, Operand::Literal(0)),
            Constant::Int(value) => (Op::Const, Narrow, Operand::Literal(value.into())),
            Constant::Float(bits) => (Op::Const, Narrow, Operand::Literal((bits as i32).into())),
            Constant::Long(value) => (Op::ConstWide, Wide, Operand::Literal(value)),
            Constant::Double(bits) => (Op::ConstWide, Wide, Operand::Literal(bits as i64)),
            Constant::String(text) => (Op::ConstString, Reference, Operand::String(text)),
            Constant::Class(ty) if ty.is_reference() => {
                (Op::ConstClass, Reference, Operand::Type(ty))
            }
            Constant::Class(ty) => {
                return self.instruction(&Insn::GetStatic(boxing::class_field(ty)));
            }
            Constant::MethodType(proto) => (Op::ConstMethodType, Reference, Operand::Proto(proto)),
            Constant::MethodHandle(handle) => {
                (Op::ConstMethodHandle, Reference, Operand::MethodHandle(handle))
            }
            Constant::Dynamic(_) => bail!("dex has no dynamic constants"),
        };
        self.compute(op, Some(shape), &[], operand);
        Ok(())
    }

    fn apply(&mut self, op: Op) -> Result<()> {
        let operands = Opcode::forms(op).last().context("no such operation")?.operands();
        let (result, inputs) = match operands {
            [(Access::Def, kind), inputs @ ..] => (Some(Shape::from(*kind)), inputs),
            inputs => (None, inputs),
        };
        let args = self.pop_all(inputs.iter().map(|input| input.1.into()))?;
        self.compute(op, result, &args, Operand::None);
        Ok(())
    }

    /// Dex leaves arrays of several dimensions to reflection.
    fn new_arrays(&mut self, ty: Type, dimensions: u8) -> Result<()> {
        let element = (0..dimensions).try_fold(ty, |array, _| array.component());
        let element = element.filter(|_| dimensions > 0).context("wrong number of dimensions")?;
        let lengths = self.pop_all((0..dimensions).map(|_| Shape::Narrow))?;
        self.push(&Constant::Class(element))?;
        self.compute(Op::FilledNewArray, REFERENCE, &lengths, Operand::Type(Type::new("[I")));
        let factory =
            "Ljava/lang/reflect/Array;->newInstance(Ljava/lang/Class;[I)Ljava/lang/Object;";
        self.invoke(InvokeKind::Static, MethodRef::parse(factory).expect("valid"))?;
        self.instruction(&Insn::CheckCast(ty))
    }

    fn pop_compared(&mut self, condition: Condition) -> Result<Var> {
        let var = self.pop_any()?;
        let (shape, is_equality) =
            (self.function.shapes[var], matches!(condition, Condition::Eq | Condition::Ne));
        let is_comparable = shape == Shape::Narrow || shape == Shape::Reference && is_equality;
        ensure!(is_comparable, "an operand has the wrong type");
        Ok(var)
    }

    fn branch(&mut self, op: Op, args: &[Var], target: Label) -> Result<()> {
        let target = self.target(target)?;
        self.emit(op, None, args, Operand::Target(target));
        self.continue_at(self.chain, self.source + 1)
    }

    /// From a label of the stack code to one of the intermediate form.
    pub(super) fn target(&mut self, label: Label) -> Result<Label> {
        Ok(Label(self.edge(self.chain, self.outline.block_at(label)?)? as u32))
    }

    fn leave(&mut self) -> Result<()> {
        let shape = Shape::of(self.method.id.proto.return_type);
        let result = self.pop_all(shape.into_iter())?;
        if let Some(lock) = self.lock {
            // A handler that only unlocks would be no use to an unlock that failed.
            let needed_handlers = self.can_throw;
            self.emit(Op::MonitorExit, None, &[lock], Operand::None);
            self.can_throw = needed_handlers;
        }
        let op = shape.map_or(Op::ReturnVoid, |shape| Op::Return(shape.kind()));
        self.emit(op, None, &result, Operand::None);
        Ok(())
    }

    fn enter_subroutine(&mut self, subroutine: usize) -> Result<()> {
        let slot = self.outline.blocks[subroutine].insns.iter().find_map(|insn| match *insn {
            Insn::Store(Shape::Reference, slot) => Some(slot),
            _ => None,
        });
        let call = Call { caller: self.chain, subroutine, slot, resume_at: self.source + 1 };
        let chain = self.subroutines.enter(call);
        // Stands for the return address, which nothing but `ret` may read.
        self.push(&Constant::Null)?;
        self.continue_at(chain, subroutine)
    }
}

fn storage_of(field: FieldRef) -> Result<Storage> {
    field.ty.storage().context("a field is void")
}

fn shape_of(storage: Storage) -> Shape {
    match storage {
        Storage::Object => Shape::Reference,
        Storage::DoubleWord => Shape::Wide,
        _ => Shape::Narrow,
    }
}
