//! Replaces the indices in code and in static values by symbols.

use rustc_hash::{FxHashMap, FxHashSet};

use super::READABLE;
use super::symbols::{Declared, Symbols};
use crate::layout::{debug, value};
use crate::lift::Lifter;
use crate::model::{Str, Type};
use crate::reserve::{Finding, MemberRef, TypeId};
use crate::write::CodeError;
use crate::write::sections::Item;
use crate::{
    CodeItem, DebugEvent, EncodedValue, IndexKind, Instruction, Result, StringIdx, TypeIdx,
};

/// The distinct symbols of some code.
#[derive(Default)]
pub(super) struct Used {
    strings: FxHashSet<Str>,
    types: FxHashSet<TypeId>,
    fields: FxHashSet<MemberRef>,
    methods: FxHashSet<MemberRef>,
}

impl Used {
    pub fn add(&mut self, other: &Self) {
        self.strings.extend(&other.strings);
        self.types.extend(&other.types);
        self.fields.extend(&other.fields);
        self.methods.extend(&other.methods);
    }

    /// Of any one kind.
    pub fn most(&self) -> usize {
        self.strings.len().max(self.types.len()).max(self.fields.len()).max(self.methods.len())
    }
}

/// For one class.
pub(super) struct Encoder<'a> {
    symbols: &'a Symbols,
    class: &'a Declared<'a>,
    file: &'a Lifter<'a>,
    /// That of its entry.
    own: TypeId,
    pub used: Used,
}

impl<'a> Encoder<'a> {
    pub fn new(symbols: &'a Symbols, class: &'a Declared<'a>, entry: Type) -> Self {
        Self { symbols, class, file: class.file, own: symbols.id(entry), used: Used::default() }
    }

    pub fn code(&mut self, code: CodeItem, findings: &[Finding]) -> Result<Item, CodeError> {
        let mut item = Item::default();
        item.uleb(findings.len() as u32);
        for finding in findings {
            item.u8(finding.kind as u8).uleb(finding.offset).text(finding.reason.as_bytes());
        }
        // The writer has put the payloads last, with only padding among them.
        let mut end = 0;
        let before_payloads = |(pc, instruction): &(usize, Instruction)| {
            let is_next = *pc == end;
            end += if is_next { instruction.units() } else { 0 };
            is_next
        };
        let instructions = code.instructions().map(|step| step.expect(READABLE));
        let instructions: Vec<_> = instructions.take_while(before_payloads).collect();
        item.uleb(end as u32);
        for (pc, instruction) in instructions {
            let units = &code.insns[pc..pc + instruction.units()];
            self.instruction(item.u16(units[0]), &instruction, &units[1..]).expect(READABLE);
        }
        item.text(bytemuck::cast_slice(&code.insns[end..]));
        if self.tries(&mut item, code).expect(READABLE) > u16::MAX.into() {
            return Err(CodeError::TooManyHandlers);
        }
        locals(&mut item, code).expect(READABLE);
        Ok(item)
    }

    /// `operands` are its units after the first.
    fn instruction(
        &mut self,
        item: &mut Item,
        instruction: &Instruction,
        operands: &[u16],
    ) -> Result<()> {
        match instruction.opcode.index_kind() {
            None => {
                item.bytes(bytemuck::cast_slice(operands));
                return Ok(());
            }
            Some(IndexKind::String) => {
                self.string(item, instruction.index())?;
                // A new index needs no high half.
                operands[1..].iter().for_each(|_| _ = item.u16(0));
                return Ok(());
            }
            Some(IndexKind::Type) => {
                let id = self.ty(instruction.index())?;
                item.type_id(Some(id).filter(|&id| id != self.own));
            }
            Some(IndexKind::Field) => {
                let field = self.symbols.field(self.file.field_ref(instruction.index())?);
                self.used.fields.insert(field);
                self.member(item, field);
            }
            Some(IndexKind::Method) => {
                let method = self.symbols.method(self.file.method_ref(instruction.index())?);
                self.used.methods.insert(method);
                self.member(item, method);
            }
            // The VM refuses these instructions, whatever they name.
            Some(_) => _ = item.u16(u16::MAX),
        }
        item.bytes(bytemuck::cast_slice(&operands[1..]));
        Ok(())
    }

    fn string(&mut self, item: &mut Item, index: StringIdx) -> Result<()> {
        let text = self.file.string(index)?;
        self.used.strings.insert(text);
        item.text(text.mutf8().0);
        Ok(())
    }

