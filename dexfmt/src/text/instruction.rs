//! One instruction, with its table if it has one.

use super::{Disassembler, comma_separated};
use crate::{ArrayData, IndexKind, Instruction, Op, Registers, Result, Switch};

impl Disassembler<'_> {
    /// The instruction at `code[pc]`.
    pub fn instruction(&self, code: &[u16], pc: usize) -> Result<String> {
        let instruction = Instruction::decode(code, pc)?;
        let parts = [registers(&instruction), self.operand(&instruction, code, pc)?];
        let mut text = instruction.opcode.name().to_owned();
        for (part, separator) in parts.iter().filter(|part| !part.is_empty()).zip([" ", ", "]) {
            text.extend([separator, part]);
        }
        Ok(text)
    }

    fn operand(&self, instruction: &Instruction, code: &[u16], pc: usize) -> Result<String> {
        let (op, target) = (instruction.opcode.op(), instruction.target(pc));
        Ok(match op.index_kind() {
            Some(IndexKind::String) => self.literal(instruction.index())?,
            Some(IndexKind::Type) => self.ty(instruction.index())?,
            Some(IndexKind::Field) => self.field(instruction.index())?,
            Some(IndexKind::Method) => self.method(instruction.index())?,
            Some(IndexKind::MethodAndProto) => {
                format!("{}, {}", self.method(instruction.index())?, self.proto(instruction.proto)?)
            }
            Some(IndexKind::Proto) => self.proto(instruction.index())?,
            Some(IndexKind::MethodHandle) => self.method_handle(instruction.index())?,
            Some(IndexKind::CallSite) => {
                format!("call-site({})", self.values(self.0.call_site(instruction.index())?)?)
            }
            None if op.has_literal() => instruction.value.to_string(),
            None if op.can_branch() => format!("{:04x}", target as u32),
            None if op.is_switch() => {
                let case = |(key, offset): (i32, i32)| {
                    Ok(format!("{key} -> {:04x}", (pc as u32).wrapping_add_signed(offset)))
                };
                format!("{{{}}}", comma_separated(Switch::decode(code, target)?.cases().map(case))?)
            }
            None if op == Op::FillArrayData => {
                let data = ArrayData::decode(code, target)?;
                let elements = data.bytes.chunks(data.width).map(|bytes| {
                    let bits = bytes.iter().rfold(0u64, |bits, &byte| bits << 8 | byte as u64);
                    Ok(format!("{bits:#x}"))
                });
                format!("{{{}}}", comma_separated(elements)?)
            }
            None => String::new(),
        })
    }
}

fn registers(instruction: &Instruction) -> String {
    let list = match instruction.registers {
        Registers::Range { first, count: count @ 1.. } => {
            format!("v{first} .. v{}", first + (count as u16 - 1))
        }
        registers => registers.iter().map(|at| format!("v{at}")).collect::<Vec<_>>().join(", "),
    };
    if instruction.opcode.op().takes_arguments() { format!("{{{list}}}") } else { list }
}
