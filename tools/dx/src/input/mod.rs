//! Gathers classes and resources from class files, folders, archives and dex files.

mod container;
mod distinct;
mod entry_point;
pub mod list;
mod manifest;

use anyhow::{Context, Result, bail, ensure};
use dexfmt::model::{Class, Type};
use dexfmt::{Dex, Packed};
use rustc_hash::FxHashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classfile;
use container::{Container, Role, may_hold_classes};
use distinct::DistinctClasses;
use manifest::Manifest;

pub use dexfmt::write::Resource;
pub use entry_point::main_protos;

pub const MANIFEST: &str = "META-INF/MANIFEST.MF";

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

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub resources: bool,
    /// Whether to read what manifests name in `Class-Path`.
    pub class_path: bool,
    /// Whether it is an error if a class's path does not match its name.
    pub strict: bool,
    /// The file or the folder that will be written. What an earlier run left there is no input.
    pub output: Option<&'a Path>,
}

pub fn read(paths: &[PathBuf], options: &Options) -> Result<Inputs> {
    let mut reader = Reader { options: *options, ..Reader::default() };
    for path in paths {
        let main = reader.read(path)?.main_class().map(str::to_owned);
        reader.inputs.manifest_main = reader.inputs.manifest_main.or(main);
    }
    Ok(reader.finish())
}

#[derive(Default)]
struct Reader<'a> {
    options: Options<'a>,
    /// All but the classes and the notes.
    inputs: Inputs,
    classes: DistinctClasses,
    visited: FxHashSet<PathBuf>,
    /// Classes whose paths do not match their names.
    misplaced: Vec<ClassInput>,
    /// Each jar whose `Class-Path` names a folder that it lies in, and that folder.
    surroundings: Vec<(PathBuf, PathBuf)>,
}

impl Reader<'_> {
    /// Returns the input's manifest, which is empty if it has none.
    fn read(&mut self, path: &Path) -> Result<Manifest> {
        let real_path = path.canonicalize().with_context(|| path.display().to_string())?;
        let mut container = Container::open(path, self.options.output)?;
        let manifest =
            container.manifest()?.map(|bytes| Manifest::parse(&bytes)).unwrap_or_default();
        if !self.visited.insert(real_path.clone()) {
            return Ok(manifest);
        }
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
            self.inputs.own_class_count = self.classes.files.len();
        }
        if self.options.class_path && container.is_archive() {
            self.follow_class_path(&manifest, path, &real_path)?;
        }
        Ok(manifest)
    }

    fn follow_class_path(
        &mut self,
        manifest: &Manifest,
        jar: &Path,
        real_jar: &Path,
    ) -> Result<()> {
        for named in manifest.class_path(real_jar).filter(|named| may_hold_classes(named)) {
            match named.canonicalize() {
                Ok(known) if self.visited.contains(&known) => {}
                // Eclipse writes `.` in every runnable jar. Whatever else its user keeps there,
                // perhaps a whole home folder, must not be handed out with the program.
                Ok(folder) if folder.is_dir() && real_jar.starts_with(&folder) => {
                    self.surroundings.push((jar.to_owned(), folder));
                }
                _ => {
                    let context = || format!("the Class-Path of {}", jar.display());
                    self.read(&named).with_context(context)?;
                }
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
            _ => self.classes.add_file(class),
        }
        Ok(())
    }

    fn add_dex(&mut self, origin: &Origin, bytes: &[u8]) -> Result<()> {
        ensure!(
            Packed::open(bytes, u32::MAX).is_err(),
            "is a packed program, with its own class library; give the inputs that it was made from"
        );
        self.inputs.size += bytes.len();
        for class in dexfmt::lift::classes(&Dex::parse(bytes)?)? {
            self.classes.add_from_dex(class, origin);
        }
        Ok(())
    }

    fn finish(mut self) -> Inputs {
        // The JVM would not find these, so they must not hide the ones that it would.
        self.misplaced.into_iter().for_each(|class| self.classes.add_file(class));
        let mut notes = self.classes.notes();
        for (jar, folder) in self.surroundings.iter().filter(|it| !self.visited.contains(&it.1)) {
            let (jar, folder) = (jar.display(), folder.display());
            notes.push(format!(
                "{jar} names {folder}, which it lies in, in its Class-Path; to pack that whole folder, give it as an input"
            ));
        }
        Inputs {
            classes: self.classes.files,
            dex_classes: self.classes.from_dex,
            notes,
            ..self.inputs
        }
    }
}
