//! A type's name and, if it is a class, all that linking it needs.

use super::{TypeId, TypeIds};
use crate::read::Cursor;
use crate::{AccessFlags, Error, Mutf8, Result, descriptor};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub id: TypeId,
    pub descriptor: Mutf8<'a>,
    /// Present if the entry defines a class.
    pub access: Option<AccessFlags>,
    pub superclass: Option<TypeId>,
    pub interfaces: TypeIds<'a>,
    /// The most symbols of any one kind that its code uses.
    pub symbol_count: u32,
    pub field_count: u16,
    pub method_count: u16,
    pub(super) has_static_values: bool,
    /// Among its group's entries.
    pub(super) position: u32,
    /// The block and the item of its first slot, and the slots with which later blocks start.
    first_slot: (u32, u32),
    cut_count: u32,
    cuts: Cursor<'a>,
    members: Cursor<'a>,
}

#[derive(Clone, Copy)]
pub struct FieldEntry<'a> {
    /// All of it, which [`parse`](Self::parse) reads again.
    pub bytes: &'a [u8],
    pub access: AccessFlags,
    pub name: Mutf8<'a>,
    /// As in a shorty.
    pub letter: &'a u8,
    /// Its type, if that is a reference.
    pub reference: Option<TypeId>,
}

#[derive(Clone, Copy)]
pub struct MethodEntry<'a> {
    /// All of it, which [`parse`](Self::parse) reads again.
    pub bytes: &'a [u8],
    pub access: AccessFlags,
    /// If it has code, its registers beside the arguments'.
    pub locals: Option<u16>,
    pub name: Mutf8<'a>,
    /// It has at least the result's letter.
    pub shorty: &'a [u8],
    /// A type for each `L` of the shorty.
    pub references: TypeIds<'a>,
}

impl<'a> Entry<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, 0, "class");
        let (id, descriptor) = (cursor.type_id()?, Mutf8(cursor.text()?));
        let access = cursor.uleb()?.checked_sub(1).map(AccessFlags::from_bits_retain);
        let superclass = cursor.optional_type_id()?;
        let interface_count = cursor.short_uleb()?;
        let interfaces = cursor.type_ids(interface_count.into())?;
        let (position, symbol_count) = (cursor.uleb()?, cursor.uleb()?);
        let first_slot = (cursor.uleb()?, cursor.uleb()?);
        let has_static_values = cursor.byte()? != 0;
        let (cut_count, cuts) = (cursor.uleb()?, cursor);
        let mut members = cuts.after_lebs(cut_count.into())?;
        let (field_count, method_count) = (members.short_uleb()?, members.short_uleb()?);
        Ok(Self {
            id,
            descriptor,
            access,
            superclass,
            interfaces,
            symbol_count,
            field_count,
            method_count,
            has_static_values,
            position,
            first_slot,
            cut_count,
            cuts,
            members,
        })
    }

    #[inline]
    pub fn id_of(bytes: &[u8]) -> Option<TypeId> {
        Cursor::new(bytes, 0, "class").type_id().ok()
    }

    /// In dex's order.
    pub fn fields(&self) -> impl Iterator<Item = Result<FieldEntry<'a>>> + use<'a> {
        self.members.repeat(self.field_count.into(), FieldEntry::read)
    }

    /// In dex's order.
    pub fn methods(&self) -> Result<impl Iterator<Item = Result<MethodEntry<'a>>> + use<'a>> {
        let mut cursor = self.members;
        (0..self.field_count).try_for_each(|_| FieldEntry::read(&mut cursor).map(drop))?;
        Ok(cursor.repeat(self.method_count.into(), MethodEntry::read))
    }

    pub fn field(&self, position: u16) -> Result<FieldEntry<'a>> {
        self.fields().nth(position.into()).ok_or(Error::Index("field", position.into()))?
    }

    pub fn method(&self, position: u16) -> Result<MethodEntry<'a>> {
        self.methods()?.nth(position.into()).ok_or(Error::Index("method", position.into()))?
    }

    /// Which of the group's code blocks holds a slot, and as which item.
    pub(super) fn place_of(&self, slot: u32) -> Result<(u32, u32)> {
        let (mut block, item) = self.first_slot;
        let mut position = item.saturating_add(slot);
        for cut in self.cuts.repeat(self.cut_count, Cursor::uleb) {
            let Some(after) = slot.checked_sub(cut?) else { break };
            (block, position) = (block.saturating_add(1), after);
        }
        Ok((block, position))
    }
}

impl<'a> FieldEntry<'a> {
    /// `bytes` may go on past its end.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::read(&mut Cursor::new(bytes, 0, "field"))
    }

    fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        let start = cursor.rest();
        let name = Mutf8(cursor.text()?);
        let access = AccessFlags::from_bits_retain(cursor.uleb()?);
        let letter = &cursor.slice(1)?[0];
        let reference = (*letter == b'L').then(|| cursor.type_id()).transpose()?;
        let bytes = &start[..start.len() - cursor.rest().len()];
        Ok(Self { bytes, access, name, letter, reference })
    }
}

impl<'a> MethodEntry<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::read(&mut Cursor::new(bytes, 0, "method"))
    }

    /// Quicker than to parse it all.
    #[inline]
    pub fn name_of(bytes: &'a [u8]) -> Mutf8<'a> {
        Mutf8(Cursor::new(bytes, 0, "method").text().unwrap_or_default())
    }

    fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        let start = cursor.rest();
        let (name, shorty) = (Mutf8(cursor.text()?), cursor.text()?);
        if !(1..=1 + descriptor::MAX_PARAMETERS).contains(&shorty.len()) {
            return Err(cursor.malformed());
        }
        let references = cursor.type_ids(shorty.iter().filter(|&&it| it == b'L').count())?;
        let access = AccessFlags::from_bits_retain(cursor.uleb()?);
        let locals = cursor.uleb()?.checked_sub(1).map(|locals| locals as u16);
        let bytes = &start[..start.len() - cursor.rest().len()];
        Ok(Self { bytes, access, locals, name, shorty, references })
    }
}
