//! Finds out what the program does with its own class files.
//!
//! Code that deals in them spells `.class` somewhere. What else the same source file calls tells
//! whether it only asks if one exists, lists them, or reads their bytes.

use dexfmt::model::{MethodRef, Str, Type};
use indexmap::IndexMap;

use super::{OrderedSet, Reach};

const SUFFIX: &str = ".class";

/// What a class does, together with those that are nested in it.
#[derive(Default)]
struct Habits {
    /// It puts the names of class files together, or matches them.
    computes_names: bool,
    /// It reads resources, or streams that may be theirs.
    reads: bool,
    /// It reads files by their paths.
    reads_files: bool,
    /// It reads a stream that a class of the program opens, which may be a resource's or anything else.
    reads_streams: bool,
    /// It turns dots into slashes, or tests how a name ends.
    handles_paths: bool,
    lists: bool,
    finds_resources: bool,
    /// It asks where its code is.
    locates: bool,
    /// It goes through an archive from its start, which reads every entry.
    streams_archive: bool,
}

impl Habits {
    /// A path leads to the class path only if the class has searched for it or asked.
    fn reads_class_path(&self) -> bool {
        let searches = self.lists || self.locates || self.finds_resources;
        self.reads
            || self.reads_files && searches
            || self.reads_streams && (searches || self.handles_paths)
    }

    fn streams_own_jar(&self) -> bool {
        self.locates && self.streams_archive
    }
}

#[derive(Default)]
pub struct ClassFiles {
    /// By the outermost class's internal name.
    habits: IndexMap<&'static str, Habits>,
    /// The ends of paths that constants spell out, such as `Main.class`.
    named: OrderedSet<&'static str>,
}

impl ClassFiles {
    pub(super) fn note_string(&mut self, text: Str, user: Type) {
        let text = text.as_str();
        if text == "java.class.path" {
            self.habits_of(user).locates = true;
        }
        // A regular expression may end with an anchor.
        let Some(stem) = text.trim_end_matches('$').strip_suffix(SUFFIX) else { return };
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_$-".contains(letter);
        match stem.trim_end_matches(is_in_name) {
            // With a format, such as `%s.class`, the name is computed too.
            before if before.len() == stem.len() || before.ends_with('%') => {
                self.habits_of(user).computes_names = true;
            }
            // A dotted name is a property's key.
            before if before.ends_with('.') => {}
            before => _ = self.named.insert(&text[before.len()..stem.len() + SUFFIX.len()]),
        }
    }

    pub(super) fn note_call(&mut self, caller: MethodRef, callee: MethodRef) {
        let (class, name) = (callee.class.internal_name(), callee.name.as_str());
        let is_in_jdk = class.starts_with("java/");
        let habits = self.habits_of(caller.class);
        match name {
            "getInputStream" if matches!(class, "java/lang/Process" | "java/net/Socket") => {}
            "newInputStream" | "newByteChannel" | "readAllBytes"
                if class == "java/nio/file/Files" =>
            {
                habits.reads_files = true;
            }
            "getInputStream" if !is_in_jdk => habits.reads_streams = true,
            "replace" | "replaceAll" | "endsWith" => habits.handles_paths |= is_in_jdk,
            "getResourceAsStream"
            | "getSystemResourceAsStream"
            | "openStream"
            | "openConnection"
            | "getInputStream"
            | "newInputStream"
            | "newByteChannel"
            | "readAllBytes" => {
                habits.reads = true;
            }
            "<init>" => habits.reads_files |= class == "java/io/FileInputStream",
            "getResource" if callee.proto.parameters.is_empty() => {}
            // A framework's own resources are read elsewhere, as Spring's are.
            "getResource" | "getSystemResource" => {
                habits.reads |= !is_in_jdk;
                habits.finds_resources = true;
            }
            "getResources" => {
                habits.reads |= !is_in_jdk;
                habits.lists = true;
            }
            "getNextEntry" | "getNextJarEntry" => {
                (habits.reads, habits.lists, habits.streams_archive) = (true, true, true);
            }
            "entries" | "list" | "listFiles" | "newDirectoryStream" | "walk" | "walkFileTree" => {
                habits.lists |= is_in_jdk;
            }
            "stream" => habits.lists |= class.ends_with("/JarFile") || class.ends_with("/ZipFile"),
            "find" => habits.lists |= class == "java/nio/file/Files",
            "getCodeSource" | "getJarFileURL" => habits.locates = true,
            _ => {}
        }
    }

    /// Whether it may so much as ask if a class file exists.
    pub fn are_named(&self) -> bool {
        !self.named.is_empty() || self.habits.values().any(|habits| habits.computes_names)
    }

    /// A class that searches the class path for classes.
    pub fn scanner(&self) -> Option<Type> {
        self.find(|habits| habits.computes_names && habits.lists || habits.streams_own_jar()).next()
    }

    /// Whether the class asks where its code is.
    pub fn locates(&self, ty: Type) -> bool {
        self.habits.get(ty.internal_name()).is_some_and(|habits| habits.locates)
    }

    /// Whether a constant may mean the class file at this path.
    pub fn is_named(&self, path: &str) -> bool {
        self.named.contains(path.rsplit('/').next().unwrap_or(path))
    }

    fn names_any_of(&self, classes: &[Type]) -> bool {
        !self.named.is_empty()
            && classes.iter().any(|ty| self.is_named(&format!("{}{SUFFIX}", ty.internal_name())))
    }

    fn find(&self, test: fn(&Habits) -> bool) -> impl Iterator<Item = Type> {
        let found = self.habits.iter().filter(move |(_, habits)| test(habits));
        found.map(|(name, _)| Type::from_internal_name(name))
    }

    fn habits_of(&mut self, ty: Type) -> &mut Habits {
        let name = ty.internal_name();
        self.habits.entry(name.split('$').next().unwrap_or(name)).or_default()
    }
}

impl Reach<'_> {
    /// A class that may read any class file. Many jars have a tool that does, and that nothing uses.
    pub fn class_file_reader(&self) -> Option<Type> {
        let reads =
            |it: &Habits| it.computes_names && it.reads_class_path() || it.streams_own_jar();
        self.class_files.find(reads).find(|&ty| !self.serves_unnamed_class(ty))
    }

    /// Whether every class file is wanted.
    pub fn reads_class_files(&self) -> bool {
        self.options.class_files || self.class_file_reader().is_some()
    }

    /// A scanner may take a class that it finds and cannot load for one that it does not want.
    pub fn scanning_note(&self) -> Option<String> {
        let scanner = self.class_files.scanner().filter(|_| self.options.drop_unnamed)?;
        let name = scanner.binary_name();
        Some(format!(
            "{name} scans for classes, and cannot load those that --drop-unnamed leaves out"
        ))
    }

    pub(super) fn packs_class_files(&self) -> bool {
        self.reads_class_files() || self.class_files.names_any_of(&self.classes.program)
    }
}
