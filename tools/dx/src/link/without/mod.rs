//! `--without`: leaves out code and files, so that using them is an error that names the option.
//!
//! A method that is left out is never reached, and so brings nothing in. Where it must be declared,
//! it throws. A class that is left out loses all its methods in that way, and its initialiser throws.
//! It is still packed as a name if other code mentions it, so `instanceof`, `catch` and signatures
//! give their usual answers. A file stays listed in its folder, without its bytes.
//!
//! The kernel's `fulmar.LeftOut` makes the errors, from the table that [`LeftOut::resources`] writes.

mod exclusion;
mod start;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Method, MethodRef, Type};
use dexfmt::write::Resource;
use fast_glob::glob_match;
use rustc_hash::FxHashMap;

use super::classes::ClassPath;
use super::generate::stub;
use super::library::archive;
use super::loaded::{Loaded, Source};
use super::metadata::string_hash_code;
use super::pattern::Pattern;
use super::reasons::Node;
use crate::input::{Member, PathEntry};
use crate::types::void;

pub use exclusion::{Exclusion, Target};
pub use start::ensure_program_starts;

/// The kernel's own classes and tables, which no pattern matches.
const KERNEL: &str = "fulmar/";

/// What is left out, each with the text of the first pattern that matched it.
#[derive(Default)]
pub struct LeftOut {
    pub classes: FxHashMap<Type, Arc<str>>,
    /// Those of `classes` among them.
    pub methods: FxHashMap<MethodRef, Arc<str>>,
    /// Resources and class files, by their paths.
    pub files: FxHashMap<String, Arc<str>>,
}

impl LeftOut {
    /// Takes the code out of `classes`. It is an error if a pattern matches nothing.
    pub fn select(
        exclusions: &[Exclusion],
        classes: &mut ClassPath,
        entries: &[PathEntry],
    ) -> Result<Self> {
        let mut left_out = Self::default();
        for exclusion in exclusions {
            let text = &exclusion.text;
            let matches = match &exclusion.target {
                Target::Code(pattern) => left_out.add_code(classes, pattern, text),
                Target::Module(module) => left_out.add_module(classes, module, text),
                Target::Files(glob) => {
                    let members = entries.iter().flat_map(|entry| &entry.members);
                    let files = members.filter(|(_, member)| !matches!(member, Member::Folder));
                    let library =
                        classes.archive.resource_names().filter(|name| !name.starts_with(KERNEL));
                    let paths = files.map(|(path, _)| path.as_str()).chain(library);
                    left_out.add_files(paths.filter(|path| glob_match(glob, path)), text)
                }
                Target::Locales | Target::Charsets => continue,
            };
            if matches == 0 {
                return Err(exclusion.idle());
            }
        }
        for ty in &classes.program {
            if let Some(text) = left_out.classes.get(ty).cloned() {
                left_out.files.entry(format!("{}.class", ty.internal_name())).or_insert(text);
            }
        }
        // So that only code which names one brings it in.
        classes.program.retain(|ty| !left_out.classes.contains_key(ty));
        Ok(left_out)
    }

    /// Each `add_` returns how many things matched.
    fn add_code(&mut self, classes: &mut ClassPath, pattern: &Pattern, text: &Arc<str>) -> usize {
        let mut types = classes.named_by(pattern);
        types.retain(|ty| !ty.internal_name().starts_with(KERNEL));
        let add = |ty| match pattern.has_member() {
            false => self.add_class(classes, ty, text),
            true => classes.load(ty).map_or(0, |loaded| {
                self.add_methods(loaded, |method| pattern.matches_method(method), text)
            }),
        };
        types.into_iter().map(add).sum()
    }

    fn add_module(&mut self, classes: &mut ClassPath, module: &str, text: &Arc<str>) -> usize {
        let is_in_module = |name: &&str| {
            !name.starts_with(KERNEL)
                && archive::package_of(name).is_some_and(|package| package.module == module)
        };
        self.add_files(classes.archive.resource_names().filter(is_in_module), text);
        let names = classes.archive.class_names().filter(is_in_module);
        let types: Vec<_> = names.map(Type::from_internal_name).collect();
        types.into_iter().map(|ty| self.add_class(classes, ty, text)).sum()
    }

    fn add_class(&mut self, classes: &mut ClassPath, ty: Type, text: &Arc<str>) -> usize {
        let earlier_failure = classes.failure.take();
        let loaded = classes.load(ty).map(|loaded| {
            if loaded.initializer().is_none() && !loaded.is_interface() {
                let id = MethodRef::new(ty, "<clinit>", void(&[]));
                loaded.add_method(Method::new(id, AccessFlags::STATIC, None), Source::Complete);
            }
            self.add_methods(loaded, |_| true, text);
        });
        // A class that cannot be read can be left out too.
        let is_damaged = std::mem::replace(&mut classes.failure, earlier_failure).is_some();
        let exists = loaded.is_some() || is_damaged;
        if exists {
            self.classes.entry(ty).or_insert_with(|| text.clone());
        }
        exists.into()
    }

    fn add_methods(
        &mut self,
        loaded: &mut Loaded,
        is_unwanted: impl Fn(MethodRef) -> bool,
        text: &Arc<str>,
    ) -> usize {
        let mut count = 0;
        for (method, source) in loaded.class.methods.iter_mut().zip(&mut loaded.sources) {
            if is_unwanted(method.id) && !method.access.contains(AccessFlags::ABSTRACT) {
                method.access -= AccessFlags::NATIVE;
                (method.code, *source) = (None, Source::Stack(stub::removed()));
                self.methods.entry(method.id).or_insert_with(|| text.clone());
                count += 1;
            }
        }
        count
    }

    fn add_files<'a>(&mut self, paths: impl Iterator<Item = &'a str>, text: &Arc<str>) -> usize {
        let add = |path: &&str| _ = self.files.entry((*path).to_owned()).or_insert(text.clone());
        paths.inspect(add).count()
    }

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
