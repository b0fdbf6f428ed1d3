//! Finds a type by its id or by its name: a hash table with linear probing, whose positions are the ids.

use super::{TypeId, name_hash};
use crate::packed::blocks::BlockIdx;
use crate::{Error, Result, TypeIdx};

/// A place below this is an index of the dex, plus one. From here on it is a group's number.
pub(crate) const FIRST_GROUP: u16 = 1 << 14;

#[derive(Clone, Copy)]
pub enum Place {
    /// The dex defines the class, or names a type that nothing defines.
    Dex(TypeIdx),
    /// It has an entry, in the group that starts with this block.
    Group(BlockIdx),
}

#[derive(Clone, Copy)]
pub struct Directory<'a> {
    /// For each type of the dex.
    ids: &'a [u32],
    /// For each id, and zero for one that is free. Their number is a power of two.
    places: &'a [u16],
    /// For each id, a byte of its name's hash, so that a search seldom reads another name's entry.
    tags: &'a [u8],
    groups: &'a [u32],
}

impl<'a> Directory<'a> {
    pub(crate) fn new(
        ids: &'a [u32],
        places: &'a [u16],
        tags: &'a [u8],
        groups: &'a [u32],
    ) -> Result<Self> {
        let is_whole = places.len().is_power_of_two()
            && places.len() <= TypeId::LIMIT as usize
            && tags.len() == places.len();
        is_whole.then_some(Self { ids, places, tags, groups }).ok_or(Error::Malformed("directory"))
    }

    #[inline]
    pub fn id(&self, ty: TypeIdx) -> Option<TypeId> {
        TypeId::new(*self.ids.get(ty.as_usize())?)
    }

    pub fn place(&self, id: TypeId) -> Option<Place> {
        let place = *self.places.get(id.get() as usize)?;
        Some(match place.checked_sub(FIRST_GROUP) {
            Some(group) => Place::Group(BlockIdx(*self.groups.get(usize::from(group))?)),
            None => Place::Dex(TypeIdx(place.checked_sub(1)?.into())),
        })
    }

    /// If the program has a type of this name, it is one of these.
    pub fn candidates(self, name: &[u8]) -> impl Iterator<Item = (TypeId, Place)> + use<'a> {
        let hash = name_hash(name);
        let taken =
            Self::probe(hash, self.places.len()).map_while(move |id| Some((id, self.place(id)?)));
        taken.filter(move |(id, _)| self.tags[id.get() as usize] == Self::tag(hash))
    }

    pub fn all(self) -> impl Iterator<Item = (TypeId, Place)> {
        let ids = (0..self.places.len() as u32).filter_map(TypeId::new);
        ids.filter_map(move |id| Some((id, self.place(id)?)))
    }

    /// A name has the first of these ids that was free, in a table of `size`.
    pub(crate) fn probe(hash: u32, size: usize) -> impl Iterator<Item = TypeId> {
        let size = size as u32;
        (0..size).filter_map(move |step| TypeId::new(hash.wrapping_add(step) & (size - 1)))
    }

    /// The bits that choose no id.
    pub(crate) fn tag(hash: u32) -> u8 {
        (hash >> 24) as u8
    }
}
