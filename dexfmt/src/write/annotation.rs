//! Annotations, and the sets and directories that attach them.

use super::class::Members;
use super::file::Writer;
use super::sections::{Item, Place};
use crate::layout::Section;
use crate::model::{Annotation, Class, Field, Method};

impl Writer<'_> {
    pub fn annotation_directory(
        &mut self,
        class: &Class,
        fields: &Members<Field>,
        methods: &Members<Method>,
    ) -> Option<Place> {
        let own = self.optional_set(&class.annotations);
        let tables = [
            table(fields, |field| self.optional_set(&field.annotations)),
            table(methods, |method| self.optional_set(&method.annotations)),
            table(methods, |method| self.parameter_sets(&method.parameter_annotations)),
        ];
        if own.is_none() && tables.iter().all(Vec::is_empty) {
            return None;
        }
        let mut item = Item::default();
        item.link(own);
        for table in &tables {
            item.u32(table.len() as u32);
        }
        for &(index, place) in tables.iter().flatten() {
            item.u32(index).link(Some(place));
        }
        Some(self.sections.share(Section::AnnotationDirectories, &mut item))
    }

    fn parameter_sets(&mut self, parameters: &[Vec<Annotation>]) -> Option<Place> {
        if parameters.iter().all(Vec::is_empty) {
            return None;
        }
        let mut item = Item::default();
        item.u32(parameters.len() as u32);
        for annotations in parameters {
            item.link(Some(self.set(annotations)));
        }
        Some(self.sections.share(Section::AnnotationSetLists, &mut item))
    }

    fn optional_set(&mut self, annotations: &[Annotation]) -> Option<Place> {
        (!annotations.is_empty()).then(|| self.set(annotations))
    }

    /// Of two annotations of one type, which the format forbids, the first is kept.
    fn set(&mut self, annotations: &[Annotation]) -> Place {
        let mut annotations: Vec<_> = annotations.iter().collect();
        annotations.sort_by_key(|annotation| self.pools.types.index(annotation.body.ty));
        annotations.dedup_by_key(|annotation| annotation.body.ty);
        let (mut set, mut item) = (Item::default(), Item::default());
        set.u32(annotations.len() as u32);
        for annotation in annotations {
            self.pools.encode_annotation(&annotation.body, item.u8(annotation.visibility as u8));
            set.link(Some(self.sections.share(Section::Annotations, &mut item)));
        }
        self.sections.share(Section::AnnotationSets, &mut set)
    }
}

fn table<T>(members: &Members<T>, mut write: impl FnMut(&T) -> Option<Place>) -> Vec<(u32, Place)> {
    members.iter().filter_map(|&(index, member)| Some((index, write(member)?))).collect()
}
