//! The tables that switches and `fill-array-data` keep among the instructions.

use crate::{Error, Result};

/// A 32-bit value as two code units, the low half first.
type Word = [u16; 2];

#[inline(always)]
fn signed([low, high]: Word) -> i32 {
    low as i32 | (high as i32) << 16
}

#[derive(Clone, Copy, Debug)]
pub enum Payload<'a> {
    Switch(Switch<'a>),
    ArrayData(ArrayData<'a>),
}

impl<'a> Payload<'a> {
    pub(crate) const PACKED_SWITCH: u16 = 0x0100;
    pub(crate) const SPARSE_SWITCH: u16 = 0x0200;
    pub(crate) const ARRAY_DATA: u16 = 0x0300;

    #[inline]
    pub const fn starts_with(unit: u16) -> bool {
        matches!(unit, Self::PACKED_SWITCH | Self::SPARSE_SWITCH | Self::ARRAY_DATA)
    }

    pub fn decode(code: &'a [u16], pc: usize) -> Result<Self> {
        match code.get(pc) {
            Some(&Self::ARRAY_DATA) => ArrayData::decode(code, pc).map(Self::ArrayData),
            _ => Switch::decode(code, pc).map(Self::Switch),
        }
    }

    pub fn units(&self) -> usize {
        match self {
            Self::Switch(Switch { keys, offsets, .. }) => 2 + 2 * (keys.len() + offsets.len()),
            Self::ArrayData(data) => 4 + data.bytes.len().div_ceil(2),
        }
    }
}

/// The cases of either kind of switch. Offsets count from the switch instruction.
#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    packed: bool,
    /// Only the first key, if packed.
    keys: &'a [Word],
    offsets: &'a [Word],
}

impl<'a> Switch<'a> {
    #[inline]
    pub fn decode(code: &'a [u16], pc: usize) -> Result<Self> {
        let (packed, count, rest) = match code.get(pc..) {
            Some([Payload::PACKED_SWITCH, count, rest @ ..]) => (true, *count as usize, rest),
            Some([Payload::SPARSE_SWITCH, count, rest @ ..]) => (false, *count as usize, rest),
            _ => return Err(Error::Malformed("switch table")),
        };
        let key_count = if packed { 1 } else { count };
        let words = rest.as_chunks().0.get(..key_count + count);
        let (keys, offsets) = words.ok_or(Error::Truncated("switch table"))?.split_at(key_count);
        Ok(Self { packed, keys, offsets })
    }

    pub fn is_packed(&self) -> bool {
        self.packed
    }

    /// The offset for `key`, or `None` to fall through.
    #[inline]
    pub fn lookup(&self, key: i32) -> Option<i32> {
        let position = if self.packed {
            key.wrapping_sub(signed(self.keys[0])) as u32 as usize
        } else {
            self.keys.binary_search_by_key(&key, |&word| signed(word)).ok()?
        };
        self.offsets.get(position).copied().map(signed)
    }

    /// Each key with its offset.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (i32, i32)> + Clone + use<'a> {
        let switch = *self;
        (0..self.offsets.len()).map(move |position| switch.case(position))
    }

    /// The key and the offset at `position`, which must be below the number of cases.
    #[inline]
    pub fn case(&self, position: usize) -> (i32, i32) {
        let key = match self.packed {
            true => signed(self.keys[0]).wrapping_add(position as i32),
            false => signed(self.keys[position]),
        };
        (key, signed(self.offsets[position]))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ArrayData<'a> {
    /// Bytes in an element: 1, 2, 4 or 8.
    pub width: usize,
    /// The elements, little-endian.
    pub bytes: &'a [u8],
}

impl<'a> ArrayData<'a> {
    pub fn decode(code: &'a [u16], pc: usize) -> Result<Self> {
        let Some(&[Payload::ARRAY_DATA, width @ (1 | 2 | 4 | 8), low, high, ref rest @ ..]) =
            code.get(pc..)
        else {
            return Err(Error::Malformed("array data"));
        };
        let width = width as usize;
        let size = (signed([low, high]) as u32 as usize).saturating_mul(width);
        let bytes = bytemuck::cast_slice(rest).get(..size).ok_or(Error::Truncated("array data"))?;
        Ok(Self { width, bytes })
    }

    pub fn element_count(&self) -> usize {
        self.bytes.len() / self.width
    }
}
