//! Finds classes in the library and the program, and resolves references as the VM will.

use std::rc::Rc;

use anyhow::{Context, Error, Result};
use dexfmt::AccessFlags;
use dexfmt::model::{Class, Field, FieldRef, Method, MethodRef, Proto, Str, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::library::archive::{self, Archive};
use super::library::patch;
use super::library::rules::{Rules, Treatment};
use super::pattern::Pattern;
use crate::classfile::ClassFile;
use crate::input::ClassInput;
use crate::stack::Body;

pub const OBJECT: &str = "Ljava/lang/Object;";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Library,
    Program,
    /// Made for the program's code: a lambda's class, or the like.
    Generated,
}

/// Where a method's code comes from. It is converted only if it is reachable.
#[derive(Clone)]
pub enum Source {
    /// It has its code already, or needs none.
    Complete,
    File {
        file: &'static ClassFile<'static>,
        index: usize,
        is_kernel: bool,
    },
    Stack(Body),
    Treated(Treatment),
}

pub struct Loaded {
    pub class: Class,
    pub origin: Origin,
    /// One for each method.
    pub sources: Vec<Source>,
    positions: FxHashMap<(Str, Proto), usize>,
}

impl Loaded {
    pub fn new(class: Class, origin: Origin) -> Self {
        let sources = vec![Source::Complete; class.methods.len()];
        let mut loaded = Self { class, origin, sources, positions: FxHashMap::default() };
        loaded.reindex();
        loaded
    }

    fn parse(bytes: &'static [u8], origin: Origin, is_kernel: bool) -> Result<Self> {
        let file = &*Box::leak(Box::new(ClassFile::parse(bytes)?));
        let mut loaded = Self::new(file.declaration()?, origin);
        for (index, source) in loaded.sources.iter_mut().enumerate() {
            *source = Source::File { file, index, is_kernel };
        }
        if is_kernel {
            patch::rename_declarations(&mut loaded);
        }
        Ok(loaded)
    }

    pub fn reindex(&mut self) {
        let keys = self.class.methods.iter().map(|method| (method.id.name, method.id.proto));
        self.positions = keys.zip(0..).collect();
    }

    pub fn position(&self, name: Str, proto: Proto) -> Option<usize> {
        self.positions.get(&(name, proto)).copied()
    }

    pub fn method(&self, name: Str, proto: Proto) -> Option<&Method> {
        Some(&self.class.methods[self.position(name, proto)?])
    }

    pub fn add_method(&mut self, method: Method, source: Source) {
        self.positions.insert((method.id.name, method.id.proto), self.sources.len());
        self.class.methods.push(method);
        self.sources.push(source);
    }

    pub fn remove_methods(&mut self, unwanted: impl Fn(&Method) -> bool) {
        let methods = self.class.methods.drain(..).zip(self.sources.drain(..));
        (self.class.methods, self.sources) =
            methods.filter(|(method, _)| !unwanted(method)).unzip();
        self.reindex();
    }

    pub fn is_interface(&self) -> bool {
        self.class.access.contains(AccessFlags::INTERFACE)
    }

    pub fn is_concrete(&self) -> bool {
        !self.class.access.intersects(AccessFlags::INTERFACE | AccessFlags::ABSTRACT)
    }
}

enum ProgramClass {
    File(ClassInput),
    Dex(Class),
}

pub struct ClassPath<'a> {
    rules: &'a Rules,
    pub archive: Archive,
    /// The program's classes, in class-path order.
    pub program: Vec<Type>,
    /// Those that came as class files in archives.
    pub archived: FxHashSet<Type>,
    unloaded: FxHashMap<Type, ProgramClass>,
    loaded: FxHashMap<Type, Option<Loaded>>,
    ancestries: FxHashMap<Type, Rc<[Type]>>,
    /// The first class that could not be read. It counts as missing until the linker looks here.
    pub failure: Option<Error>,
}

