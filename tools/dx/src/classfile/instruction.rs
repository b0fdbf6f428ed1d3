//! Decodes bytecode into stack code. A label's number is its offset in the bytecode.

use anyhow::{Context, Result, ensure};
use dexfmt::model::{MethodRef, Type};
use dexfmt::{BinaryOp, Condition, InvokeKind, Numeric, Op, Storage};
use noak::reader::attributes::{ArrayType, Code, RawInstruction};

use super::ClassFile;
use super::debug::DebugTables;
use crate::stack::{Body, Catch, Constant, Handler, Insn, Label, Shape};

const MAX_CODE_BYTES: u32 = 65_535;

impl<'a> ClassFile<'a> {
    pub(super) fn decode(&self, code: &Code<'a>, debug: DebugTables) -> Result<Body> {
        let mut decoded = Vec::new();
        for raw in code.raw_instructions() {
            let (offset, raw) = raw.context("damaged bytecode")?;
            let offset = offset.as_u32();
            ensure!(offset < MAX_CODE_BYTES, "more than {MAX_CODE_BYTES} bytes of code");
            let insn = self.instruction(raw, offset).with_context(|| format!("offset {offset}"))?;
            decoded.push((offset, insn));
        }
        let end = Label(decoded.last().context("the code is empty")?.0 + 1);

        let mut handlers = Vec::new();
        for entry in code.exception_handlers() {
            let exception = entry.catch_type().map(|at| self.class_at(at)).transpose()?;
            handlers.push(Handler {
                start: Label(entry.start().as_u32()),
                end: Label(entry.end().as_u32()).min(end),
                catch: Catch { exception, handler: Label(entry.handler().as_u32()) },
            });
        }
        let branches = decoded.iter().flat_map(|(_, insn)| insn).flat_map(Insn::targets);
        let bounds = handlers.iter().flat_map(|it| [it.start, it.end, it.catch.handler]);
        let mut labels: Vec<_> = branches.chain(bounds).collect();
        labels.sort_unstable();
        labels.dedup();

        let mut insns = Vec::with_capacity(decoded.len() + labels.len() + debug.events.len());
        let mut labels = labels.into_iter().peekable();
        let mut events = debug.events.into_iter().peekable();
        for (offset, insn) in decoded {
            insns.extend(labels.next_if_eq(&Label(offset)).map(Insn::Label));
            while let Some((_, event)) = events.next_if(|(at, _)| *at <= offset) {
                insns.push(event);
            }
            insns.extend(insn);
        }
        insns.extend(labels.next_if_eq(&end).map(Insn::Label));
        ensure!(labels.next().is_none(), "a branch or a handler does not lead to an instruction");
        Ok(Body { insns, handlers, variables: debug.variables, label_count: end.0 + 1 })
    }

    /// What dex calls an `invokespecial`.
    fn special(&self, method: MethodRef) -> Insn {
        let is_own =
            method.class == self.ty && self.method_index(method.name, method.proto).is_some();
        let is_direct = is_own || method.name == "<init>";
        Insn::Invoke(if is_direct { InvokeKind::Direct } else { InvokeKind::Super }, method)
    }

    /// Since Java 11 private methods are called as if they were virtual.
    fn dispatched(&self, kind: InvokeKind, method: MethodRef) -> Insn {
        Insn::Invoke(if self.is_own_private(method) { InvokeKind::Direct } else { kind }, method)
    }

