//! A graded file's resources. Each is a run of blocks, so that any part can be read alone.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use super::Expander;
use super::blocks::BlockIdx;
use crate::read::Cursor;
use crate::{Error, Result};

/// What each of a resource's blocks holds, but for the last.
pub const CHUNK_SIZE: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceIdx(pub u32);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    /// Among the names, which follow the rows.
    pub name_offset: u32,
    pub name_size: u32,
    pub first_block: u32,
    pub size: u32,
}

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// By name, and then in class-path order.
    rows: &'a [Row],
    names: &'a [u8],
}

impl<'a> Resources<'a> {
    pub(super) fn new(directory: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor::new(directory, 0, "list of resources");
        let count = cursor.read()?;
        Ok(Self { rows: cursor.slice(count)?, names: cursor.rest() })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = ResourceIdx> + use<> {
        (0..self.rows.len() as u32).map(ResourceIdx)
    }

    /// The resource of this name that `earlier` others precede on the class path.
    pub fn find(&self, name: &[u8], earlier: u32) -> Option<ResourceIdx> {
        let first = self.rows.partition_point(|row| self.name_in(row) < name);
        let index = first.checked_add(earlier as usize)?;
        (self.name_in(self.rows.get(index)?) == name).then_some(ResourceIdx(index as u32))
    }

    pub fn name(&self, index: ResourceIdx) -> &'a [u8] {
        self.row(index).map_or(&[], |row| self.name_in(row))
    }

    pub fn size(&self, index: ResourceIdx) -> Result<usize> {
        Ok(self.row(index)?.size as usize)
    }

    /// Fills `into` with the bytes from `position` on.
    pub fn read(
        &self,
        blocks: &mut Expander,
        index: ResourceIdx,
        mut position: usize,
        mut into: &mut [u8],
    ) -> Result<()> {
        let row = self.row(index)?;
        if position.saturating_add(into.len()) > row.size as usize {
            return Err(Error::Truncated("resource"));
        }
        while !into.is_empty() {
            let block = BlockIdx(row.first_block).plus((position / CHUNK_SIZE) as u32);
            let start = position % CHUNK_SIZE;
            let count = into.len().min(CHUNK_SIZE - start);
            let bytes = blocks.block(block)?.get(start..start + count);
            let part = into.split_off_mut(..count).expect("it is no longer");
            part.copy_from_slice(bytes.ok_or(Error::Truncated("resource"))?);
            position += count;
        }
        Ok(())
    }

    /// It is borrowed if it is one block that is read in place.
    pub fn whole(&self, blocks: &mut Expander<'a>, index: ResourceIdx) -> Result<Cow<'a, [u8]>> {
        let (row, mut contents) = (self.row(index)?, Cow::default());
        for chunk in 0..(row.size as usize).div_ceil(CHUNK_SIZE) {
            match blocks.expand(BlockIdx(row.first_block).plus(chunk as u32))? {
                first if chunk == 0 => contents = first,
                next => contents.to_mut().extend_from_slice(&next),
            }
            if contents.len() != (row.size as usize).min((chunk + 1) * CHUNK_SIZE) {
                return Err(Error::Malformed("resource"));
            }
        }
        Ok(contents)
    }

    fn row(&self, index: ResourceIdx) -> Result<&'a Row> {
        self.rows.get(index.0 as usize).ok_or(Error::Index("resource", index.0))
    }

    fn name_in(&self, row: &Row) -> &'a [u8] {
        Cursor::new(self.names, row.name_offset, "name").slice(row.name_size).unwrap_or_default()
    }
}
