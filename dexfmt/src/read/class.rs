//! Class definitions and their members.

use super::cursor::{Cursor, optional};
use super::{AnnotationDirectory, EncodedArray, TypeList};
use crate::{AccessFlags, FieldIdx, MethodIdx, Result, StringIdx, TypeIdx};

#[derive(Clone, Copy)]
pub struct ClassDef<'a> {
    pub ty: TypeIdx,
    pub access: AccessFlags,
    pub superclass: Option<TypeIdx>,
    pub source_file: Option<StringIdx>,
    file: &'a [u8],
    interfaces: u32,
    annotations: u32,
    data: u32,
    static_values: u32,
}

impl<'a> ClassDef<'a> {
    #[inline]
    pub(super) fn new(file: &'a [u8], words: &[u32; 8]) -> Self {
        let [ty, access, superclass, interfaces, source_file, annotations, data, static_values] =
            *words;
        Self {
            ty: TypeIdx(ty),
            access: AccessFlags::from_bits_retain(access),
            superclass: optional(superclass),
            source_file: optional(source_file),
            file,
            interfaces,
            annotations,
            data,
            static_values,
        }
    }

    pub fn interfaces(&self) -> Result<TypeList<'a>> {
        TypeList::read(self.file, self.interfaces)
    }

    pub fn annotations(&self) -> Result<AnnotationDirectory<'a>> {
        AnnotationDirectory::read(self.file, self.annotations)
    }

    /// The first static fields' initial values, in order. The rest start as zero.
    pub fn static_values(&self) -> Result<EncodedArray<'a>> {
        EncodedArray::read(self.file, self.static_values)
    }

    pub fn data(&self) -> Result<ClassData<'a>> {
        let mut cursor = Cursor::or_empty(self.file, self.data, "class data");
        let counts = [cursor.uleb()?, cursor.uleb()?, cursor.uleb()?, cursor.uleb()?];
        let instance_fields = cursor.after_lebs(2 * counts[0] as u64)?;
        let direct_methods = instance_fields.after_lebs(2 * counts[1] as u64)?;
        let virtual_methods = direct_methods.after_lebs(3 * counts[2] as u64)?;
        if counts[3] as usize > virtual_methods.rest().len() / 3 {
            return Err(cursor.malformed());
        }
        Ok(ClassData {
            static_field_count: counts[0],
            instance_field_count: counts[1],
            direct_method_count: counts[2],
            virtual_method_count: counts[3],
            lists: [cursor, instance_fields, direct_methods, virtual_methods],
        })
    }
}

/// A class's four lists of members, each in order of index. The counts are bounded by the file's
/// size, so it is safe to allocate by them.
#[derive(Clone, Copy)]
pub struct ClassData<'a> {
    pub static_field_count: u32,
    pub instance_field_count: u32,
    pub direct_method_count: u32,
    pub virtual_method_count: u32,
    lists: [Cursor<'a>; 4],
}

#[derive(Clone, Copy, Debug)]
pub struct EncodedField {
    pub index: FieldIdx,
    pub access: AccessFlags,
}

#[derive(Clone, Copy, Debug)]
pub struct EncodedMethod {
    pub index: MethodIdx,
    pub access: AccessFlags,
    /// For [`Dex::code`](super::Dex::code). Zero if the method is abstract or native.
    pub code_offset: u32,
}

impl<'a> ClassData<'a> {
    pub fn static_fields(&self) -> impl Iterator<Item = Result<EncodedField>> + Clone + use<'a> {
        fields(self.lists[0], self.static_field_count)
    }

    pub fn instance_fields(&self) -> impl Iterator<Item = Result<EncodedField>> + Clone + use<'a> {
        fields(self.lists[1], self.instance_field_count)
    }

    /// Static and private methods, and constructors.
    pub fn direct_methods(&self) -> impl Iterator<Item = Result<EncodedMethod>> + Clone + use<'a> {
        methods(self.lists[2], self.direct_method_count)
    }

    pub fn virtual_methods(&self) -> impl Iterator<Item = Result<EncodedMethod>> + Clone + use<'a> {
        methods(self.lists[3], self.virtual_method_count)
    }

    /// Static, then instance.
    pub fn fields(&self) -> impl Iterator<Item = Result<EncodedField>> + Clone + use<'a> {
        self.static_fields().chain(self.instance_fields())
    }

    /// The index of the field at a position among them all, in order of index.
    pub fn field_at(&self, position: u16) -> Option<FieldIdx> {
        let index = |field: Result<EncodedField>| field.ok().map(|field| field.index);
        let lists =
            (self.static_fields().map_while(index), self.instance_fields().map_while(index));
        merged(lists.0, lists.1).nth(position.into())
    }

    /// The index of the method at a position among them all, in order of index.
    pub fn method_at(&self, position: u16) -> Option<MethodIdx> {
        let index = |method: Result<EncodedMethod>| method.ok().map(|method| method.index);
        let lists =
            (self.direct_methods().map_while(index), self.virtual_methods().map_while(index));
        merged(lists.0, lists.1).nth(position.into())
    }

    /// Direct, then virtual.
    pub fn methods(&self) -> impl Iterator<Item = Result<EncodedMethod>> + Clone + use<'a> {
        self.direct_methods().chain(self.virtual_methods())
    }
}

fn merged<T: Ord>(
    left: impl Iterator<Item = T>,
    right: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    std::iter::from_fn(move || {
        let is_first = |one: &T| right.peek().is_none_or(|other| one < other);
        left.next_if(is_first).or_else(|| right.next())
    })
}

#[inline]
fn fields(list: Cursor<'_>, count: u32) -> impl Iterator<Item = Result<EncodedField>> + Clone {
    let mut index = 0u32;
    list.repeat(count, move |cursor| {
        index = index.saturating_add(cursor.uleb()?);
        Ok(EncodedField {
            index: FieldIdx(index),
            access: AccessFlags::from_bits_retain(cursor.uleb()?),
        })
    })
}

#[inline]
fn methods(list: Cursor<'_>, count: u32) -> impl Iterator<Item = Result<EncodedMethod>> + Clone {
    let mut index = 0u32;
    list.repeat(count, move |cursor| {
        index = index.saturating_add(cursor.uleb()?);
        let access = AccessFlags::from_bits_retain(cursor.uleb()?);
        Ok(EncodedMethod { index: MethodIdx(index), access, code_offset: cursor.uleb()? })
    })
}