    /// `None` for a `nop`.
    fn instruction(&self, raw: RawInstruction<'a>, at: u32) -> Result<Option<Insn>> {
        use {BinaryOp::*, Condition::*, Numeric::*, RawInstruction as Raw, Shape::*};
        let label = |offset: i32| Label(at.wrapping_add_signed(offset));
        let binary = |op, numeric| Insn::Apply(Op::Binary(op, numeric));
        let convert = |from, to| Insn::Apply(Op::Convert(from, to));
        Ok(Some(match raw {
            Raw::Nop => return Ok(None),
            Raw::AConstNull => Insn::Push(Constant::Null),
            Raw::IConstM1 => Insn::int(-1),
            Raw::IConst0 => Insn::int(0),
            Raw::IConst1 => Insn::int(1),
            Raw::IConst2 => Insn::int(2),
            Raw::IConst3 => Insn::int(3),
            Raw::IConst4 => Insn::int(4),
            Raw::IConst5 => Insn::int(5),
            Raw::BIPush { value } => Insn::int(value.into()),
            Raw::SIPush { value } => Insn::int(value.into()),
            Raw::LConst0 => Insn::Push(Constant::Long(0)),
            Raw::LConst1 => Insn::Push(Constant::Long(1)),
            Raw::FConst0 => Insn::Push(Constant::Float(0f32.to_bits())),
            Raw::FConst1 => Insn::Push(Constant::Float(1f32.to_bits())),
            Raw::FConst2 => Insn::Push(Constant::Float(2f32.to_bits())),
            Raw::DConst0 => Insn::Push(Constant::Double(0f64.to_bits())),
            Raw::DConst1 => Insn::Push(Constant::Double(1f64.to_bits())),
            Raw::LdC { index } | Raw::LdCW { index } | Raw::LdC2W { index } => {
                Insn::Push(self.constant(index)?)
            }

            Raw::ILoad { index } | Raw::FLoad { index } => Insn::Load(Narrow, index.into()),
            Raw::ILoadW { index } | Raw::FLoadW { index } => Insn::Load(Narrow, index.into()),
            Raw::ILoad0 | Raw::FLoad0 => Insn::Load(Narrow, 0),
            Raw::ILoad1 | Raw::FLoad1 => Insn::Load(Narrow, 1),
            Raw::ILoad2 | Raw::FLoad2 => Insn::Load(Narrow, 2),
            Raw::ILoad3 | Raw::FLoad3 => Insn::Load(Narrow, 3),
            Raw::LLoad { index } | Raw::DLoad { index } => Insn::Load(Wide, index.into()),
            Raw::LLoadW { index } | Raw::DLoadW { index } => Insn::Load(Wide, index.into()),
            Raw::LLoad0 | Raw::DLoad0 => Insn::Load(Wide, 0),
            Raw::LLoad1 | Raw::DLoad1 => Insn::Load(Wide, 1),
            Raw::LLoad2 | Raw::DLoad2 => Insn::Load(Wide, 2),
            Raw::LLoad3 | Raw::DLoad3 => Insn::Load(Wide, 3),
            Raw::ALoad { index } => Insn::Load(Reference, index.into()),
            Raw::ALoadW { index } => Insn::Load(Reference, index.into()),
            Raw::ALoad0 => Insn::Load(Reference, 0),
            Raw::ALoad1 => Insn::Load(Reference, 1),
            Raw::ALoad2 => Insn::Load(Reference, 2),
            Raw::ALoad3 => Insn::Load(Reference, 3),

            Raw::IStore { index } | Raw::FStore { index } => Insn::Store(Narrow, index.into()),
            Raw::IStoreW { index } | Raw::FStoreW { index } => Insn::Store(Narrow, index.into()),
            Raw::IStore0 | Raw::FStore0 => Insn::Store(Narrow, 0),
            Raw::IStore1 | Raw::FStore1 => Insn::Store(Narrow, 1),
            Raw::IStore2 | Raw::FStore2 => Insn::Store(Narrow, 2),
            Raw::IStore3 | Raw::FStore3 => Insn::Store(Narrow, 3),
            Raw::LStore { index } | Raw::DStore { index } => Insn::Store(Wide, index.into()),
            Raw::LStoreW { index } | Raw::DStoreW { index } => Insn::Store(Wide, index.into()),
            Raw::LStore0 | Raw::DStore0 => Insn::Store(Wide, 0),
            Raw::LStore1 | Raw::DStore1 => Insn::Store(Wide, 1),
            Raw::LStore2 | Raw::DStore2 => Insn::Store(Wide, 2),
            Raw::LStore3 | Raw::DStore3 => Insn::Store(Wide, 3),
            Raw::AStore { index } => Insn::Store(Reference, index.into()),
            Raw::AStoreW { index } => Insn::Store(Reference, index.into()),
            Raw::AStore0 => Insn::Store(Reference, 0),
            Raw::AStore1 => Insn::Store(Reference, 1),
            Raw::AStore2 => Insn::Store(Reference, 2),
            Raw::AStore3 => Insn::Store(Reference, 3),
            Raw::IInc { index, value } => Insn::Increment(index.into(), value.into()),
            Raw::IIncW { index, value } => Insn::Increment(index.into(), value),

            Raw::Pop => Insn::Pop(1),
            Raw::Pop2 => Insn::Pop(2),
            Raw::Dup => Insn::Dup { words: 1, under: 0 },
            Raw::DupX1 => Insn::Dup { words: 1, under: 1 },
            Raw::DupX2 => Insn::Dup { words: 1, under: 2 },
            Raw::Dup2 => Insn::Dup { words: 2, under: 0 },
            Raw::Dup2X1 => Insn::Dup { words: 2, under: 1 },
            Raw::Dup2X2 => Insn::Dup { words: 2, under: 2 },
            Raw::Swap => Insn::Swap,

            Raw::IAdd => binary(Add, Int),
            Raw::ISub => binary(Sub, Int),
            Raw::IMul => binary(Mul, Int),
            Raw::IDiv => binary(Div, Int),
            Raw::IRem => binary(Rem, Int),
            Raw::IAnd => binary(And, Int),
            Raw::IOr => binary(Or, Int),
            Raw::IXor => binary(Xor, Int),
            Raw::IShL => binary(Shl, Int),
            Raw::IShR => binary(Shr, Int),
            Raw::IUShR => binary(Ushr, Int),
            Raw::INeg => Insn::Apply(Op::Neg(Int)),
            Raw::I2L => convert(Int, Long),
            Raw::I2F => convert(Int, Float),
            Raw::I2D => convert(Int, Double),
            Raw::LAdd => binary(Add, Long),
            Raw::LSub => binary(Sub, Long),
            Raw::LMul => binary(Mul, Long),
            Raw::LDiv => binary(Div, Long),
            Raw::LRem => binary(Rem, Long),
            Raw::LAnd => binary(And, Long),
            Raw::LOr => binary(Or, Long),
            Raw::LXor => binary(Xor, Long),
            Raw::LShL => binary(Shl, Long),
            Raw::LShR => binary(Shr, Long),
            Raw::LUShR => binary(Ushr, Long),
            Raw::LNeg => Insn::Apply(Op::Neg(Long)),
            Raw::L2I => convert(Long, Int),
            Raw::L2F => convert(Long, Float),
            Raw::L2D => convert(Long, Double),
            Raw::FAdd => binary(Add, Float),
            Raw::FSub => binary(Sub, Float),
            Raw::FMul => binary(Mul, Float),
            Raw::FDiv => binary(Div, Float),
            Raw::FRem => binary(Rem, Float),
            Raw::FNeg => Insn::Apply(Op::Neg(Float)),
            Raw::F2I => convert(Float, Int),
            Raw::F2L => convert(Float, Long),
            Raw::F2D => convert(Float, Double),
            Raw::DAdd => binary(Add, Double),
            Raw::DSub => binary(Sub, Double),
            Raw::DMul => binary(Mul, Double),
            Raw::DDiv => binary(Div, Double),
            Raw::DRem => binary(Rem, Double),
            Raw::DNeg => Insn::Apply(Op::Neg(Double)),
            Raw::D2I => convert(Double, Int),
            Raw::D2L => convert(Double, Long),
            Raw::D2F => convert(Double, Float),
            Raw::I2B => Insn::Apply(Op::Truncate(Storage::Byte)),
            Raw::I2C => Insn::Apply(Op::Truncate(Storage::Char)),
            Raw::I2S => Insn::Apply(Op::Truncate(Storage::Short)),
            Raw::LCmp => Insn::Apply(Op::Compare(Long, 0)),
            Raw::FCmpL => Insn::Apply(Op::Compare(Float, -1)),
            Raw::FCmpG => Insn::Apply(Op::Compare(Float, 1)),
            Raw::DCmpL => Insn::Apply(Op::Compare(Double, -1)),
            Raw::DCmpG => Insn::Apply(Op::Compare(Double, 1)),

            Raw::IALoad | Raw::FALoad => Insn::Apply(Op::ArrayGet(Storage::Word)),
            Raw::LALoad | Raw::DALoad => Insn::Apply(Op::ArrayGet(Storage::DoubleWord)),
            Raw::AALoad => Insn::Apply(Op::ArrayGet(Storage::Object)),
            Raw::BALoad => Insn::Apply(Op::ArrayGet(Storage::Byte)),
            Raw::CALoad => Insn::Apply(Op::ArrayGet(Storage::Char)),
            Raw::SALoad => Insn::Apply(Op::ArrayGet(Storage::Short)),
            Raw::IAStore | Raw::FAStore => Insn::ArrayPut(Storage::Word),
            Raw::LAStore | Raw::DAStore => Insn::ArrayPut(Storage::DoubleWord),
            Raw::AAStore => Insn::ArrayPut(Storage::Object),
            Raw::BAStore => Insn::ArrayPut(Storage::Byte),
            Raw::CAStore => Insn::ArrayPut(Storage::Char),
            Raw::SAStore => Insn::ArrayPut(Storage::Short),
            Raw::ArrayLength => Insn::Apply(Op::ArrayLength),
            Raw::NewArray { atype } => Insn::NewArray(primitive_array(atype), 1),
            Raw::ANewArray { index } => Insn::NewArray(self.class_at(index)?.array_of(), 1),
            Raw::MultiANewArray { index, dimensions } => {
                Insn::NewArray(self.class_at(index)?, dimensions)
            }

            Raw::New { index } => Insn::New(self.class_at(index)?),
            Raw::CheckCast { index } => Insn::CheckCast(self.class_at(index)?),
            Raw::InstanceOf { index } => Insn::InstanceOf(self.class_at(index)?),
            Raw::GetField { index } => Insn::GetField(self.field_at(index)?),
            Raw::PutField { index } => Insn::PutField(self.field_at(index)?),
            Raw::GetStatic { index } => Insn::GetStatic(self.field_at(index)?),
            Raw::PutStatic { index } => Insn::PutStatic(self.field_at(index)?),
            Raw::InvokeStatic { index } => Insn::Invoke(InvokeKind::Static, self.method_at(index)?),
            Raw::InvokeSpecial { index } => self.special(self.method_at(index)?),
            Raw::InvokeVirtual { index } => {
                self.dispatched(InvokeKind::Virtual, self.method_at(index)?)
            }
            Raw::InvokeInterface { index, .. } => {
                self.dispatched(InvokeKind::Interface, self.method_at(index)?)
            }
            Raw::InvokeDynamic { index } => Insn::InvokeDynamic(Box::new(self.call_site(index)?)),
            Raw::MonitorEnter => Insn::Apply(Op::MonitorEnter),
            Raw::MonitorExit => Insn::Apply(Op::MonitorExit),

            Raw::IfICmpEq { offset } | Raw::IfACmpEq { offset } => {
                Insn::If(Eq, label(offset.into()))
            }
            Raw::IfICmpNe { offset } | Raw::IfACmpNe { offset } => {
                Insn::If(Ne, label(offset.into()))
            }
            Raw::IfICmpLt { offset } => Insn::If(Lt, label(offset.into())),
            Raw::IfICmpGe { offset } => Insn::If(Ge, label(offset.into())),
            Raw::IfICmpGt { offset } => Insn::If(Gt, label(offset.into())),
            Raw::IfICmpLe { offset } => Insn::If(Le, label(offset.into())),
            Raw::IfEq { offset } | Raw::IfNull { offset } => Insn::IfZero(Eq, label(offset.into())),
            Raw::IfNe { offset } | Raw::IfNonNull { offset } => {
                Insn::IfZero(Ne, label(offset.into()))
            }
            Raw::IfLt { offset } => Insn::IfZero(Lt, label(offset.into())),
            Raw::IfGe { offset } => Insn::IfZero(Ge, label(offset.into())),
            Raw::IfGt { offset } => Insn::IfZero(Gt, label(offset.into())),
            Raw::IfLe { offset } => Insn::IfZero(Le, label(offset.into())),
            Raw::Goto { offset } => Insn::Goto(label(offset.into())),
            Raw::GotoW { offset } => Insn::Goto(label(offset)),
            Raw::JSr { offset } => Insn::Jsr(label(offset.into())),
            Raw::JSrW { offset } => Insn::Jsr(label(offset)),
            Raw::Ret { index } => Insn::Ret(index.into()),
            Raw::RetW { index } => Insn::Ret(index.into()),
            Raw::AThrow => Insn::Apply(Op::Throw),
            Raw::Return
            | Raw::IReturn
            | Raw::LReturn
            | Raw::FReturn
            | Raw::DReturn
            | Raw::AReturn => Insn::Return,
            Raw::LookupSwitch(switch) => Insn::Switch {
                cases: switch.pairs().map(|case| (case.key(), label(case.offset()))).collect(),
                default: label(switch.default_offset()),
            },
            Raw::TableSwitch(switch) => {
                // The reader's own iterator does not stop after the largest `int`.
                let cases = (switch.low()..=switch.high()).zip(switch.pairs());
                let cases = cases.map(|(key, case)| (key, label(case.offset()))).collect();
                Insn::Switch { cases, default: label(switch.default_offset()) }
            }
        }))
    }
}

fn primitive_array(element: ArrayType) -> Type {
    Type::new(match element {
        ArrayType::Boolean => "[Z",
        ArrayType::Char => "[C",
        ArrayType::Float => "[F",
        ArrayType::Double => "[D",
        ArrayType::Byte => "[B",
        ArrayType::Short => "[S",
        ArrayType::Int => "[I",
        ArrayType::Long => "[J",
    })
}
