//! `--without`: leaves out code and files, so that using them is an error that names the option.
//!
//! A method that is left out is never reached, and so brings nothing in. Where it must be declared,
//! it throws. A class that is left out loses all its methods in that way, and its initialiser throws.
//! It is still packed as a name if other code mentions it, so `instanceof`, `catch` and signatures
//! give their usual answers. A file stays listed in its folder, without its bytes.

mod exclusion;
mod start;

use std::sync::Arc;

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Method, MethodRef, Type};
use fast_glob::glob_match;

use super::classes::ClassPath;
use super::generate::stub;
use super::left_out::LeftOut;
use super::library::archive;
use super::loaded::{Loaded, Source};
use super::pattern::Pattern;
use crate::input::{Member, PathEntry};
use crate::types::void;

pub use exclusion::{Exclusion, Target};
pub use start::ensure_program_starts;

/// The kernel's own classes and tables, which no pattern matches.
const KERNEL: &str = "fulmar/";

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
}
