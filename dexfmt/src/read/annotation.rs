//! Finds the annotations of a class, its members and their parameters.

use super::{Cursor, EncodedAnnotation};
use crate::{FieldIdx, MethodIdx, Result, Visibility};

/// Rows of a member's index and an offset, in order of index.
type Table<'a> = &'a [[u32; 2]];

#[derive(Clone, Copy)]
pub struct AnnotationDirectory<'a> {
    file: &'a [u8],
    class: u32,
    fields: Table<'a>,
    methods: Table<'a>,
    parameters: Table<'a>,
}

impl<'a> AnnotationDirectory<'a> {
    pub(super) fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        let mut cursor = Cursor::or_empty(file, offset, "annotation directory");
        let [class, fields, methods, parameters] = cursor.read::<[u32; 4]>()?;
        Ok(Self {
            file,
            class,
            fields: cursor.slice(fields)?,
            methods: cursor.slice(methods)?,
            parameters: cursor.slice(parameters)?,
        })
    }

    pub fn of_class(&self) -> Result<AnnotationSet<'a>> {
        AnnotationSet::read(self.file, self.class)
    }

    pub fn of_field(&self, field: FieldIdx) -> Result<AnnotationSet<'a>> {
        AnnotationSet::read(self.file, offset_for(self.fields, field.0))
    }

    pub fn of_method(&self, method: MethodIdx) -> Result<AnnotationSet<'a>> {
        AnnotationSet::read(self.file, offset_for(self.methods, method.0))
    }

    /// One set for each parameter, or none at all.
    pub fn of_parameters(
        &self,
        method: MethodIdx,
    ) -> Result<impl ExactSizeIterator<Item = Result<AnnotationSet<'a>>> + use<'a>> {
        let file = self.file;
        let list =
            Cursor::or_empty(file, offset_for(self.parameters, method.0), "parameter annotations");
        Ok(list.list::<u32>()?.iter().map(move |&offset| AnnotationSet::read(file, offset)))
    }
}

fn offset_for(table: Table<'_>, index: u32) -> u32 {
    table.binary_search_by_key(&index, |row| row[0]).map_or(0, |at| table[at][1])
}

#[derive(Clone, Copy)]
pub struct AnnotationSet<'a> {
    file: &'a [u8],
    offsets: &'a [u32],
}

impl<'a> AnnotationSet<'a> {
    fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        Ok(Self { file, offsets: Cursor::or_empty(file, offset, "annotation set").list()? })
    }

    /// In order of type.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = Result<(Visibility, EncodedAnnotation<'a>)>> + use<'a> {
        let file = self.file;
        self.offsets.iter().map(move |&offset| {
            let mut cursor = Cursor::new(file, offset, "annotation");
            let &visibility =
                Visibility::ALL.get(cursor.byte()? as usize).ok_or(cursor.malformed())?;
            Ok((visibility, EncodedAnnotation::start(&mut cursor)?))
        })
    }
}