impl<'a> ClassPath<'a> {
    pub fn new(rules: &'a Rules, files: Vec<ClassInput>, dex: Vec<Class>) -> Result<Self> {
        let archived =
            files.iter().filter(|file| file.origin.is_in_archive()).map(|file| file.ty).collect();
        let files = files.into_iter().map(|file| (file.ty, ProgramClass::File(file)));
        let classes: Vec<_> = files
            .chain(dex.into_iter().map(|class| (class.ty, ProgramClass::Dex(class))))
            .collect();
        Ok(Self {
            rules,
            archive: Archive::open()?,
            program: classes.iter().map(|class| class.0).collect(),
            archived,
            unloaded: classes.into_iter().rev().collect(),
            loaded: FxHashMap::default(),
            ancestries: FxHashMap::default(),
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
        self.unloaded.contains_key(&ty)
            || self.get(ty).is_some_and(|loaded| loaded.origin == Origin::Program)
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
        if archive::package_of(name).is_some_and(|package| package.is_present)
            && let Some(loaded) =
                self.read_library(ty).with_context(|| format!("the library's {name}"))?
        {
            return Ok(Some(loaded));
        }
        Ok(match self.unloaded.remove(&ty) {
            Some(ProgramClass::File(file)) => {
                let loaded = Loaded::parse(file.bytes.leak(), Origin::Program, false);
                Some(loaded.with_context(|| file.origin.to_string())?)
            }
            Some(ProgramClass::Dex(class)) => Some(Loaded::new(class, Origin::Program)),
            None => None,
        })
    }

    fn read_library(&mut self, ty: Type) -> Result<Option<Loaded>> {
        let name = ty.internal_name();
        let mut loaded = match archive::kernel_class(name) {
            _ if patch::is_patch(ty) => return Ok(None),
            Some(bytes) => Loaded::parse(bytes, Origin::Library, true)?,
            None => match self.archive.read(&format!("{name}.class"))? {
                Some(bytes) => Loaded::parse(bytes.leak(), Origin::Library, false)?,
                None => return Ok(None),
            },
        };
        for (patch, _) in archive::patches().filter(|&(_, target)| target == name) {
            let bytes = archive::kernel_class(patch).context("a patch is missing")?;
            patch::merge(&mut loaded, Loaded::parse(bytes, Origin::Library, true)?);
        }
        for (pattern, treatment) in
            self.rules.treatments.iter().filter(|rule| rule.0.matches_class(name))
        {
            for (method, source) in loaded.class.methods.iter().zip(&mut loaded.sources) {
                let is_kernel = matches!(source, Source::File { is_kernel: true, .. });
                let applies =
                    !matches!(treatment, Treatment::Skip) || method.id.proto.return_type == "V";
                if pattern.matches_method(method.id)
                    && applies
                    && (!is_kernel || matches!(treatment, Treatment::Unsupported(_)))
                    && !method.access.contains(AccessFlags::ABSTRACT)
                {
                    *source = Source::Treated(*treatment);
                }
            }
        }
        Ok(Some(loaded))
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

    /// The class, its superclasses from the nearest, and then all their interfaces: those that exist.
    pub fn ancestry(&mut self, ty: Type) -> Rc<[Type]> {
        if let Some(known) = self.ancestries.get(&ty) {
            return known.clone();
        }
        let mut found = Vec::new();
        let mut next = Some(ty);
        while let Some(loaded) = next.filter(|ty| !found.contains(ty)).and_then(|ty| self.load(ty))
        {
            found.push(loaded.class.ty);
            next = loaded.class.superclass;
        }
        let mut index = 0;
        while let Some(loaded) = found.get(index).and_then(|&ty| self.get(ty)) {
            for interface in loaded.class.interfaces.clone() {
                if !found.contains(&interface) && self.load(interface).is_some() {
                    found.push(interface);
                }
            }
            index += 1;
        }
        self.ancestries.entry(ty).or_insert(found.into()).clone()
    }

    /// The method that a reference means, and its flags.
    pub fn resolve_method(&mut self, method: MethodRef) -> Option<(MethodRef, AccessFlags)> {
        let class =
            if method.class.component().is_some() { Type::new(OBJECT) } else { method.class };
        let ancestry = self.ancestry(class);
        let visible = |&ty: &Type| {
            let loaded = self.get(ty)?;
            let found = loaded.method(method.name, method.proto)?;
            (ty == class || !(loaded.is_interface() && found.is_direct()))
                .then_some((found.id, found.access))
        };
        ancestry.iter().find_map(visible)
    }

    pub fn resolve_field(&mut self, field: FieldRef) -> Option<&Field> {
        let ancestry = self.ancestry(field.class);
        let declared = |&ty: &Type| {
            let fields = &self.get(ty)?.class.fields;
            fields.iter().find(|found| found.id.name == field.name && found.id.ty == field.ty)
        };
        // A class's interfaces come before its superclass, and a field may hide another.
        let candidates: Vec<_> =
            ancestry.iter().filter_map(declared).map(|found| found.id).collect();
        let chosen = match candidates[..] {
            [] => return None,
            [only] => only,
            _ => self.first_in_lookup_order(field.class, &candidates, &mut Vec::new())?,
        };
        self.get(chosen.class)?.class.fields.iter().find(|found| found.id == chosen)
    }

    fn first_in_lookup_order(
        &self,
        ty: Type,
        fields: &[FieldRef],
        seen: &mut Vec<Type>,
    ) -> Option<FieldRef> {
        if seen.contains(&ty) {
            return None;
        }
        seen.push(ty);
        let class = &self.get(ty)?.class;
        fields.iter().copied().find(|field| field.class == ty).or_else(|| {
            let mut supertypes = class.interfaces.iter().chain(&class.superclass);
            supertypes.find_map(|&supertype| self.first_in_lookup_order(supertype, fields, seen))
        })
    }

    /// The methods that a virtual call of this name and type may run on an instance of `ty`.
    pub fn select(
        &mut self,
        ty: Type,
        name: Str,
        proto: Proto,
        is_package_private: bool,
    ) -> Vec<MethodRef> {
        let ancestry = self.ancestry(ty);
        let (mut inherited, mut defaults) = (Vec::new(), Vec::new());
        for loaded in ancestry.iter().filter_map(|&ty| self.get(ty)) {
            match loaded.method(name, proto).filter(|method| !method.is_direct()) {
                Some(method) if loaded.is_interface() => defaults.push(method.id),
                // A method of another package does not override a package-private one.
                Some(method) if is_package_private => inherited.push(method.id),
                Some(method) => return vec![method.id],
                None => {}
            }
        }
        if !inherited.is_empty() {
            return inherited;
        }
        let overridden: Vec<_> =
            defaults.iter().flat_map(|method| self.ancestry(method.class)[1..].to_vec()).collect();
        defaults.retain(|method| !overridden.contains(&method.class));
        defaults
    }
}

/// The type itself, or an array's innermost element.
pub fn element_type(ty: Type) -> Type {
    ty.component().map_or(ty, element_type)
}
