//! Gathers classes and resources from class files, folders, archives and dex files.

mod container;
mod distinct;
mod entry;
mod entry_point;
pub mod list;
mod manifest;
mod nested;

use anyhow::{Context, Result, bail, ensure};
use dexfmt::model::{Class, Type};
use dexfmt::{Dex, Packed};
use rustc_hash::FxHashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::classfile;
use crate::note::Note;
use container::{Container, DEX_MAGIC, Entry, Role, may_hold_classes};
use distinct::DistinctClasses;
use manifest::Manifest;
use nested::Parts;

pub use dexfmt::write::Resource;
pub use entry::{Member, PathEntry};
pub use entry_point::main_protos;

pub const MANIFEST: &str = "META-INF/MANIFEST.MF";
/// Of the `._` files in which macOS keeps what other systems have no place for.
const APPLE_DOUBLE_MAGIC: &[u8] = b"\0\x05\x16\x07";

/// A file, or an entry of an archive.
#[derive(Clone)]
pub struct Origin {
    path: Arc<Path>,
    entry: Option<String>,
    /// False also for a fat jar's folder of classes, which stands for a folder.
    is_in_archive: bool,
}

impl Origin {
    pub fn is_in_archive(&self) -> bool {
        self.is_in_archive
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
    /// Which input each file came from. Class files have their bytes only if resources are read.
    pub class_path: Vec<PathEntry>,
    /// The bytes of the class files and dex files that were read.
    pub size: usize,
    pub notes: Vec<Note>,
    /// The first `Main-Class`, or a fat jar's `Start-Class`, in the manifest of a named input.
    manifest_main: Option<String>,
    /// How many of `classes` are from the first input, if that is not an archive.
    own_class_count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub resources: bool,
    /// Whether to read what manifests name in `Class-Path`, and what is nested in a fat jar.
    pub class_path: bool,
    /// Whether it is an error if a class's path does not match its name.
    pub strict: bool,
    /// The files or the folder that will be written. What an earlier run left there is no input.
    pub outputs: &'a [&'a Path],
}

