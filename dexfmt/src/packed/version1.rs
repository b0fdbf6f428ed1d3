//! Version 1 of the container: whole dex files and resources, under one checksum.

use super::ResourceIdx;
use crate::read::Cursor;
use crate::{Dex, Error, Result};

/// The offset and size of two stretches of the file.
type Row = [[u32; 2]; 2];

#[derive(Clone, Copy)]
pub struct Version1<'a> {
    file: &'a [u8],
    /// Each dex file and its class table.
    dex_files: &'a [Row],
    /// Each name and contents.
    resources: &'a [Row],
}

impl<'a> Version1<'a> {
    /// Reads the whole file.
    pub(super) fn open(first: Dex<'a>, mut header: Cursor<'a>) -> Result<Self> {
        first.verify_checksum()?;
        let [dex_files @ 1..=u32::MAX, metadata, resources] = header.read::<[u32; 3]>()? else {
            return Err(header.malformed());
        };
        let dex_files = header.slice(dex_files)?;
        header.slice::<Row>(metadata)?;
        let container =
            Self { file: first.bytes(), dex_files, resources: header.slice(resources)? };
        container.verify_structure().map(|()| container)
    }

    fn verify_structure(&self) -> Result<()> {
        let inside = |&[offset, size]: &[u32; 2]| {
            offset.checked_add(size).is_some_and(|end| end as usize <= self.file.len())
        };
        let tables = [self.dex_files, self.resources];
        // Dex files do not overlap, so verifying them all is one pass over the file.
        let apart =
            self.dex_files[1..].is_sorted_by(|[a, _], [b, _]| a[0].saturating_add(a[1]) <= b[0]);
        if !apart || !tables.iter().all(|rows| rows.as_flattened().iter().all(inside)) {
            return Err(Error::Malformed("container"));
        }
        self.dex_files().try_for_each(|dex| dex?.verify_structure())
    }

    pub(super) fn dex_files(self) -> impl Iterator<Item = Result<Dex<'a>>> {
        self.dex_files.iter().map(move |&[dex, [table, size]]| {
            let table = Cursor::new(self.file, table, "class table").slice(size / 2)?;
            Ok(Dex::parse(self.span(dex))?.with_class_table(table))
        })
    }

    /// The resource of this name that `earlier` others precede on the class path.
    pub fn find_resource(&self, name: &[u8], earlier: u32) -> Option<ResourceIdx> {
        let first = self.resources.partition_point(|row| self.span(row[0]) < name);
        let index = first.checked_add(earlier as usize)?;
        (self.span(self.resources.get(index)?[0]) == name).then_some(ResourceIdx(index as u32))
    }

    pub fn resource(&self, index: ResourceIdx) -> Option<&'a [u8]> {
        self.resources.get(index.0 as usize).map(|row| self.span(row[1]))
    }

    pub(super) fn all_resources(self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        self.resources.iter().map(move |&[name, contents]| (self.span(name), self.span(contents)))
    }

    /// Empty if it is not inside the file.
    fn span(&self, [offset, size]: [u32; 2]) -> &'a [u8] {
        Cursor::new(self.file, offset, "container").slice(size).unwrap_or_default()
    }
}
