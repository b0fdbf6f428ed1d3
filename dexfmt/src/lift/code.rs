//! From addresses to labels.

use super::Lifter;
use crate::model::{ArrayData, Catch, Code, Insn, Item, Label, Local, Method, Operand, Try};
use crate::{CodeItem, DebugEvent, Error, IndexKind, Instruction, Op, Opcode, Payload};
use crate::{Result, Switch, VReg};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The addresses that need a label.
#[derive(Default)]
struct Labels(BTreeMap<usize, Mark>);

struct Mark {
    label: Label,
    /// Whether control can arrive there, so that an instruction must start there.
    is_target: bool,
}

impl Labels {
    fn boundary(&mut self, address: usize) -> &mut Mark {
        let label = Label(self.0.len() as u32);
        self.0.entry(address).or_insert(Mark { label, is_target: false })
    }

    fn target(&mut self, address: usize) -> Label {
        let mark = self.boundary(address);
        mark.is_target = true;
        mark.label
    }

    fn is_target(&self, address: usize) -> bool {
        self.0.get(&address).is_some_and(|mark| mark.is_target)
    }
}

impl Lifter<'_> {
    pub(super) fn code(&self, method: &Method, code: &CodeItem) -> Result<Code> {
        self.spend(code.insns.len() + method.id.proto.parameters.len())?;
        if method.ins() != code.ins as usize {
            return Err(Error::Malformed("count of argument registers"));
        }
        let mut labels = Labels::default();
        let mut insns = Vec::new();
        for step in code.instructions() {
            let (pc, instruction) = step?;
            let operand = self.operand(code.insns, pc, &instruction, &mut labels)?;
            let opcode = unforced(&instruction);
            let insn = Insn::new(opcode, instruction.registers, operand);
            insns.push((pc..pc + instruction.units(), insn));
        }
        let tries = self.tries(code, &mut labels)?;
        let names = code.debug_info()?.parameter_names().take(method.id.proto.parameters.len());
        let mut parameter_names =
            names.map(|name| self.optional_string(name?)).collect::<Result<Vec<_>>>()?;
        let named = parameter_names.iter().any(Option::is_some);
        parameter_names.resize(if named { method.id.proto.parameters.len() } else { 0 }, None);
        let mut lifted =
            Code { registers: code.registers, items: Vec::new(), tries, parameter_names };
        let mut events = self.debug_events(method, &lifted, code)?.into_iter().peekable();

        let mut marks = labels.0.iter().peekable();
        let mut place_labels = |items: &mut Vec<Item>, pc: usize| {
            while let Some((&address, mark)) = marks.next_if(|&(&address, _)| address <= pc) {
                if mark.is_target && (address != pc || pc == usize::MAX) {
                    return Err(Error::Malformed("branch target"));
                }
                items.push(Item::Label(mark.label));
            }
            Ok(())
        };
        let items = &mut lifted.items;
        let mut reached = true;
        let has_table = insns.iter().any(|(_, insn)| insn.opcode.op().has_payload());
        for (span, insn) in insns {
            reached |= labels.is_target(span.start);
            let before_table = code.insns.get(span.end).is_some_and(|&u| Payload::starts_with(u));
            if before_table && insn.opcode == Opcode::Nop && !reached {
                continue;
            }
            reached &= insn.opcode.op().can_continue();
            if before_table && reached {
                return Err(Error::Malformed("code, which runs into a table"));
            }
            place_labels(items, span.start)?;
            while let Some((_, event)) = events.next_if(|&(address, _)| address <= span.start) {
                items.push(event);
            }
            items.push(insn.into());
        }
        // The writer puts every table after the last instruction.
        if reached && has_table {
            return Err(Error::Malformed("code, which runs into a table"));
        }
        place_labels(items, usize::MAX)?;
        Ok(lifted)
    }

    fn operand(
        &self,
        units: &[u16],
        pc: usize,
        instruction: &Instruction,
        labels: &mut Labels,
    ) -> Result<Operand> {
        let op = instruction.opcode.op();
        Ok(match op.index_kind() {
            Some(IndexKind::String) => Operand::String(self.string(instruction.index())?),
            Some(IndexKind::Type) => Operand::Type(self.ty(instruction.index())?),
            Some(IndexKind::Field) => Operand::Field(self.field_ref(instruction.index())?),
            Some(IndexKind::Method) => Operand::Method(self.method_ref(instruction.index())?),
            Some(IndexKind::MethodAndProto) => Operand::Polymorphic(
                self.method_ref(instruction.index())?,
                self.proto(instruction.proto)?,
            ),
            Some(IndexKind::Proto) => Operand::Proto(self.proto(instruction.index())?),
            Some(IndexKind::MethodHandle) => {
                Operand::MethodHandle(self.method_handle(instruction.index())?)
            }
            Some(IndexKind::CallSite) => {
                Operand::CallSite(self.call_site(instruction.index())?.into())
            }
            None if op.has_literal() => Operand::Literal(instruction.value),
            None if op.can_branch() => Operand::Target(labels.target(instruction.target(pc))),
            None if op.is_switch() => {
                let table = Switch::decode(units, instruction.target(pc))?;
                self.spend(table.cases().len())?;
                let ordered = table.cases().is_sorted_by(|a, b| a.0 < b.0);
                if !ordered || table.is_packed() != (op == Op::PackedSwitch) {
                    return Err(Error::Malformed("switch table"));
                }
                let case = |(key, offset)| (key, labels.target(pc.wrapping_add(offset as usize)));
                Operand::Switch(table.cases().map(case).collect())
            }
            None if op == Op::FillArrayData => {
                let data = crate::ArrayData::decode(units, instruction.target(pc))?;
                self.spend(data.bytes.len() / 8)?;
                let data = ArrayData { width: data.width as u16, bytes: data.bytes.to_vec() };
                Operand::ArrayData(data.into())
            }
            None => Operand::None,
        })
    }

    fn tries(&self, code: &CodeItem, labels: &mut Labels) -> Result<Vec<Try>> {
        let lift = |block: crate::TryItem| {
            let mut catches = Vec::new();
            for handler in block.handlers()? {
                let handler = handler?;
                self.spend(1)?;
                let exception = self.optional_type(handler.exception)?;
                catches.push(Catch { exception, handler: labels.target(handler.address as usize) });
            }
            let [start, end] =
                [block.start, block.end].map(|at| labels.boundary(at as usize).label);
            Ok(Try { start, end, catches })
        };
        if !code.tries()?.is_sorted_by(|a, b| a.end <= b.start) {
            return Err(Error::Malformed("try blocks"));
        }
        code.tries()?.map(lift).collect()
    }

    fn debug_events(
        &self,
        method: &Method,
        lifted: &Code,
        code: &CodeItem,
    ) -> Result<Vec<(usize, Item)>> {
        let mut last_held = arguments(method, lifted);
        let mut items = Vec::new();
        let bytes =
            code.debug_info()?.visit_events_before(code.insns.len(), |address, event| {
                let item = match event {
                    DebugEvent::Line(line) => Item::Line(line),
                    DebugEvent::StartLocal { register, name, ty, signature } => {
                        let local = Local {
                            name: self.optional_string(name)?,
                            ty: self.optional_type(ty)?,
                            signature: self.optional_string(signature)?,
                        };
                        last_held.insert(register, local);
                        Item::StartLocal(register, local.into())
                    }
                    DebugEvent::RestartLocal(register) => {
                        let Some(&local) = last_held.get(&register) else { return Ok(()) };
                        Item::StartLocal(register, local.into())
                    }
                    DebugEvent::EndLocal(register) => Item::EndLocal(register),
                    DebugEvent::PrologueEnd => Item::PrologueEnd,
                    DebugEvent::EpilogueBegin => Item::EpilogueBegin,
                    DebugEvent::SourceFile(name) => Item::SourceFile(self.optional_string(name)?),
                };
                items.push((address, item));
                Ok(())
            })?;
        self.spend(bytes)?;
        Ok(items)
    }
}

/// The locals that a method starts with.
fn arguments(method: &Method, code: &Code) -> FxHashMap<VReg, Local> {
    let receiver = (!method.is_static()).then(|| (Some("this".into()), method.id.class));
    let names = code.parameter_names.iter().copied().chain(std::iter::repeat(None));
    let parameters = names.zip(method.id.proto.parameters.iter().copied());
    let mut next = code.registers as usize - method.ins();
    let local = |(name, ty): (_, crate::model::Type)| {
        next += ty.words();
        ((next - ty.words()) as VReg, Local { name, ty: Some(ty), signature: None })
    };
    receiver.into_iter().chain(parameters).map(local).collect()
}

/// A width that the old file forced is for the writer to choose again. One that was chosen stays.
fn unforced(instruction: &Instruction) -> Opcode {
    let narrower = match instruction.opcode {
        Opcode::Goto16 => Opcode::Goto,
        Opcode::Goto32 => Opcode::Goto16,
        Opcode::ConstStringJumbo => Opcode::ConstString,
        opcode => return opcode,
    };
    match (Instruction { opcode: narrower, ..*instruction }).fits() {
        true => instruction.opcode,
        false => Opcode::forms(narrower.op())[0],
    }
}
