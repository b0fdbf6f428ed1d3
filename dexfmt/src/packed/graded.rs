//! Version 2 of the container. Its *head* is read in place, and checked when the file is opened.
//! All the rest is in [blocks](super::blocks), each of which is checked when it is used.

use bytemuck::{Pod, Zeroable};

use super::blocks::{self, BlockIdx, Blocks};
use super::{CONTAINER_VERSION, Expander, Fetch, PREAMBLE_SIZE, Resources};
use crate::layout::header::{FILE_SIZE, LINK};
use crate::read::Cursor;
use crate::reserve::Directory;
use crate::{Dex, Error, Result};

/// An array's offset in the file, and its number of elements.
pub(crate) type Span = [u32; 2];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    /// The head's checksum is there.
    pub head_end: u32,
    pub class_count: u32,
    pub deferred_symbols: u32,
    pub class_table: Span,
    pub prepared: Span,
    pub type_ids: Span,
    pub type_places: Span,
    pub type_tags: Span,
    pub groups: Span,
    pub block_offsets: Span,
}

#[derive(Clone, Copy)]
pub struct Graded<'a> {
    /// The plain and the prepared classes.
    pub dex: Dex<'a>,
    /// What the VM's linker made of the prepared classes. Only it knows the layout.
    pub prepared: &'a [u8],
    pub directory: Directory<'a>,
    /// The most symbols of any one kind that the dex's deferred methods use.
    pub deferred_symbols: u32,
    pub(super) class_count: u32,
    blocks: Blocks<'a>,
}

impl<'a> Graded<'a> {
    pub(super) fn open(first: Dex<'a>, mut header: Cursor<'a>) -> Result<Self> {
        let (file, header) = (first.bytes(), header.read::<Header>()?);
        let stated = Cursor::new(file, header.head_end, "container").read::<u32>().ok();
        let head = file.get(..header.head_end as usize).ok_or(Error::Checksum)?;
        if stated.is_none() || stated != head_checksum(head) {
            return Err(Error::Checksum);
        }
        Ok(Self {
            dex: first.with_class_table(array(head, header.class_table)?),
            prepared: array(head, header.prepared)?,
            directory: Directory::new(
                array(head, header.type_ids)?,
                array(head, header.type_places)?,
                array(head, header.type_tags)?,
                array(head, header.groups)?,
            )?,
            deferred_symbols: header.deferred_symbols,
            class_count: header.class_count,
            blocks: Blocks { file, offsets: array(file, header.block_offsets)? },
        })
    }

    /// Checks their directory, which may be long.
    pub fn resources(&self) -> Result<Resources<'a>> {
        Resources::new(self.blocks.in_place(BlockIdx::RESOURCES)?)
    }

    pub fn expander(&self, fetch: Option<Fetch>) -> Expander<'a> {
        Expander::new(self.blocks, fetch)
    }
}

/// How much of a file's start is read in place, if it is graded: the head, the dictionaries and
/// the list of resources. Nothing is checked, so this is only good for advice to the kernel.
pub fn size_in_place(fetch: Fetch) -> Option<usize> {
    fn read<T: Pod>(fetch: Fetch, offset: usize) -> Option<T> {
        let mut value = T::zeroed();
        fetch(offset, bytemuck::bytes_of_mut(&mut value)).then_some(value)
    }
    let [_, link] = read::<Span>(fetch, LINK)?.map(|word| word as usize);
    let [_, _, CONTAINER_VERSION] = read::<[u32; 3]>(fetch, link)? else { return None };
    let header: Header = read(fetch, link.checked_add(PREAMBLE_SIZE)?)?;
    let next = size_of::<u32>() * BlockIdx::RESOURCES.plus(1).0 as usize;
    read::<u32>(fetch, next.checked_add(header.block_offsets[0] as usize)?).map(|at| at as usize)
}

/// It leaves out the dex file's own checksum and signature, which cover it in turn.
pub(crate) fn head_checksum(head: &[u8]) -> Option<u32> {
    head.get(FILE_SIZE..).map(blocks::checksum)
}

fn array<T: Pod>(bytes: &[u8], [offset, count]: Span) -> Result<&[T]> {
    Cursor::new(bytes, offset, "container").slice(count)
}
