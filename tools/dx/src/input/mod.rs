//! Gathers classes and resources from class files, folders, archives and dex files.

mod container;
mod entry_point;
pub mod list;
mod manifest;

use anyhow::{Context, Result, bail, ensure};
use dexfmt::model::{Class, Type};
use dexfmt::{Dex, Packed};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classfile;
use container::{Container, Role};
use manifest::Manifest;

pub use dexfmt::write::Resource;
pub use entry_point::main_protos;

/// A file, or an entry of an archive.
#[derive(Clone)]
pub struct Origin {
    path: Arc<Path>,
    entry: Option<String>,
}

impl Origin {
    pub fn is_in_archive(&self) -> bool {
        self.entry.is_some()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.entry.iter().try_for_each(|entry| write!(f, "!/{entry}"))
    }
}

pub struct ClassInput {
    pub origin: Origin,
    pub ty: Type,
    pub bytes: Vec<u8>,
}

/// Each class is here once, from the first input that has it.
#[derive(Default)]
pub struct Inputs {
    pub classes: Vec<ClassInput>,
    pub dex_classes: Vec<Class>,
    /// In class-path order. A name may occur more than once.
    pub resources: Vec<Resource>,
    /// The bytes of the class files and dex files that were read.
    pub size: usize,
    pub notes: Vec<String>,
    /// The first `Main-Class` in the manifest of a named input.
    manifest_main: Option<String>,
    /// How many of `classes` are from the first input, if that is not an archive.
    own_class_count: usize,
}

#[derive(Default)]
pub struct Options<'a> {
    pub resources: bool,
    /// Whether to read what manifests name in `Class-Path`.
    pub class_path: bool,
    /// Whether it is an error if a class's path does not match its name.
    pub strict: bool,
    /// A file to pass over in folders.
    pub output: Option<&'a Path>,
}

pub fn read(paths: &[PathBuf], options: &Options) -> Result<Inputs> {
    let mut reader = Reader {
        options,
        inputs: Inputs::default(),
        visited: FxHashSet::default(),
        first_seen: FxHashMap::default(),
        misplaced: Vec::new(),
        conflicts: Vec::new(),
    };
    for path in paths {
        reader.read(path, true)?;
    }
    // The JVM would not find these, so they must not hide the ones that it would.
    std::mem::take(&mut reader.misplaced).into_iter().for_each(|class| reader.add_class(class));
    reader.note_conflicts();
    Ok(reader.inputs)
}

struct Reader<'a> {
    options: &'a Options<'a>,
    inputs: Inputs,
    visited: FxHashSet<PathBuf>,
    first_seen: FxHashMap<Type, Seen>,
    misplaced: Vec<ClassInput>,
    conflicts: Vec<Conflict>,
}

enum Seen {
    File(usize),
    Dex(usize, Origin),
}

struct Conflict {
    ty: Type,
    used: Arc<Path>,
    ignored: Arc<Path>,
}

impl Reader<'_> {
    fn read(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let real_path = path.canonicalize().with_context(|| path.display().to_string())?;
        if !self.visited.insert(real_path.clone()) {
            return Ok(());
        }
        let mut container = Container::open(path, self.options.output)?;
        let manifest =
            container.manifest()?.map(|bytes| Manifest::parse(&bytes)).unwrap_or_default();
        for entry in container.entries(manifest.is_multi_release()) {
            if entry.role == Role::Resource && !self.options.resources {
                continue;
            }
            let (origin, bytes) = container.read(&entry)?;
            let added = match entry.role {
                Role::Class => self.add_class_file(&origin, entry.name.as_deref(), bytes),
                Role::Dex => self.add_dex(&origin, &bytes),
                Role::Resource => {
                    let name = entry.name.unwrap_or_default();
                    self.inputs.resources.push(Resource { name, contents: bytes });
                    Ok(())
                }
            };
            added.with_context(|| origin.to_string())?;
        }
        if self.visited.len() == 1 && !container.is_archive() {
            self.inputs.own_class_count = self.inputs.classes.len();
        }
        if is_named && self.inputs.manifest_main.is_none() {
            self.inputs.manifest_main = manifest.main_class().map(str::to_owned);
        }
        if self.options.class_path && container.is_archive() {
            // As the JVM does, pass over what is not there.
            for named in manifest.class_path(&real_path).filter(|named| named.exists()) {
                self.read(&named, false)?;
            }
        }
        Ok(())
    }

    fn add_class_file(
        &mut self,
        origin: &Origin,
        name: Option<&str>,
        bytes: Vec<u8>,
    ) -> Result<()> {
        let ty = classfile::defined_type(&bytes)?;
        let class = ClassInput { origin: origin.clone(), ty, bytes };
        self.inputs.size += class.bytes.len();
        match name.and_then(|name| name.strip_suffix(".class")) {
            _ if ty.internal_name() == "module-info" => {}
            Some(path) if path != ty.internal_name() && self.options.strict => bail!(
                "the path does not match the class's name, {}; --no-strict allows that",
                ty.binary_name()
            ),
            Some(path) if path != ty.internal_name() => self.misplaced.push(class),
            _ => self.add_class(class),
        }
        Ok(())
    }

    fn add_class(&mut self, class: ClassInput) {
        let classes = &mut self.inputs.classes;
        match self.first_seen.get(&class.ty) {
            None => {
                self.first_seen.insert(class.ty, Seen::File(classes.len()));
                classes.push(class);
            }
            Some(&Seen::File(index)) if classes[index].bytes == class.bytes => {}
            Some(_) => self.add_conflict(class.ty, &class.origin),
        }
    }

    fn add_dex(&mut self, origin: &Origin, bytes: &[u8]) -> Result<()> {
        ensure!(
            Packed::open(bytes, u32::MAX).is_err(),
            "is a packed program, with its own class library; give the inputs that it was made from"
        );
        self.inputs.size += bytes.len();
        for class in dexfmt::lift::classes(&Dex::parse(bytes)?)? {
            let classes = &mut self.inputs.dex_classes;
            match self.first_seen.get(&class.ty) {
                None => {
                    self.first_seen.insert(class.ty, Seen::Dex(classes.len(), origin.clone()));
                    classes.push(class);
                }
                Some(&Seen::Dex(index, _)) if classes[index] == class => {}
                Some(_) => self.add_conflict(class.ty, origin),
            }
        }
        Ok(())
    }

    fn add_conflict(&mut self, ty: Type, ignored: &Origin) {
        let used = match &self.first_seen[&ty] {
            Seen::File(index) => &self.inputs.classes[*index].origin,
            Seen::Dex(_, origin) => origin,
        };
        self.conflicts.push(Conflict {
            ty,
            used: used.path.clone(),
            ignored: ignored.path.clone(),
        });
    }

    /// One note for each pair of files, since two versions of a library differ in many classes.
    fn note_conflicts(&mut self) {
        let files = |conflict: &Conflict| (conflict.used.clone(), conflict.ignored.clone());
        self.conflicts.sort_by_key(files);
        for run in self.conflicts.chunk_by(|one, other| files(one) == files(other)) {
            let Conflict { ty, used, ignored } = &run[0];
            let (name, used, ignored) = (ty.binary_name(), used.display(), ignored.display());
            let subject = match run.len() - 1 {
                0 => format!("{name} differs"),
                more => format!("{name} and {more} more differ"),
            };
            self.inputs.notes.push(format!("{subject} between {used} and {ignored}; using {used}"));
        }
    }
}
