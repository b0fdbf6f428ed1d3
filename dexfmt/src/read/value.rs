//! Encoded values: static fields' constants, annotations' elements and call sites' arguments.

use super::Cursor;
use crate::layout::value::*;
use crate::{Error, FieldIdx, MethodHandleIdx, MethodIdx, ProtoIdx, Result, StringIdx, TypeIdx};

/// How deeply arrays and annotations may nest, so that code which walks them may recurse.
const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy)]
pub enum EncodedValue<'a> {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    /// The bits.
    Float(u32),
    Double(u64),
    String(StringIdx),
    Type(TypeIdx),
    Field(FieldIdx),
    Enum(FieldIdx),
    Method(MethodIdx),
    MethodType(ProtoIdx),
    MethodHandle(MethodHandleIdx),
    Array(EncodedArray<'a>),
    Annotation(EncodedAnnotation<'a>),
}

#[derive(Clone, Copy)]
pub struct EncodedArray<'a> {
    count: u32,
    values: Cursor<'a>,
}

#[derive(Clone, Copy)]
pub struct EncodedAnnotation<'a> {
    pub ty: TypeIdx,
    count: u32,
    elements: Cursor<'a>,
}

impl<'a> EncodedArray<'a> {
    pub(super) fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        Self::start(&mut Cursor::or_empty(file, offset, "encoded array"))
    }

    fn start(cursor: &mut Cursor<'a>) -> Result<Self> {
        let count = cursor.uleb()?;
        if count as usize > cursor.rest().len() {
            return Err(cursor.malformed());
        }
        Ok(Self { count, values: *cursor })
    }

    /// Bounded by the file's size.
    pub fn len(&self) -> usize {
        self.count as usize
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Result<EncodedValue<'a>>> + Clone + use<'a> {
        self.values.repeat(self.count, |cursor| EncodedValue::read(cursor, 0))
    }
}

impl<'a> EncodedAnnotation<'a> {
    pub(super) fn start(cursor: &mut Cursor<'a>) -> Result<Self> {
        Ok(Self { ty: TypeIdx(cursor.uleb()?), count: cursor.uleb()?, elements: *cursor })
    }

    /// Names and values, in order of name.
    pub fn elements(
        &self,
    ) -> impl Iterator<Item = Result<(StringIdx, EncodedValue<'a>)>> + Clone + use<'a> {
        self.elements.repeat(self.count, |cursor| {
            Ok((StringIdx(cursor.uleb()?), EncodedValue::read(cursor, 0)?))
        })
    }
}

impl<'a> EncodedValue<'a> {
    /// Leaves the cursor after the value and all that it holds.
    fn read(cursor: &mut Cursor<'a>, depth: u32) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(Error::Malformed("value, nested over 64 deep"));
        }
        let first = cursor.byte()?;
        let argument = first as u32 >> 5;
        let spare = 56 - 8 * argument;
        // The bytes that are stored, at the top of a word.
        let mut high = |most: u32| -> Result<u64> {
            if argument >= most {
                return Err(cursor.malformed());
            }
            let bytes = cursor.slice::<u8>(argument + 1)?;
            Ok(bytes.iter().fold(0, |bits, &byte| bits >> 8 | (byte as u64) << 56))
        };
        Ok(match first & 0x1f {
            NULL => Self::Null,
            BOOLEAN => Self::Boolean(argument != 0),
            BYTE => Self::Byte((high(1)? >> spare) as i8),
            SHORT => Self::Short((high(2)? as i64 >> spare) as i16),
            CHAR => Self::Char((high(2)? >> spare) as u16),
            INT => Self::Int((high(4)? as i64 >> spare) as i32),
            LONG => Self::Long(high(8)? as i64 >> spare),
            FLOAT => Self::Float((high(4)? >> 32) as u32),
            DOUBLE => Self::Double(high(8)?),
            ARRAY => {
                let array = EncodedArray::start(cursor)?;
                for _ in 0..array.count {
                    Self::read(cursor, depth + 1)?;
                }
                Self::Array(array)
            }
            ANNOTATION => {
                let annotation = EncodedAnnotation::start(cursor)?;
                for _ in 0..annotation.count {
                    cursor.uleb()?;
                    Self::read(cursor, depth + 1)?;
                }
                Self::Annotation(annotation)
            }
            tag => {
                let index = (high(4)? >> spare) as u32;
                match tag {
                    STRING => Self::String(index.into()),
                    TYPE => Self::Type(index.into()),
                    FIELD => Self::Field(index.into()),
                    ENUM => Self::Enum(index.into()),
                    METHOD => Self::Method(index.into()),
                    METHOD_TYPE => Self::MethodType(index.into()),
                    METHOD_HANDLE => Self::MethodHandle(index.into()),
                    _ => return Err(cursor.malformed()),
                }
            }
        })
    }
}
