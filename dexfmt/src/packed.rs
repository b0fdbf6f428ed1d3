//! The self-contained file: a dex file whose link section holds all else that a program needs.
//! `docs/format.md` gives the layout.

use crate::read::Cursor;
use crate::{Dex, Error, Result, layout::MAGIC_SIZE};

pub(crate) const MAGIC: [u8; 8] = *b"fulmar\0\0";
pub(crate) const CONTAINER_VERSION: u32 = 1;
/// The metadata key of the entry point.
pub(crate) const MAIN_CLASS: &str = "main";
/// A class's description is the resource of this name and its descriptor.
pub(crate) const DESCRIPTIONS: &str = "fulmar/descriptions/";

/// The offset and size of two stretches of the file.
pub(crate) type Row = [[u32; 2]; 2];

#[derive(Clone, Copy)]
pub struct Packed<'a> {
    file: &'a [u8],
    interface_version: u32,
    /// Each dex file and its class table.
    dex_files: &'a [Row],
    metadata: &'a [Row],
    resources: &'a [Row],
}

impl<'a> Packed<'a> {
    /// Verifies the checksum and the structure, and refuses a file whose library needs more of the
    /// VM's natives than `newest_interface`. `bytes` must start at a multiple of eight in memory,
    /// and may go on past the file's end.
    pub fn open(bytes: &'a [u8], newest_interface: u32) -> Result<Self> {
        let first = Dex::parse(bytes)?;
        first.verify_checksum()?;
        let file = first.bytes();
        let link = first.link_data()?.strip_prefix(&MAGIC).ok_or(Error::NotPacked)?;
        let mut cursor = Cursor::new(link, 0, "container");
        let [container_version, interface_version] = cursor.read::<[u32; 2]>()?;
        for (what, file, supported) in [
            ("container", container_version, CONTAINER_VERSION),
            ("library interface", interface_version, newest_interface),
        ] {
            if file > supported {
                return Err(Error::Newer { what, file, supported });
            }
        }
        // The checksum starts after the dex magic, so it covers a copy.
        if cursor.read::<[u8; MAGIC_SIZE]>()? != file[..MAGIC_SIZE] {
            return Err(Error::Checksum);
        }
        let [dex_files @ 1..=u32::MAX, metadata, resources] = cursor.read::<[u32; 3]>()? else {
            return Err(cursor.malformed());
        };
        let packed = Self {
            file,
            interface_version,
            dex_files: cursor.slice(dex_files)?,
            metadata: cursor.slice(metadata)?,
            resources: cursor.slice(resources)?,
        };
        packed.verify_structure().map(|()| packed)
    }

    fn verify_structure(&self) -> Result<()> {
        let inside = |&[offset, size]: &[u32; 2]| {
            offset.checked_add(size).is_some_and(|end| end as usize <= self.file.len())
        };
        let tables = [self.dex_files, self.metadata, self.resources];
        // Dex files do not overlap, so verifying them all is one pass over the file.
        let apart =
            self.dex_files[1..].is_sorted_by(|[a, _], [b, _]| a[0].saturating_add(a[1]) <= b[0]);
        if !apart || !tables.iter().all(|rows| rows.as_flattened().iter().all(inside)) {
            return Err(Error::Malformed("container"));
        }
        self.dex_files().try_for_each(|dex| dex?.verify_structure())
    }

    pub fn interface_version(&self) -> u32 {
        self.interface_version
    }

    /// At least one. No class is defined in two of them.
    pub fn dex_files(&self) -> impl ExactSizeIterator<Item = Result<Dex<'a>>> + use<'a> {
        let file = self.file;
        self.dex_files.iter().map(move |&[dex, [table, table_size]]| {
            let mut dex = Dex::parse(span(file, dex))?;
            dex.class_of_type =
                Some(Cursor::new(file, table, "class table").slice(table_size / 2)?);
            Ok(dex)
        })
    }

    /// The descriptor of the class whose `main` starts the program, in MUTF-8.
    pub fn main_class(&self) -> Option<&'a [u8]> {
        self.metadata(MAIN_CLASS)
    }

    pub fn metadata(&self, key: &str) -> Option<&'a [u8]> {
        named(self.file, self.metadata, key.as_bytes()).next()
    }

    /// Every key and value, in order of key.
    pub fn all_metadata(&self) -> impl ExactSizeIterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        entries(self.file, self.metadata)
    }

    /// The contents of each resource of this name, in class-path order.
    pub fn resources(&self, name: &[u8]) -> impl ExactSizeIterator<Item = &'a [u8]> + use<'a> {
        named(self.file, self.resources, name)
    }

    /// The number of the resource of this name that follows `index` others.
    pub fn find_resource(&self, name: &[u8], index: usize) -> Option<usize> {
        let first = self.resources.partition_point(|row| span(self.file, row[0]) < name);
        let number = first.checked_add(index)?;
        (span(self.file, self.resources.get(number)?[0]) == name).then_some(number)
    }

    pub fn resource(&self, number: usize) -> Option<&'a [u8]> {
        self.resources.get(number).map(|row| span(self.file, row[1]))
    }

    /// What reflection knows of the class with this descriptor.
    pub fn description(&self, descriptor: &str) -> Option<&'a [u8]> {
        self.resources([DESCRIPTIONS, descriptor].concat().as_bytes()).next()
    }

    /// Every resource's name and contents, in order of name.
    pub fn all_resources(&self) -> impl ExactSizeIterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        entries(self.file, self.resources)
    }
}

/// Empty if it is not inside the file.
fn span(file: &[u8], [offset, size]: [u32; 2]) -> &[u8] {
    Cursor::new(file, offset, "container").slice(size).unwrap_or_default()
}

fn entries<'a>(
    file: &'a [u8],
    rows: &'a [Row],
) -> impl ExactSizeIterator<Item = (&'a [u8], &'a [u8])> {
    rows.iter().map(move |&[name, contents]| (span(file, name), span(file, contents)))
}

fn named<'a>(
    file: &'a [u8],
    rows: &'a [Row],
    name: &[u8],
) -> impl ExactSizeIterator<Item = &'a [u8]> + use<'a> {
    let rows = &rows[rows.partition_point(|row| span(file, row[0]) < name)..];
    let rows = &rows[..rows.partition_point(|row| span(file, row[0]) == name)];
    rows.iter().map(move |row| span(file, row[1]))
}
