//! How the reserve refers to types, members and strings.

use std::num::NonZeroU32;

use crate::packed::blocks::checksum;
use crate::read::Cursor;
use crate::{Mutf8, Result};

/// The ids that are stored in two bytes. Others take three.
pub(crate) const SHORT_IDS: u32 = 1 << 15;

/// The same on every machine.
pub fn name_hash(name: &[u8]) -> u32 {
    checksum(name)
}

/// A type's place in the [`Directory`](super::Directory). One program has one for each descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(NonZeroU32);

impl TypeId {
    pub const LIMIT: u32 = SHORT_IDS << 8;

    pub fn new(id: u32) -> Option<Self> {
        NonZeroU32::new(id).filter(|_| id < Self::LIMIT).map(Self)
    }

    pub fn get(self) -> u32 {
        self.0.get()
    }
}

/// A field or a method, as code names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef([u32; 2]);

impl MemberRef {
    pub fn new(named: TypeId, declarer: TypeId, position: u16) -> Self {
        let [low, high] = position.to_le_bytes().map(u32::from);
        Self([named.get() << 8 | low, declarer.get() << 8 | high])
    }

    /// The class in which resolution starts.
    pub fn named(self) -> TypeId {
        TypeId::new(self.0[0] >> 8).expect("it was one")
    }

    /// Has a member of the same name and type: the named class, else a supertype, else the entry of
    /// its [absent members](super::ABSENT_MEMBERS).
    pub fn declarer(self) -> TypeId {
        TypeId::new(self.0[1] >> 8).expect("it was one")
    }

    /// Among the declarer's fields or methods, in dex's order.
    pub fn position(self) -> u16 {
        u16::from_le_bytes(self.0.map(|word| word as u8))
    }
}

/// What stored code has in the place of an index.
#[derive(Clone, Copy, Debug)]
pub enum Symbol<'a> {
    String(Mutf8<'a>),
    Type(TypeId),
    Field(MemberRef),
    Method(MemberRef),
}

/// A list of ids, known to be well formed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TypeIds<'a>(&'a [u8]);

impl Iterator for TypeIds<'_> {
    type Item = TypeId;

    fn next(&mut self) -> Option<TypeId> {
        let mut cursor = Cursor::new(self.0, 0, "type");
        let id = cursor.type_id().ok()?;
        self.0 = cursor.rest();
        Some(id)
    }
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn optional_type_id(&mut self) -> Result<Option<TypeId>> {
        let low = u32::from(u16::from_le_bytes(self.read()?));
        let high = if low < SHORT_IDS { 0 } else { u32::from(self.byte()?) };
        Ok(TypeId::new(high * SHORT_IDS + low % SHORT_IDS))
    }

    pub(super) fn type_id(&mut self) -> Result<TypeId> {
        self.optional_type_id()?.ok_or(self.malformed())
    }

    pub(super) fn type_ids(&mut self, count: usize) -> Result<TypeIds<'a>> {
        let start = self.rest();
        (0..count).try_for_each(|_| self.type_id().map(drop))?;
        Ok(TypeIds(&start[..start.len() - self.rest().len()]))
    }

    /// A size, and that many bytes.
    #[inline]
    pub(super) fn text(&mut self) -> Result<&'a [u8]> {
        let size = self.uleb()?;
        self.slice(size)
    }

    pub(super) fn short_uleb(&mut self) -> Result<u16> {
        self.uleb()?.try_into().map_err(|_| self.malformed())
    }
}
