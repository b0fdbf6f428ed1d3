//! A method's code and a class's static values, as they are stored: dex's, with symbols in the place
//! of indices. Whoever expands them chooses the indices.

use std::fmt;

use super::{MemberRef, Symbol, TypeId};
use crate::layout::value;
use crate::read::Cursor;
use crate::{CodeItem, EncodedValue, Error, IndexKind, Mutf8, Opcode, Result};

/// Gives a symbol its index.
type Indexer<'f> = &'f mut dyn FnMut(Symbol<'_>) -> Result<u16>;

/// What the verifier holds against a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    /// In code units.
    pub offset: u32,
    pub reason: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at offset {:#06x}: {}", self.offset, self.reason)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The method must not run at all.
    Unverifiable,
    /// For these, only the instruction must throw.
    IllegalAccess,
    IncompatibleClassChange,
}

impl FindingKind {
    /// In order of value.
    const ALL: [Self; 3] = [Self::Unverifiable, Self::IllegalAccess, Self::IncompatibleClassChange];
}

pub struct StoredCode<'a> {
    pub findings: Vec<Finding>,
    /// What the id 0 stands for, so that like code of different classes has the same bytes.
    own: TypeId,
    body: Cursor<'a>,
}

impl<'a> StoredCode<'a> {
    pub(super) fn parse(item: &'a [u8], own: TypeId) -> Result<Self> {
        let mut body = Cursor::new(item, 0, "code");
        let finding = |cursor: &mut Cursor| {
            let kind = FindingKind::ALL.get(usize::from(cursor.byte()?));
            let (&kind, offset) = (kind.ok_or(cursor.malformed())?, cursor.uleb()?);
            Ok(Finding { kind, offset, reason: String::from_utf8_lossy(cursor.text()?).into() })
        };
        let findings =
            (0..body.short_uleb()?).map(|_| finding(&mut body)).collect::<Result<_>>()?;
        Ok(Self { findings, own, body })
    }

    pub fn expand(&self, registers: u16, ins: u16, index_of: Indexer) -> Result<Expanded> {
        let (mut stored, mut bytes) = (self.body, vec![0; Expanded::INSTRUCTIONS]);
        let instruction_bytes = 2 * stored.uleb()? as u64;
        while ((bytes.len() - Expanded::INSTRUCTIONS) as u64) < instruction_bytes {
            self.expand_instruction(&mut stored, &mut bytes, index_of)?;
        }
        let payloads = stored.text()?;
        bytes.extend_from_slice(payloads);
        let units = (bytes.len() - Expanded::INSTRUCTIONS) as u32 / 2;
        let try_count = expand_tries(&mut stored, &mut bytes, index_of)?;
        let debug_info = if stored.rest().is_empty() { 0 } else { bytes.len() as u32 };
        bytes.extend_from_slice(stored.rest());

        let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
        let header =
            [bytes.len() as u32, pair(registers, ins), pair(0, try_count), debug_info, units];
        bytes[..Expanded::INSTRUCTIONS].copy_from_slice(bytemuck::cast_slice(&header));
        Ok(Expanded(bytes))
    }

    fn expand_instruction(
        &self,
        stored: &mut Cursor,
        bytes: &mut Vec<u8>,
        index_of: Indexer,
    ) -> Result<()> {
        let first: [u8; 2] = stored.read()?;
        let opcode = Opcode::from_byte(first[0]).ok_or(Error::UnknownOpcode(first[0]))?;
        bytes.extend(first);
        let symbol = match opcode.index_kind() {
            Some(IndexKind::String) => Some(Symbol::String(Mutf8(stored.text()?))),
            Some(IndexKind::Type) => Some(Symbol::Type(self.ty(stored)?)),
            Some(IndexKind::Field) => Some(Symbol::Field(self.member(stored)?)),
            Some(IndexKind::Method) => Some(Symbol::Method(self.member(stored)?)),
            _ => None,
        };
        if let Some(symbol) = symbol {
            bytes.extend(index_of(symbol)?.to_le_bytes());
        }
        let rest = opcode.units() as u32 - 1 - u32::from(symbol.is_some());
        bytes.extend_from_slice(stored.slice(2 * rest)?);
        Ok(())
    }

    fn ty(&self, stored: &mut Cursor) -> Result<TypeId> {
        Ok(stored.optional_type_id()?.unwrap_or(self.own))
    }

    fn member(&self, stored: &mut Cursor) -> Result<MemberRef> {
        let (named, number) = (self.ty(stored)?, stored.uleb()?);
        let declarer = if number & 1 == 0 { named } else { stored.type_id()? };
        Ok(MemberRef::new(named, declarer, (number >> 1) as u16))
    }
}