pub fn read(paths: &[PathBuf], options: &Options) -> Result<Inputs> {
    let mut reader = Reader { options: *options, ..Reader::default() };
    for path in paths {
        let main = reader.read(path)?;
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
    /// Whether the last entry of the class path is made of files that were named directly.
    is_entry_loose: bool,
    /// Files that are named like class files or dex files, and are none.
    impostors: Vec<Origin>,
    /// Each jar whose `Class-Path` names a folder that it lies in, and that folder.
    surroundings: Vec<(PathBuf, PathBuf)>,
}

impl Reader<'_> {
    /// Returns the main class that the input's manifest names.
    fn read(&mut self, path: &Path) -> Result<Option<String>> {
        let real_path = path.canonicalize().with_context(|| path.display().to_string())?;
        let mut container = Container::open(path, self.options.outputs)?;
        let manifest = container.manifest()?;
        let entries = container.entries(manifest.is_multi_release());
        let mut parts = match self.options.class_path {
            true => Parts::of(entries, &manifest),
            false => Parts { outer: entries, ..Parts::default() },
        };
        let is_fat = parts.index.is_some();
        let main = manifest.start_class().filter(|_| is_fat).or(manifest.main_class());
        let main = main.map(str::to_owned);
        if !self.visited.insert(real_path.clone()) {
            return Ok(main);
        }

        self.start_entry(&container, &manifest);
        self.add_entries(&mut container, std::mem::take(&mut parts.outer), false)?;
        if !parts.classes.is_empty() {
            let entry = PathEntry::new(None, manifest.clone(), &self.inputs.class_path);
            let label = format!("{} (classes)", self.last_entry().label);
            self.inputs.class_path.push(PathEntry { label, ..entry });
            self.add_entries(&mut container, std::mem::take(&mut parts.classes), true)?;
        }
        let is_application = if is_fat { main.is_none() } else { !container.is_archive() };
        if self.visited.len() == 1 && is_application {
            self.inputs.own_class_count = self.classes.files.len();
        }
        self.add_nested_jars(&mut container, parts)?;
        if self.options.class_path && container.is_archive() {
            self.follow_class_path(&manifest, path, &real_path)?;
        }
        Ok(main)
    }

    /// `is_nested_folder` if they are a fat jar's own classes and resources.
    fn add_entries(
        &mut self,
        container: &mut Container,
        entries: Vec<Entry>,
        is_nested_folder: bool,
    ) -> Result<()> {
        for entry in entries {
            match entry.role {
                Role::Folder => self.add_member(entry.name.unwrap_or_default(), Member::Folder),
                Role::Resource if !self.options.resources => {}
                role => {
                    let (mut origin, bytes) = container.read(&entry)?;
                    origin.is_in_archive &= !is_nested_folder;
                    let added = self.add_file(&origin, entry.name, role, bytes);
                    added.with_context(|| origin.to_string())?;
                }
            }
        }
        Ok(())
    }

    /// As under their launchers, what those jars nest or name in `Class-Path` is no input.
    fn add_nested_jars(&mut self, container: &mut Container, mut parts: Parts) -> Result<()> {
        if let Some(index) = parts.index.take() {
            parts.order_jars(&container.file(&index)?.unwrap_or_default());
        }
        for entry in &parts.jars {
            let mut jar = container.open_nested(entry)?;
            let manifest = jar.manifest()?;
            self.start_entry(&jar, &manifest);
            let entries = jar.entries(manifest.is_multi_release());
            self.add_entries(&mut jar, entries, false)?;
        }
        Ok(())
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

    fn start_entry(&mut self, container: &Container, manifest: &Manifest) {
        let path = container.path();
        let is_loose = !container.is_archive() && !path.is_dir();
        if !(std::mem::replace(&mut self.is_entry_loose, is_loose) && is_loose) {
            let jar = path.file_name().filter(|_| container.is_archive());
            let jar = jar.map(|name| name.to_string_lossy());
            let entry = PathEntry::new(jar.as_deref(), manifest.clone(), &self.inputs.class_path);
            let label = if path.is_dir() { path.display().to_string() } else { entry.label };
            let is_signed = container.is_signed();
            self.inputs.class_path.push(PathEntry { label, is_signed, ..entry });
        }
    }

    fn last_entry(&mut self) -> &mut PathEntry {
        self.inputs.class_path.last_mut().expect("an entry has been started")
    }

    fn add_member(&mut self, path: String, member: Member) {
        self.last_entry().members.push((path, member));
    }

    /// `role` is what its name suggests. A file that is named directly has no `name`.
    fn add_file(
        &mut self,
        origin: &Origin,
        name: Option<String>,
        role: Role,
        bytes: Vec<u8>,
    ) -> Result<()> {
        match role {
            Role::Class if classfile::is_class_file(&bytes) => {
                return self.add_class_file(origin, name, bytes);
            }
            Role::Dex if bytes.starts_with(DEX_MAGIC) => return self.add_dex(origin, &bytes),
            _ => {}
        }
        let name = name.unwrap_or_default();
        let file_name = name.rsplit('/').next().unwrap_or_default();
        if file_name.starts_with("._") && bytes.starts_with(APPLE_DOUBLE_MAGIC) {
            return Ok(());
        }
        self.impostors.extend((role != Role::Resource).then(|| origin.clone()));
        if self.options.resources {
            self.add_member(name.clone(), Member::Resource(self.inputs.resources.len()));
            self.inputs.resources.push(Resource { name, contents: bytes });
        }
        Ok(())
    }

    fn add_class_file(
        &mut self,
        origin: &Origin,
        name: Option<String>,
        bytes: Vec<u8>,
    ) -> Result<()> {
        let copy = self.options.resources.then(|| bytes.clone());
        // A module's descriptor may be newer than any class that can be read.
        let is_descriptor = |name: &String| name.rsplit('/').next() == Some("module-info.class");
        let ty = match name.as_ref().is_some_and(is_descriptor) {
            true => None,
            false => Some(classfile::defined_type(&bytes)?),
        };
        let Some(ty) = ty.filter(|ty| ty.internal_name() != "module-info") else {
            name.into_iter()
                .for_each(|name| self.add_member(name, Member::Class(None, copy.clone())));
            return Ok(());
        };
        let class = ClassInput { origin: origin.clone(), ty, bytes };
        self.inputs.size += class.bytes.len();
        let path = name.unwrap_or_else(|| class_file_path(ty));
        if path == class_file_path(ty) {
            self.classes.add_file(class);
        } else if self.options.strict {
            let name = ty.binary_name();
            bail!("the path does not match the class's name, {name}; --no-strict allows that");
        } else {
            self.misplaced.push(class);
        }
        self.add_member(path, Member::Class(Some(ty), copy));
        Ok(())
    }

    fn add_dex(&mut self, origin: &Origin, bytes: &[u8]) -> Result<()> {
        ensure!(
            Packed::open(bytes, u32::MAX).is_err(),
            "is a packed program, with its own class library; give the inputs that it was made from"
        );
        self.inputs.size += bytes.len();
        for class in dexfmt::lift::classes(&Dex::parse(bytes)?)? {
            self.add_member(class_file_path(class.ty), Member::Class(Some(class.ty), None));
            self.classes.add_from_dex(class, origin);
        }
        Ok(())
    }

    fn finish(mut self) -> Inputs {
        // The JVM would not find these, so they must not hide the ones that it would.
        self.misplaced.into_iter().for_each(|class| self.classes.add_file(class));
        let mut notes = self.classes.notes();
        if let [first, others @ ..] = &self.impostors[..] {
            notes.push(Note::harmless(match others.len() {
                0 => format!("{first} holds no code despite its name, and is taken for a resource"),
                more => format!(
                    "{first} and {more} more hold no code despite their names, and are taken for resources"
                ),
            }));
        }
        for (jar, folder) in self.surroundings.iter().filter(|it| !self.visited.contains(&it.1)) {
            let (jar, folder) = (jar.display(), folder.display());
            notes.push(Note::warning(format!(
                "{jar} names {folder}, which it lies in, in its Class-Path; if the program needs that folder, give it as an input"
            )));
        }
        Inputs {
            classes: self.classes.files,
            dex_classes: self.classes.from_dex,
            notes,
            ..self.inputs
        }
    }
}

fn class_file_path(ty: Type) -> String {
    format!("{}.class", ty.internal_name())
}
