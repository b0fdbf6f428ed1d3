//! Bounds-checked steps through a file's bytes.

use crate::{Error, Result, layout::NO_INDEX};
use bytemuck::Pod;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// Names the item in errors.
    what: &'static str,
}

impl<'a> Cursor<'a> {
    /// An offset past the end fails at the first read.
    #[inline]
    pub fn new(bytes: &'a [u8], offset: u32, what: &'static str) -> Self {
        Self { rest: bytes.get(offset as usize..).unwrap_or_default(), what }
    }

    /// For an item that offset zero leaves out, and which then reads as having no entries.
    #[inline]
    pub fn or_empty(bytes: &'a [u8], offset: u32, what: &'static str) -> Self {
        let zeros = bytemuck::cast_slice(&[0u32; 4]);
        Self::new(if offset == 0 { zeros } else { bytes }, offset, what)
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn malformed(self) -> Error {
        Error::Malformed(self.what)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or(Error::Truncated(self.what))
    }

    /// `count` aligned values, in place.
    #[inline]
    pub fn slice<T: Pod>(&mut self, count: u32) -> Result<&'a [T]> {
        if count == 0 {
            return Ok(&[]);
        }
        let size = (count as usize).saturating_mul(size_of::<T>());
        let bytes = self.rest.split_off(..size).ok_or(Error::Truncated(self.what))?;
        bytemuck::try_cast_slice(bytes).map_err(|_| self.malformed())
    }

    #[inline]
    pub fn read<T: Pod>(&mut self) -> Result<T> {
        Ok(self.slice(1)?[0])
    }

    /// A 32-bit count, and that many values.
    #[inline]
    pub fn list<T: Pod>(mut self) -> Result<&'a [T]> {
        let count = self.read()?;
        self.slice(count)
    }

    /// The value, and how many bits it was given.
    #[inline]
    fn leb128(&mut self) -> Result<(u32, u32)> {
        let (mut value, mut bits) = (0, 0);
        while bits < 32 {
            let byte = self.byte()?;
            value |= (byte as u32 & 0x7f) << bits;
            bits += 7;
            if byte < 0x80 {
                return Ok((value, bits));
            }
        }
        Err(self.malformed())
    }

    #[inline]
    pub fn uleb(&mut self) -> Result<u32> {
        Ok(self.leb128()?.0)
    }

    pub fn sleb(&mut self) -> Result<i32> {
        let (value, bits) = self.leb128()?;
        let spare = 32u32.saturating_sub(bits);
        Ok((value << spare) as i32 >> spare)
    }

    /// An index stored plus one, so that zero means none.
    pub fn optional_index<I: From<u32>>(&mut self) -> Result<Option<I>> {
        Ok(optional(self.uleb()?.wrapping_sub(1)))
    }

    /// The cursor after `count` LEB128 numbers.
    pub fn after_lebs(mut self, mut count: u64) -> Result<Self> {
        while count != 0 {
            count -= (self.byte()? < 0x80) as u64;
        }
        Ok(self)
    }

    /// `count` items, ending early after an error.
    #[inline]
    pub fn repeat<T>(
        mut self,
        mut count: u32,
        mut read: impl FnMut(&mut Self) -> Result<T> + Clone,
    ) -> impl Iterator<Item = Result<T>> + Clone {
        std::iter::from_fn(move || {
            count = count.checked_sub(1)?;
            Some(read(&mut self).inspect_err(|_| count = 0))
        })
    }
}

pub(super) fn optional<I: From<u32>>(index: u32) -> Option<I> {
    (index != NO_INDEX).then(|| index.into())
}
