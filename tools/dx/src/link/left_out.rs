//! What [`--without`](super::without) has left out.
//!
//! The kernel's `fulmar.LeftOut` makes the errors, from the table that [`LeftOut::resources`] writes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dexfmt::model::{MethodRef, Type};
use dexfmt::write::Resource;
use rustc_hash::FxHashMap;

use super::metadata::string_hash_code;
use super::reasons::Node;
use crate::input::{Member, PathEntry};

/// Each with the text of the first pattern that matched it.
#[derive(Default)]
pub struct LeftOut {
    pub classes: FxHashMap<Type, Arc<str>>,
    /// Those of `classes` among them.
    pub methods: FxHashMap<MethodRef, Arc<str>>,
    /// Resources and class files, by their paths.
    pub files: FxHashMap<String, Arc<str>>,
}

impl LeftOut {
    /// What to name as left out: a method, or its class if all of that is.
    pub fn node(&self, method: MethodRef) -> Node {
        match self.classes.contains_key(&method.class) {
            true => Node::Class(method.class),
            false => Node::Method(method),
        }
    }

    /// Takes the files that are left out from the program's `resources`, which `entries` index.
    pub fn remove_resources(&self, entries: &mut [PathEntry], resources: &mut Vec<Resource>) {
        let mut all: Vec<_> = resources.drain(..).map(Some).collect();
        for (path, member) in entries.iter_mut().flat_map(|entry| &mut entry.members) {
            let Member::Resource(index) = member else { continue };
            let resource = all[*index].take().expect("a resource is in one entry");
            if self.files.contains_key(path) {
                *member = Member::LeftOut { size: resource.contents.len() };
            } else {
                *index = resources.len();
                resources.push(resource);
            }
        }
    }

    /// For each pattern, its text and the sorted hash codes of the names of what it left out.
    pub fn resources(&self) -> Vec<Resource> {
        let classes = self.classes.iter().map(|(ty, text)| (ty.binary_name(), text));
        let methods = (self.methods.iter().filter(|(id, _)| !self.classes.contains_key(&id.class)))
            .map(|(id, text)| (format!("{}#{}", id.class.binary_name(), id.name), text));
        let files = self.files.iter().map(|(path, text)| (format!("/{path}"), text));
        let mut hashes = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, text) in classes.chain(methods).chain(files) {
            hashes.entry(text).or_default().insert(string_hash_code(&name));
        }
        let resource = |name: &str, contents| Resource { name: name.to_owned(), contents };
        let pair = |(text, hashes): (&Arc<str>, BTreeSet<i32>)| {
            let hashes = hashes.into_iter().flat_map(i32::to_le_bytes).collect();
            let text = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            [resource("fulmar/without", text), resource("fulmar/left-out", hashes)]
        };
        hashes.into_iter().flat_map(pair).collect()
    }
}
