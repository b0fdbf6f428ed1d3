//! The map, which lists the file's sections.

use super::file::header_word;
use super::{Cursor, Dex};
use crate::layout::{Section, header};
use crate::{Error, Result};
use bytemuck::Pod;

/// More rows than there are kinds of section.
const MAX_ROWS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectionSpan {
    pub section: Section,
    pub items: u32,
    pub offset: u32,
    /// The bytes up to the next section, or to the end of the data.
    pub size: u32,
}

impl<'a> Dex<'a> {
    /// In order of offset.
    pub fn sections(&self) -> Result<impl Iterator<Item = Result<SectionSpan>> + use<'a>> {
        const MALFORMED: Error = Error::Malformed("map");
        let file = self.bytes();
        let rows = Cursor::new(file, header_word(file, header::MAP)?, "map").list::<[u32; 3]>()?;
        let data_end = header_word(file, header::DATA + 4)?
            .checked_add(header_word(file, header::DATA)?)
            .filter(|&end| end as usize <= file.len() && rows.len() <= MAX_ROWS)
            .ok_or(MALFORMED)?;
        let ends = rows.iter().skip(1).map(|row| row[2]).chain([data_end]);
        Ok(rows.iter().zip(ends).map(|(&[code, items, offset], end)| {
            let section = Section::from_code(code as u16).ok_or(MALFORMED)?;
            let size = end.checked_sub(offset).ok_or(MALFORMED)?;
            Ok(SectionSpan { section, items, offset, size })
        }))
    }

    /// A pool that only the map locates.
    pub(super) fn mapped<T: Pod>(&self, section: Section) -> Result<&'a [T]> {
        for span in self.sections()? {
            let span = span?;
            if span.section == section {
                return Cursor::new(self.bytes(), span.offset, "map").slice(span.items);
            }
        }
        Ok(&[])
    }
}
