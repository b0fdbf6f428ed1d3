//! A prototype's parameters, or a class's interfaces.

use super::Cursor;
use crate::{Result, TypeIdx};

#[derive(Clone, Copy, Debug, Default)]
pub struct TypeList<'a>(&'a [u16]);

impl<'a> TypeList<'a> {
    #[inline]
    pub(super) fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        Cursor::or_empty(file, offset, "type list").list().map(Self)
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = TypeIdx> + Clone + 'a {
        self.0.iter().map(|&index| TypeIdx(index.into()))
    }
}
