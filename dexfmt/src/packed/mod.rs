//! The self-contained file: a dex file whose link section holds all else that a program needs.
//! `docs/format.md` gives the layout.

pub(crate) mod blocks;
mod expander;
pub(crate) mod graded;
pub(crate) mod resources;
mod version1;

pub use expander::{Expander, Fetch};
pub use graded::{Graded, size_in_place};
pub use resources::{CHUNK_SIZE, ResourceIdx, Resources};
pub use version1::Version1;

use crate::read::Cursor;
use crate::{Dex, Error, Result, layout::MAGIC_SIZE};

pub(crate) const MAGIC: [u8; 8] = *b"fulmar\0\0";
/// The version that is written.
pub(crate) const CONTAINER_VERSION: u32 = 2;
/// Every version starts with the magic, two versions, and a copy of the dex's magic.
pub(crate) const PREAMBLE_SIZE: usize = MAGIC.len() + 2 * size_of::<u32>() + MAGIC_SIZE;
/// Resources may share their blocks. One that is all zeros stays well below this.
const MAX_RESOURCE_BYTES_PER_BYTE: u64 = 4096;

#[derive(Clone, Copy)]
pub struct Packed<'a> {
    /// The version of the VM's natives that the class library needs.
    pub interface_version: u32,
    pub container: Container<'a>,
}

#[derive(Clone, Copy)]
#[cfg_attr(
    target_pointer_width = "64",
    expect(clippy::large_enum_variant, reason = "a process has one")
)]
pub enum Container<'a> {
    Version1(Version1<'a>),
    Graded(Graded<'a>),
}

impl<'a> Packed<'a> {
    /// Checks what is read in place, and refuses a file whose library needs more of the VM's
    /// natives than `newest_interface`. `bytes` must start at a multiple of eight in memory, and
    /// may go on past the file's end.
    pub fn open(bytes: &'a [u8], newest_interface: u32) -> Result<Self> {
        let first = Dex::parse(bytes)?;
        // Only the dex checksum can tell damage to these few words from another kind of file.
        let refuse = |error| first.verify_checksum().and(Err(error));
        let Some(link) = first.link_data().ok().and_then(|link| link.strip_prefix(&MAGIC)) else {
            return refuse(Error::NotPacked);
        };
        let mut cursor = Cursor::new(link, 0, "container");
        let [container_version, interface_version] = cursor.read::<[u32; 2]>()?;
        for (what, file, supported) in [
            ("container", container_version, CONTAINER_VERSION),
            ("library interface", interface_version, newest_interface),
        ] {
            if file > supported {
                return refuse(Error::Newer { what, file, supported });
            }
        }
        // Checksums start after the dex magic, so they cover a copy.
        if cursor.read::<[u8; MAGIC_SIZE]>()? != bytes[..MAGIC_SIZE] {
            return Err(Error::Checksum);
        }
        let container = match container_version {
            CONTAINER_VERSION => Container::Graded(Graded::open(first, cursor)?),
            _ => Container::Version1(Version1::open(first, cursor)?),
        };
        Ok(Self { interface_version, container })
    }

    /// At least one. No class is defined in two of them.
    pub fn dex_files(&self) -> Result<Vec<Dex<'a>>> {
        match self.container {
            Container::Version1(container) => container.dex_files().collect(),
            Container::Graded(container) => Ok(vec![container.dex]),
        }
    }

    /// Of every grade.
    pub fn class_count(&self) -> usize {
        match self.container {
            Container::Version1(container) => {
                container.dex_files().flatten().map(|dex| dex.class_count()).sum()
            }
            Container::Graded(container) => container.class_count as usize,
        }
    }

    /// Every resource's name and size, in order of name. None is expanded.
    pub fn resource_sizes(&self) -> Result<Vec<(&'a [u8], usize)>> {
        match self.container {
            Container::Version1(container) => {
                Ok(container.all_resources().map(|(name, bytes)| (name, bytes.len())).collect())
            }
            Container::Graded(container) => {
                let resources = container.resources()?;
                resources.all().map(|it| Ok((resources.name(it), resources.size(it)?))).collect()
            }
        }
    }

    /// Every resource's name and contents, in order of name.
    pub fn all_resources(&self) -> Result<Vec<(&'a [u8], Vec<u8>)>> {
        let total: u64 = self.resource_sizes()?.iter().map(|&(_, size)| size as u64).sum();
        if total > MAX_RESOURCE_BYTES_PER_BYTE * self.dex_files()?[0].bytes().len() as u64 {
            return Err(Error::Expands);
        }
        match self.container {
            Container::Version1(container) => {
                Ok(container.all_resources().map(|(name, bytes)| (name, bytes.to_vec())).collect())
            }
            Container::Graded(container) => {
                let (resources, mut blocks) = (container.resources()?, container.expander(None));
                let read = |index| {
                    Ok((resources.name(index), resources.whole(&mut blocks, index)?.into_owned()))
                };
                resources.all().map(read).collect()
            }
        }
    }
}
