//! The unit in which a graded file is compressed and checked.

use std::ops::Range;

use twox_hash::XxHash32;

use crate::read::Cursor;
use crate::{Error, Result};

/// Of a block's contents, so that a forged size cannot take all memory.
pub(crate) const MAX_SIZE: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockIdx(pub(crate) u32);

impl BlockIdx {
    /// The dictionaries come before it.
    pub(crate) const RESOURCES: Self = Self(Dictionary::ALL.len() as u32);

    pub(crate) fn plus(self, blocks: u32) -> Self {
        Self(self.0.saturating_add(blocks))
    }
}

/// What blocks of one kind have in common, which lets even small ones compress well.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dictionary {
    Entries,
    Code,
    Descriptions,
    Lines,
}

impl Dictionary {
    pub const ALL: [Self; 4] = [Self::Entries, Self::Code, Self::Descriptions, Self::Lines];

    pub fn block(self) -> BlockIdx {
        BlockIdx(self as u32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coding {
    /// Because it does not compress. It is copied all the same, so that it does not stay resident.
    Stored,
    Zstandard(Option<Dictionary>),
    /// Aligned, to be read where the file is mapped.
    InPlace,
}

impl Coding {
    /// In order of the byte that stands for each.
    pub const ALL: [Self; 7] = [
        Self::Stored,
        Self::Zstandard(None),
        Self::Zstandard(Some(Dictionary::Entries)),
        Self::Zstandard(Some(Dictionary::Code)),
        Self::Zstandard(Some(Dictionary::Descriptions)),
        Self::Zstandard(Some(Dictionary::Lines)),
        Self::InPlace,
    ];
}

pub(super) struct Block<'a> {
    pub coding: Coding,
    /// Once it is expanded.
    pub size: usize,
    pub payload: &'a [u8],
}

impl<'a> Block<'a> {
    pub fn check(bytes: &'a [u8]) -> Result<Self> {
        let (stated, rest) = bytes.split_first_chunk().ok_or(Error::Checksum)?;
        if u32::from_le_bytes(*stated) != checksum(rest) {
            return Err(Error::Checksum);
        }
        let mut cursor = Cursor::new(rest, 0, "block");
        let &coding = Coding::ALL.get(usize::from(cursor.byte()?)).ok_or(cursor.malformed())?;
        let (size, rest) = (cursor.uleb()? as usize, cursor.rest());
        let payload = match coding {
            // What comes before is padding.
            Coding::Stored | Coding::InPlace => {
                rest.len().checked_sub(size).map(|start| &rest[start..])
            }
            Coding::Zstandard(_) => (size <= MAX_SIZE).then_some(rest),
        };
        Ok(Self { coding, size, payload: payload.ok_or(cursor.malformed())? })
    }
}

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    XxHash32::oneshot(0, bytes)
}

#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    pub file: &'a [u8],
    /// Where each starts, and the last ends. They need no check: a wrong one fails its block's.
    pub offsets: &'a [u32],
}

impl<'a> Blocks<'a> {
    /// Where a block lies, inside the file.
    pub fn range(&self, index: BlockIdx) -> Result<Range<usize>> {
        let offsets = self.offsets.get(index.0 as usize..).and_then(|rest| rest.first_chunk());
        let [start, end] = offsets.ok_or(Error::Index("block", index.0))?.map(|at| at as usize);
        (start <= end && end <= self.file.len()).then_some(start..end).ok_or(Error::Checksum)
    }

    /// The contents of a block that is never compressed.
    pub fn in_place(&self, index: BlockIdx) -> Result<&'a [u8]> {
        let block = Block::check(&self.file[self.range(index)?])?;
        (block.coding == Coding::InPlace).then_some(block.payload).ok_or(Error::Malformed("block"))
    }
}
