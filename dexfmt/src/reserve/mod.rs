//! The classes and the code of a graded file that are compressed until they are used.
//!
//! Dex shares strings and references through sorted pools, so that to read one class is to touch the
//! whole file. Here each [`Entry`] and each method's code stands alone. It spells its own names and
//! strings, and refers to another type by a [`TypeId`] and to a member by its position. Those do not
//! depend on the rest of the program, so most blocks stay the same when the program changes.
//!
//! Entries lie in *groups*, in order of name. A group is a run of blocks: its entries, their line
//! tables, their descriptions for reflection, and then their code. A block is a list of *items*.

mod code;
mod directory;
mod entry;
mod lines;
mod symbol;

pub use code::{Expanded, Finding, FindingKind, StoredCode, StoredValues};
pub use directory::{Directory, Place};
pub use entry::{Entry, FieldEntry, MethodEntry};
pub use lines::{LineStart, Lines};
pub use symbol::{MemberRef, Symbol, TypeId, TypeIds, name_hash};

#[cfg(feature = "write")]
pub(crate) use {directory::FIRST_GROUP, lines::usual_source_file, symbol::SHORT_IDS};

use crate::packed::Expander;
use crate::packed::blocks::BlockIdx;
use crate::read::Cursor;
use crate::{Error, Result};

/// Before the descriptor of a class in the dex, it names the entry for what the dex leaves out:
/// the code of deferred methods, and the description.
pub const REMAINDER: u8 = b'+';
/// Before a type's descriptor, it names the entry of the members that code expects it to have,
/// and that it lacks.
pub const ABSENT_MEMBERS: u8 = b'-';

/// A group's blocks, in order. There may be any number for code.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Entries,
    Lines,
    Descriptions,
    Code,
}

/// Finds items. What it returns is good until it is next asked.
pub struct Reader<'a> {
    directory: Directory<'a>,
    pub blocks: Expander<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(directory: Directory<'a>, blocks: Expander<'a>) -> Self {
        Self { directory, blocks }
    }

    /// The bytes that [`Entry::parse`] reads.
    pub fn entry(&mut self, id: TypeId) -> Result<&[u8]> {
        let block = self.block(id, Part::Entries)?;
        let mut entries = items(self.blocks.block(block)?)?;
        entries.find(|entry| Entry::id_of(entry) == Some(id)).ok_or(Error::Index("type", id.get()))
    }

    pub fn lines(&mut self, entry: &Entry) -> Result<Lines<'_>> {
        Lines::parse(self.item(self.block(entry.id, Part::Lines)?, entry.position)?)
    }

    /// Empty if it has none.
    pub fn description(&mut self, entry: &Entry) -> Result<&[u8]> {
        self.item(self.block(entry.id, Part::Descriptions)?, entry.position)
    }

    /// That of the method at this position, which must have some here.
    pub fn code(&mut self, entry: &Entry, method: u16) -> Result<StoredCode<'_>> {
        StoredCode::parse(self.slot(entry, 1 + u32::from(method))?, entry.id)
    }

    pub fn static_values(&mut self, entry: &Entry) -> Result<StoredValues<'_>> {
        Ok(StoredValues::new(if entry.has_static_values { self.slot(entry, 0)? } else { &[] }))
    }

    /// A class's static values are in slot 0, and its methods in the next ones.
    fn slot(&mut self, entry: &Entry, slot: u32) -> Result<&[u8]> {
        let (block, position) = entry.place_of(slot)?;
        self.item(self.block(entry.id, Part::Code)?.plus(block), position)
    }

    fn block(&self, id: TypeId, part: Part) -> Result<BlockIdx> {
        match self.directory.place(id) {
            Some(Place::Group(first)) => Ok(first.plus(part as u32)),
            _ => Err(Error::Index("type", id.get())),
        }
    }

    fn item(&mut self, block: BlockIdx, position: u32) -> Result<&[u8]> {
        let item = items(self.blocks.block(block)?)?.nth(position as usize);
        item.ok_or(Error::Index("item", position))
    }
}

/// A block has the number of its items, their sizes, and then their bytes.
fn items(block: &[u8]) -> Result<impl Iterator<Item = &[u8]>> {
    let mut sizes = Cursor::new(block, 0, "block");
    let count = sizes.uleb()?;
    let mut bytes = sizes.after_lebs(count.into())?.rest();
    Ok((0..count).map_while(move |_| bytes.split_off(..sizes.uleb().ok()? as usize)))
}
