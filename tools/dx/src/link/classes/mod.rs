//! Finds classes in the library and the program, and reads each when it is first asked for.

mod resolve;

use std::rc::Rc;

use anyhow::{Context, Error, Result};
use dexfmt::model::{Class, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::left_out::LeftOut;
use super::library::archive::Archive;
use super::library::{self, rules::Rules};
use super::loaded::{Loaded, Origin};
use super::pattern::Pattern;
use crate::input::{self, ClassInput};

pub use resolve::{Declaration, Selection};

enum ProgramClass {
    File(ClassInput),
    Dex(Class),
}

pub struct ClassPath<'a> {
    rules: &'a Rules,
    pub archive: Archive,
    /// The program's classes, in class-path order.
    pub program: Vec<Type>,
    pub left_out: LeftOut,
    /// Where those that came as class files are.
    places: FxHashMap<Type, input::Origin>,
    unloaded: FxHashMap<Type, ProgramClass>,
    loaded: FxHashMap<Type, Option<Loaded>>,
    ancestries: FxHashMap<Type, Rc<[Type]>>,
    /// A class from each circle of superclasses, which the VM will refuse to load.
    circular: FxHashSet<Type>,
    /// The first class that could not be read. It counts as missing until the linker looks here.
    pub failure: Option<Error>,
}

impl<'a> ClassPath<'a> {
    pub fn new(rules: &'a Rules, files: Vec<ClassInput>, dex: Vec<Class>) -> Result<Self> {
        let places = files.iter().map(|file| (file.ty, file.origin.clone())).collect();
        let files = files.into_iter().map(|file| (file.ty, ProgramClass::File(file)));
        let classes: Vec<_> = files
            .chain(dex.into_iter().map(|class| (class.ty, ProgramClass::Dex(class))))
            .collect();
        Ok(Self {
            rules,
            archive: Archive::open()?,
            program: classes.iter().map(|class| class.0).collect(),
            left_out: LeftOut::default(),
            places,
            unloaded: classes.into_iter().rev().collect(),
            loaded: FxHashMap::default(),
            ancestries: FxHashMap::default(),
            circular: FxHashSet::default(),
            failure: None,
        })
    }

    pub fn load(&mut self, ty: Type) -> Option<&mut Loaded> {
        if !self.loaded.contains_key(&ty) {
            let found = self.read(ty).unwrap_or_else(|error| {
                self.failure.get_or_insert(error);
                None
            });
            self.loaded.insert(ty, found);
        }
        self.loaded.get_mut(&ty)?.as_mut()
    }

    /// A class that has been loaded.
    pub fn get(&self, ty: Type) -> Option<&Loaded> {
        self.loaded.get(&ty)?.as_ref()
    }

    pub fn is_in_program(&self, ty: Type) -> bool {
        self.unloaded.contains_key(&ty) || self.origin(ty) == Some(Origin::Program)
    }

    pub fn is_from_archive(&self, ty: Type) -> bool {
        self.places.get(&ty).is_some_and(input::Origin::is_in_archive)
    }

    /// How an error names a class: by its file, if it has one.
    pub fn place(&self, ty: Type) -> String {
        self.places.get(&ty).map_or_else(|| ty.binary_name(), ToString::to_string)
    }

    pub fn origin(&self, ty: Type) -> Option<Origin> {
        self.get(ty).map(|loaded| loaded.origin)
    }

    pub fn take(&mut self, ty: Type) -> Option<Loaded> {
        self.loaded.remove(&ty)?
    }

    /// Adds a generated class, unless there is one of its name.
    pub fn define(&mut self, class: Class, origin: Origin) -> &mut Loaded {
        self.loaded.entry(class.ty).or_default().get_or_insert_with(|| Loaded::new(class, origin))
    }

    /// As in java, the library comes first.
    fn read(&mut self, ty: Type) -> Result<Option<Loaded>> {
        let name = ty.internal_name();
        let in_library = library::read(&mut self.archive, self.rules, ty);
        if let Some(loaded) = in_library.with_context(|| format!("the library's {name}"))? {
            return Ok(Some(loaded));
        }
        Ok(match self.unloaded.remove(&ty) {
            Some(ProgramClass::File(file)) => {
                let loaded = Loaded::parse(file.bytes.leak(), Origin::Program);
                Some(loaded.with_context(|| file.origin.to_string())?)
            }
            Some(ProgramClass::Dex(class)) => Some(Loaded::new(class, Origin::Program)),
            None => None,
        })
    }

    /// The classes that a pattern names. Subtypes are sought only in the program.
    pub fn named_by(&mut self, pattern: &Pattern) -> Vec<Type> {
        if !pattern.includes_subtypes {
            return self.matching(pattern);
        }
        let is_named = |ty: &Type| pattern.matches_class(ty.internal_name());
        let program = self.program.clone().into_iter();
        program.filter(|&ty| self.ancestry(ty).iter().any(is_named)).collect()
    }

    /// The classes that a pattern names, without their subtypes.
    pub fn matching(&self, pattern: &Pattern) -> Vec<Type> {
        if let Some(ty) = pattern.exact_class() {
            return vec![ty];
        }
        let program = self.program.iter().map(|ty| ty.internal_name());
        let names = self.archive.class_names().chain(program);
        let mut types: Vec<_> = names
            .filter(|name| pattern.matches_class(name))
            .map(Type::from_internal_name)
            .collect();
        types.sort_unstable();
        types
    }
}
