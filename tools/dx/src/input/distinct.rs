//! Keeps the first class of each name, as a class path does, and notes the later ones that differ.

use dexfmt::model::{Class, Type};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{ClassInput, Origin};
use crate::note::Note;

#[derive(Default)]
pub struct DistinctClasses {
    pub files: Vec<ClassInput>,
    pub from_dex: Vec<Class>,
    first_seen: FxHashMap<Type, Seen>,
    /// By the file that is used and the one that is not, since two versions of a library differ in
    /// many classes.
    conflicts: BTreeMap<[Arc<Path>; 2], Vec<Type>>,
}

enum Seen {
    File(usize),
    Dex(usize, Origin),
}

impl DistinctClasses {
    pub fn add_file(&mut self, class: ClassInput) {
        match self.first_seen.get(&class.ty) {
            None => {
                self.first_seen.insert(class.ty, Seen::File(self.files.len()));
                self.files.push(class);
            }
            Some(&Seen::File(index)) if self.files[index].bytes == class.bytes => {}
            Some(_) => self.add_conflict(class.ty, &class.origin),
        }
    }

    pub fn add_from_dex(&mut self, class: Class, origin: &Origin) {
        match self.first_seen.get(&class.ty) {
            None => {
                self.first_seen.insert(class.ty, Seen::Dex(self.from_dex.len(), origin.clone()));
                self.from_dex.push(class);
            }
            Some(&Seen::Dex(index, _)) if self.from_dex[index] == class => {}
            Some(_) => self.add_conflict(class.ty, origin),
        }
    }

    fn add_conflict(&mut self, ty: Type, ignored: &Origin) {
        let used = match &self.first_seen[&ty] {
            Seen::File(index) => &self.files[*index].origin,
            Seen::Dex(_, origin) => origin,
        };
        self.conflicts.entry([used.path.clone(), ignored.path.clone()]).or_default().push(ty);
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for ([used, ignored], types) in &self.conflicts {
            let (name, used, ignored) = (types[0].binary_name(), used.display(), ignored.display());
            let subject = match types.len() - 1 {
                0 => format!("{name} differs"),
                more => format!("{name} and {more} more differ"),
            };
            notes.push(Note::warning(format!(
                "{subject} between {used} and {ignored}; using {used}, so check that it is the one you want"
            )));
        }
        notes
    }
}