    fn ty(&mut self, index: TypeIdx) -> Result<TypeId> {
        let id = self.symbols.id(self.file.ty(index)?);
        self.used.types.insert(id);
        Ok(id)
    }

    fn member(&self, item: &mut Item, member: MemberRef) {
        let is_elsewhere = member.declarer() != member.named();
        item.type_id(Some(member.named()).filter(|&id| id != self.own));
        item.uleb(u32::from(member.position()) << 1 | u32::from(is_elsewhere));
        if is_elsewhere {
            item.type_id(member.declarer());
        }
    }

    /// Returns the most that the offset of a list of handlers can be, once they are expanded.
    fn tries(&mut self, item: &mut Item, code: CodeItem) -> Result<usize> {
        item.uleb(code.tries()?.len() as u32);
        let (mut blocks, mut lists, mut numbers) =
            (Item::default(), Item::default(), FxHashMap::default());
        let (mut end, mut offset, mut size) = (0, 0, 3);
        for block in code.tries()? {
            let (handlers, mut list) =
                (block.handlers()?.collect::<Result<Vec<_>>>()?, Item::default());
            let typed = handlers.iter().filter(|handler| handler.exception.is_some()).count();
            list.sleb(if typed == handlers.len() { typed as i32 } else { -(typed as i32) });
            for handler in &handlers {
                if let Some(ty) = handler.exception {
                    list.type_id(self.ty(ty)?);
                }
                list.uleb(handler.address);
            }
            let next = numbers.len() as u32;
            let number = *numbers.entry(list.as_bytes().to_vec()).or_insert_with(|| {
                lists.bytes(list.as_bytes());
                // An index or an address may take one byte more.
                (offset, size) = (size, size + list.len() + typed + handlers.len());
                next
            });
            blocks.uleb(block.start - end).uleb(block.end - block.start).uleb(number);
            end = block.end;
        }
        if code.has_tries() {
            item.uleb(numbers.len() as u32).bytes(lists.as_bytes()).bytes(blocks.as_bytes());
        }
        Ok(offset)
    }

    pub fn static_values(&mut self) -> Item {
        let mut item = Item::default();
        for value in self.class.definition.static_values().expect(READABLE).iter() {
            self.value(&mut item, value.expect(READABLE)).expect(READABLE);
        }
        item
    }

    fn value(&mut self, item: &mut Item, value: EncodedValue) -> Result<()> {
        match value {
            EncodedValue::Null => item.u8(value::NULL),
            EncodedValue::Boolean(value) => item.u8(value::BOOLEAN).uleb(value.into()),
            EncodedValue::Byte(value) => item.u8(value::BYTE).sleb(value.into()),
            EncodedValue::Short(value) => item.u8(value::SHORT).sleb(value.into()),
            EncodedValue::Char(value) => item.u8(value::CHAR).uleb(value.into()),
            EncodedValue::Int(value) => item.u8(value::INT).sleb(value),
            EncodedValue::Long(value) => item.u8(value::LONG).bytes(&value.to_le_bytes()),
            EncodedValue::Float(bits) => item.u8(value::FLOAT).u32(bits),
            EncodedValue::Double(bits) => item.u8(value::DOUBLE).bytes(&bits.to_le_bytes()),
            EncodedValue::String(index) => return self.string(item.u8(value::STRING), index),
            EncodedValue::Type(index) => item.u8(value::TYPE).type_id(self.ty(index)?),
            // The VM refuses any other.
            _ => item.u8(value::ARRAY),
        };
        Ok(())
    }
}

/// Debug information that only says where a register holds a local variable, if any does.
fn locals(item: &mut Item, code: CodeItem) -> Result<()> {
    let (mut program, mut last) = (Item::default(), 0);
    for event in code.debug_info()?.events() {
        let (address, DebugEvent::StartLocal { register, .. } | DebugEvent::RestartLocal(register)) =
            event?
        else {
            continue;
        };
        if address != last {
            program.u8(debug::ADVANCE_PC).uleb(address - std::mem::replace(&mut last, address));
        }
        program.u8(debug::RESTART_LOCAL).uleb(register.into());
    }
    if program.len() > 0 {
        // It has no first line, and no names of parameters.
        item.uleb(0).uleb(0).bytes(program.as_bytes()).u8(debug::END);
    }
    Ok(())
}
