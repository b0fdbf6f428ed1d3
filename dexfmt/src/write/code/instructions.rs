//! Encodes a method's instructions, then their payloads.

use super::addresses::{Addresses, Placed};
use crate::layout::Section;
use crate::model::{ArrayData, CallSite, Label, Operand, Value};
use crate::write::{CodeError, file::Writer, sections::Item};
use crate::{IndexKind, Instruction, Op, Opcode, Payload, ProtoIdx, Registers};

impl Writer<'_> {
    pub(super) fn instructions(&mut self, addresses: &Addresses) -> Result<Vec<u16>, CodeError> {
        let mut units = Vec::with_capacity(addresses.end as usize);
        let mut payloads = Payloads { addresses, units: Vec::new() };
        for placed in &addresses.insns {
            let mut instruction = self.instruction(placed, &mut payloads)?;
            let mut encode = |instruction: Instruction| {
                instruction.encode(&mut units).map_err(|_| CodeError::DoesNotFit(placed.opcode))
            };
            if placed.far {
                let skip = placed.units().into();
                encode(Instruction::new(opposite(placed.opcode), instruction.registers, skip))?;
                let offset = instruction.value - placed.opcode.units() as i64;
                instruction = Instruction::new(Opcode::Goto32, Registers::NONE, offset);
            }
            encode(instruction)?;
        }
        units.append(&mut payloads.units);
        Ok(units)
    }

    fn instruction(
        &mut self,
        placed: &Placed,
        payloads: &mut Payloads,
    ) -> Result<Instruction, CodeError> {
        let (pools, op) = (self.pools, placed.opcode.op());
        let mut instruction = Instruction::new(placed.opcode, placed.insn.registers, 0);
        let relative = |address: u32| address as i64 - placed.address as i64;
        instruction.value = match (op.index_kind(), &placed.insn.operand) {
            (None, Operand::None) if !(op.has_literal() || op.can_branch() || op.has_payload()) => {
                0
            }
            (None, &Operand::Literal(value)) if op.has_literal() => value,
            (None, &Operand::Target(label)) if op.can_branch() => {
                relative(payloads.addresses.of(label)?)
            }
            (None, Operand::Switch(cases)) if op.is_switch() => {
                relative(payloads.switch(placed, cases)?)
            }
            (None, Operand::ArrayData(data)) if op == Op::FillArrayData => {
                relative(payloads.array_data(data)?)
            }
            (Some(kind), operand) => i64::from(match (kind, operand) {
                (IndexKind::String, &Operand::String(text)) => pools.strings.index(text),
                (IndexKind::Type, &Operand::Type(ty)) => pools.types.index(ty),
                (IndexKind::Field, &Operand::Field(field)) => pools.fields.index(field),
                (IndexKind::Method, &Operand::Method(method)) => pools.methods.index(method),
                (IndexKind::MethodAndProto, &Operand::Polymorphic(method, proto)) => {
                    instruction.proto = ProtoIdx(pools.protos.index(proto));
                    pools.methods.index(method)
                }
                (IndexKind::Proto, &Operand::Proto(proto)) => pools.protos.index(proto),
                (IndexKind::MethodHandle, &Operand::MethodHandle(handle)) => {
                    pools.method_handles.index(handle)
                }
                (IndexKind::CallSite, Operand::CallSite(site)) => self.call_site(site),
                _ => return Err(CodeError::DoesNotFit(placed.opcode)),
            }),
            _ => return Err(CodeError::DoesNotFit(placed.opcode)),
        };
        Ok(instruction)
    }

    /// Its array is never shared, because call sites must be in order of offset.
    fn call_site(&mut self, site: &CallSite) -> u32 {
        let linkage = [
            Value::MethodHandle(site.bootstrap),
            Value::String(site.name),
            Value::MethodType(site.proto),
        ];
        let mut item = Item::default();
        self.pools.encode_array(&[&linkage[..], &site.arguments].concat(), &mut item);
        let array = self.sections.add(Section::EncodedArrays, &mut item);
        self.sections.add(Section::CallSiteIds, item.link(Some(array)));
        self.sections.count(Section::CallSiteIds) - 1
    }
}

fn opposite(branch: Opcode) -> Opcode {
    match branch.op() {
        Op::If(condition) => Opcode::forms(Op::If(condition.negated()))[0],
        Op::IfZero(condition) => Opcode::forms(Op::IfZero(condition.negated()))[0],
        _ => unreachable!("only conditional branches are far"),
    }
}

/// What follows the last instruction.
struct Payloads<'a> {
    addresses: &'a Addresses<'a>,
    units: Vec<u16>,
}

impl Payloads<'_> {
    /// Returns the payload's address, which must be even.
    fn start(&mut self, header: [u16; 2]) -> u32 {
        let unaligned = self.addresses.end + self.units.len() as u32;
        self.units.extend((unaligned % 2 == 1).then_some(Opcode::Nop as u16));
        self.units.extend(header);
        unaligned.next_multiple_of(2)
    }

    fn word(&mut self, value: u32) {
        self.units.extend([value as u16, (value >> 16) as u16]);
    }

    fn switch(&mut self, switch: &Placed, cases: &[(i32, Label)]) -> Result<u32, CodeError> {
        let packed = switch.opcode == Opcode::PackedSwitch;
        let ordered = cases.is_sorted_by(|a, b| a.0 < b.0 && (!packed || a.0 + 1 == b.0));
        let count = u16::try_from(cases.len()).ok().filter(|_| ordered);
        let count = count.ok_or(CodeError::DoesNotFit(switch.opcode))?;
        let tag = if packed { Payload::PACKED_SWITCH } else { Payload::SPARSE_SWITCH };
        let address = self.start([tag, count]);
        if packed {
            self.word(cases.first().map_or(0, |&(key, _)| key as u32));
        } else {
            cases.iter().for_each(|&(key, _)| self.word(key as u32));
        }
        for &(_, label) in cases {
            self.word(self.addresses.of(label)?.wrapping_sub(switch.address));
        }
        Ok(address)
    }

    fn array_data(&mut self, data: &ArrayData) -> Result<u32, CodeError> {
        let width = data.width as usize;
        if !matches!(width, 1 | 2 | 4 | 8) || !data.bytes.len().is_multiple_of(width) {
            return Err(CodeError::DoesNotFit(Opcode::FillArrayData));
        }
        let address = self.start([Payload::ARRAY_DATA, data.width]);
        self.word((data.bytes.len() / width) as u32);
        let (pairs, odd) = data.bytes.as_chunks();
        self.units.extend(pairs.iter().map(|&pair| u16::from_le_bytes(pair)));
        self.units.extend(odd.iter().map(|&byte| u16::from(byte)));
        Ok(address)
    }
}