/// Appends the try blocks and their handlers as a code item has them, and returns how many there are.
fn expand_tries(stored: &mut Cursor, bytes: &mut Vec<u8>, index_of: Indexer) -> Result<u16> {
    let try_count = stored.short_uleb()?;
    if try_count == 0 {
        return Ok(0);
    }
    let (list_count, mut lists, mut list_offsets) = (stored.uleb()?, Vec::new(), Vec::new());
    push_leb(&mut lists, list_count.into());
    for _ in 0..list_count {
        list_offsets.push(u16::try_from(lists.len()).map_err(|_| stored.malformed())?);
        // As in dex, a count that is not positive is followed by a handler for everything.
        let count = stored.sleb()?;
        push_leb(&mut lists, count.into());
        for _ in 0..count.unsigned_abs() {
            push_leb(&mut lists, index_of(Symbol::Type(stored.type_id()?))?.into());
            push_leb(&mut lists, stored.uleb()?.into());
        }
        if count <= 0 {
            push_leb(&mut lists, stored.uleb()?.into());
        }
    }
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let mut end = 0u32;
    for _ in 0..try_count {
        let (start, length) = (end.saturating_add(stored.uleb()?), stored.short_uleb()?);
        let list = list_offsets.get(stored.uleb()? as usize).ok_or(stored.malformed())?;
        bytes.extend(start.to_le_bytes());
        bytes.extend([length, *list].map(u16::to_le_bytes).as_flattened());
        end = start.saturating_add(length.into());
    }
    bytes.append(&mut lists);
    Ok(try_count)
}

/// The signed form, which an unsigned reader also takes if the value is not negative.
fn push_leb(bytes: &mut Vec<u8>, mut value: i64) {
    while !(-0x40..0x40).contains(&value) {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8 & 0x7f);
}

/// A code item outside any dex file: a word with the size of it all, the item, and debug information
/// that tells only of locals.
pub struct Expanded(pub Vec<u8>);

impl Expanded {
    /// Where the instructions start.
    pub const INSTRUCTIONS: usize = 20;

    /// `bytes` start at a multiple of four in memory.
    #[inline]
    pub fn code_item(bytes: &[u8]) -> Result<CodeItem<'_>> {
        CodeItem::read(bytes, size_of::<u32>() as u32)
    }

    /// Quicker than to read the item.
    #[inline]
    pub fn has_tries(bytes: &[u8]) -> bool {
        bytes.get(10..12).is_some_and(|count| count != [0, 0])
    }

    /// Replaces the index of the instruction at `offset`.
    pub fn set_index(&mut self, offset: u32, index: u16) {
        let units = self.0[Self::INSTRUCTIONS..].as_chunks_mut().0;
        if let Some(unit) = units.get_mut((offset as usize).saturating_add(1)) {
            *unit = index.to_le_bytes();
        }
    }
}

/// The first static fields' initial values, in order. The rest start as zero.
pub struct StoredValues<'a>(Cursor<'a>);

impl<'a> StoredValues<'a> {
    pub(super) fn new(item: &'a [u8]) -> Self {
        Self(Cursor::new(item, 0, "static values"))
    }

    pub fn expand(mut self, index_of: Indexer) -> Result<Vec<EncodedValue<'static>>> {
        let mut values = Vec::new();
        while let Ok(tag) = self.0.byte() {
            if values.len() > u16::MAX.into() {
                return Err(self.0.malformed());
            }
            let stored = &mut self.0;
            let mut index = |symbol| index_of(symbol).map(u32::from);
            values.push(match tag {
                value::NULL => EncodedValue::Null,
                value::BOOLEAN => EncodedValue::Boolean(stored.uleb()? != 0),
                value::BYTE => EncodedValue::Byte(stored.sleb()? as i8),
                value::SHORT => EncodedValue::Short(stored.sleb()? as i16),
                value::CHAR => EncodedValue::Char(stored.short_uleb()?),
                value::INT => EncodedValue::Int(stored.sleb()?),
                value::LONG => EncodedValue::Long(i64::from_le_bytes(stored.read()?)),
                value::FLOAT => EncodedValue::Float(u32::from_le_bytes(stored.read()?)),
                value::DOUBLE => EncodedValue::Double(u64::from_le_bytes(stored.read()?)),
                value::STRING => {
                    EncodedValue::String(index(Symbol::String(Mutf8(stored.text()?)))?.into())
                }
                value::TYPE => EncodedValue::Type(index(Symbol::Type(stored.type_id()?))?.into()),
                _ => return Err(Error::Malformed("static field's value")),
            });
        }
        Ok(values)
    }
}
