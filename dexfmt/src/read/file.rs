//! The header and the pools.

use super::{ClassDef, CodeItem, Cursor, EncodedArray, TypeList};
use crate::layout::{self, Section, header};
use crate::{CallSiteIdx, ClassIdx, FieldIdx, MethodHandleIdx, MethodIdx, ProtoIdx};
use crate::{Error, HandleKind, Mutf8, Result, StringIdx, TypeIdx, descriptor};
use bytemuck::Pod;

/// One dex file.
#[derive(Clone, Copy)]
pub struct Dex<'a> {
    bytes: &'a [u8],
    version: u32,
    pub(super) strings: &'a [u32],
    pub(super) types: &'a [u32],
    pub(super) protos: &'a [[u32; 3]],
    pub(super) fields: &'a [[u32; 2]],
    pub(super) methods: &'a [[u32; 2]],
    pub(super) classes: &'a [[u32; 8]],
    /// From a packed file: for each type, the class that defines it.
    class_of_type: Option<&'a [u16]>,
}

#[derive(Clone, Copy, Debug)]
pub struct ProtoId<'a> {
    pub shorty: StringIdx,
    pub return_type: TypeIdx,
    pub parameters: TypeList<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldId {
    pub class: TypeIdx,
    pub name: StringIdx,
    pub ty: TypeIdx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodId {
    pub class: TypeIdx,
    pub name: StringIdx,
    pub proto: ProtoIdx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodHandleItem {
    Field(HandleKind, FieldIdx),
    Method(HandleKind, MethodIdx),
}

impl<'a> Dex<'a> {
    /// `bytes` must start at a multiple of four in memory, and may go on past the file's end.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let [b'd', b'e', b'x', b'\n', digits @ .., 0] =
            bytes.first_chunk::<{ layout::MAGIC_SIZE }>().ok_or(Error::NotDex)?
        else {
            return Err(Error::NotDex);
        };
        let version = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let version = version.ok_or(Error::NotDex)?;
        if !(35..=39).contains(&version) {
            return Err(Error::DexVersion(version));
        }
        let size = header_word(bytes, header::FILE_SIZE)? as usize;
        if header_word(bytes, header::ENDIAN_TAG)? != layout::ENDIAN_TAG
            || size < layout::HEADER_SIZE
        {
            return Err(Error::Malformed("header"));
        }
        let bytes = bytes.get(..size).ok_or(Error::Truncated("file"))?;
        Ok(Self {
            bytes,
            version,
            strings: section(bytes, header::STRINGS, "string pool")?,
            types: section(bytes, header::TYPES, "type pool")?,
            protos: section(bytes, header::PROTOS, "prototype pool")?,
            fields: section(bytes, header::FIELDS, "field pool")?,
            methods: section(bytes, header::METHODS, "method pool")?,
            classes: section(bytes, header::CLASSES, "class list")?,
            class_of_type: None,
        })
    }

    /// `table` has, for each type, the index of the class that defines it.
    pub fn with_class_table(self, table: &'a [u16]) -> Self {
        Self { class_of_type: Some(table), ..self }
    }

    /// Empty if it has been given none.
    pub fn class_table(&self) -> &'a [u16] {
        self.class_of_type.unwrap_or_default()
    }

    /// Reads the whole file.
    pub fn verify_checksum(&self) -> Result<()> {
        let stated = header_word(self.bytes, header::CHECKSUM)?;
        if stated == layout::checksum(self.bytes) { Ok(()) } else { Err(Error::Checksum) }
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// 35 to 39.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub(crate) fn link_data(&self) -> Result<&'a [u8]> {
        section(self.bytes, header::LINK, "link section")
    }

    pub fn string_count(&self) -> usize {
        self.strings.len()
    }

    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    pub fn proto_count(&self) -> usize {
        self.protos.len()
    }

    pub fn field_count(&self) -> usize {
        self.fields.len()
    }

    pub fn method_count(&self) -> usize {
        self.methods.len()
    }

    pub fn class_count(&self) -> usize {
        self.classes.len()
    }

    #[inline]
    pub fn string(&self, index: StringIdx) -> Result<Mutf8<'a>> {
        self.string_at(*entry(self.strings, index.0, "string")?)
    }

    fn string_at(&self, offset: u32) -> Result<Mutf8<'a>> {
        let mut data = Cursor::new(self.bytes, offset, "string");
        // A code unit takes at least a byte, so ASCII needs no scan for the terminator.
        let units = data.uleb()? as usize;
        let tail = data.rest().get(units..).unwrap_or_default();
        let extra = tail.iter().position(|&byte| byte == 0).ok_or(Error::Truncated("string"))?;
        Ok(Mutf8(&data.rest()[..units + extra]))
    }

    #[inline]
    pub fn descriptor_index(&self, index: TypeIdx) -> Result<StringIdx> {
        entry(self.types, index.0, "type").map(|&string| StringIdx(string))
    }

    #[inline]
    pub fn descriptor(&self, index: TypeIdx) -> Result<Mutf8<'a>> {
        self.string(self.descriptor_index(index)?)
    }

    /// The type's letter in a shorty. It reads no more of the descriptor, however long that is.
    pub(super) fn letter(&self, index: TypeIdx) -> Result<u8> {
        let &offset = entry(self.strings, self.descriptor_index(index)?.0, "string")?;
        let mut data = Cursor::new(self.bytes, offset, "string");
        let _length = data.uleb()?;
        Ok(descriptor::shorty(&[data.byte()?]))
    }

    #[inline]
    pub fn proto(&self, index: ProtoIdx) -> Result<ProtoId<'a>> {
        let &[shorty, return_type, parameters] = entry(self.protos, index.0, "prototype")?;
        let parameters = TypeList::read(self.bytes, parameters)?;
        Ok(ProtoId { shorty: StringIdx(shorty), return_type: TypeIdx(return_type), parameters })
    }

    /// The return type's letter, then each parameter's, with `L` for every reference.
    #[inline]
    pub fn shorty(&self, index: ProtoIdx) -> Result<&'a [u8]> {
        Ok(self.string(StringIdx(entry(self.protos, index.0, "prototype")?[0]))?.0)
    }

    #[inline]
    pub fn field(&self, index: FieldIdx) -> Result<FieldId> {
        let &[pair, name] = entry(self.fields, index.0, "field")?;
        Ok(FieldId {
            class: TypeIdx(pair & 0xffff),
            name: StringIdx(name),
            ty: TypeIdx(pair >> 16),
        })
    }

    #[inline]
    pub fn method(&self, index: MethodIdx) -> Result<MethodId> {
        let &[pair, name] = entry(self.methods, index.0, "method")?;
        Ok(MethodId {
            class: TypeIdx(pair & 0xffff),
            name: StringIdx(name),
            proto: ProtoIdx(pair >> 16),
        })
    }

    #[inline]
    pub fn class(&self, index: ClassIdx) -> Result<ClassDef<'a>> {
        entry(self.classes, index.0, "class").map(|words| ClassDef::new(self.bytes, words))
    }

    pub fn classes(&self) -> impl ExactSizeIterator<Item = ClassDef<'a>> + use<'a> {
        let file = self.bytes;
        self.classes.iter().map(move |words| ClassDef::new(file, words))
    }

    /// The code at an [`EncodedMethod::code_offset`](super::EncodedMethod::code_offset).
    #[inline]
    pub fn code(&self, offset: u32) -> Result<Option<CodeItem<'a>>> {
        (offset != 0).then(|| CodeItem::read(self.bytes, offset)).transpose()
    }

    /// The bootstrap method's handle, the name, the method type, then the further arguments.
    pub fn call_site(&self, index: CallSiteIdx) -> Result<EncodedArray<'a>> {
        let &offset = entry(self.mapped(Section::CallSiteIds)?, index.0, "call site")?;
        EncodedArray::read(self.bytes, offset)
    }

    pub fn method_handle(&self, index: MethodHandleIdx) -> Result<MethodHandleItem> {
        let handles = self.mapped::<[u16; 4]>(Section::MethodHandles)?;
        let &[kind, _, member, _] = entry(handles, index.0, "method handle")?;
        let &kind = HandleKind::ALL.get(kind as usize).ok_or(Error::Malformed("method handle"))?;
        Ok(if kind.is_field() {
            MethodHandleItem::Field(kind, FieldIdx(member.into()))
        } else {
            MethodHandleItem::Method(kind, MethodIdx(member.into()))
        })
    }

    /// By binary search. `text` is MUTF-8, which for ASCII is the same as `str`'s bytes.
    pub fn find_string(&self, text: impl AsRef<[u8]>) -> Option<StringIdx> {
        search(self.strings, text.as_ref(), |offset| self.string_at(offset)).map(StringIdx)
    }

    /// By binary search.
    pub fn find_type(&self, descriptor: impl AsRef<[u8]>) -> Option<TypeIdx> {
        search(self.types, descriptor.as_ref(), |index| self.string(StringIdx(index))).map(TypeIdx)
    }

    /// The class that defines `ty` in this file: one load in a packed file, otherwise a scan.
    #[inline]
    pub fn find_class(&self, ty: TypeIdx) -> Option<ClassIdx> {
        let index = match self.class_of_type {
            Some(table) => *table.get(ty.as_usize())? as usize,
            None => self.classes.iter().position(|class| class[0] == ty.0)?,
        };
        (self.classes.get(index)?[0] == ty.0).then_some(ClassIdx(index as u32))
    }
}

pub(super) fn header_word(file: &[u8], at: usize) -> Result<u32> {
    Cursor::new(file, at as u32, "header").read()
}

/// The array whose size and offset are `at` in the header.
fn section<'a, T: Pod>(file: &'a [u8], at: usize, what: &'static str) -> Result<&'a [T]> {
    Cursor::new(file, header_word(file, at + 4)?, what).slice(header_word(file, at)?)
}

#[inline]
fn entry<'a, T>(pool: &'a [T], index: u32, what: &'static str) -> Result<&'a T> {
    pool.get(index as usize).ok_or(Error::Index(what, index))
}

/// An entry that cannot be read matches nothing.
fn search<'a>(pool: &[u32], wanted: &[u8], text: impl Fn(u32) -> Result<Mutf8<'a>>) -> Option<u32> {
    let order = |&entry: &u32| text(entry).ok().cmp(&Some(Mutf8(wanted)));
    pool.binary_search_by(order).ok().map(|index| index as u32)
}
