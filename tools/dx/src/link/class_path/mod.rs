//! Describes the class path to the kernel's package `fulmar.classpath`, as far as the program can
//! ask about it. `docs/format.md` gives the resources' layouts.

mod class_files;
mod index;
mod packages;

use anyhow::Result;
use dexfmt::model::Type;
use dexfmt::write::Resource;
use rustc_hash::FxHashMap;

use super::reach::Reach;
use super::reach::gate::Gate;
use crate::input::{Member, PathEntry};
use crate::note::Note;
use class_files::ClassFileStore;
use index::{Index, Item};

/// The resource that holds the inputs' class files.
pub const CLASS_FILES: &str = "fulmar/class-files";

const INDEX: Gate = ("Lfulmar/classpath/Node;", "<clinit>");
const LOCATIONS: Gate = ("Lfulmar/classpath/Locations;", "<clinit>");
const INFLATER: Gate = ("Lfulmar/classpath/ClassFiles;", "inflate");
const PACKAGES: Gate = ("Lfulmar/classpath/Packages;", "<clinit>");

/// What the program can ask, which must be settled before the classes are taken from `Reach`.
pub struct Description {
    pub notes: Vec<Note>,
    index: Option<Listing>,
    /// Those that are settled already.
    resources: Vec<Resource>,
}

struct Listing {
    /// Each entry's members, where a resource's item has its index among the program's.
    members: Vec<Vec<(String, Item)>>,
    main_entry: usize,
    is_scanned: bool,
}

impl Description {
    pub fn of(reach: &Reach, entries: &[PathEntry], main_class: Type) -> Result<Self> {
        let mut description = Self { notes: Vec::new(), index: None, resources: Vec::new() };
        description.notes.extend(reach.scanning_note().map(Note::warning));
        description.notes.extend(signature_note(reach, entries));
        if reach.passes(PACKAGES) {
            description.resources =
                packages::resources(entries, |ty| reach.usage.contains_key(&ty));
        }
        if reach.passes(LOCATIONS) {
            description.add("fulmar/locations", Vec::new());
        }
        if reach.passes(INDEX) {
            description.list(reach, entries, main_class)?;
        }
        Ok(description)
    }

    fn list(&mut self, reach: &Reach, entries: &[PathEntry], main_class: Type) -> Result<()> {
        let (uses, is_readable) = (&reach.class_files, reach.passes(INFLATER));
        let reads_all = reach.reads_class_files();
        let sees_jars_classes = reach.passes(LOCATIONS) || uses.are_named() || reads_all;
        let mut store = ClassFileStore::default();
        let mut members = Vec::new();
        for entry in entries {
            let mut items = Vec::new();
            for (path, member) in &entry.members {
                let item = match member {
                    Member::Folder => Item::Folder,
                    &Member::Resource(index) => Item::Resource { ordinal: index, size: 0 },
                    &Member::LeftOut { size } => Item::Listed { size },
                    Member::Class(..) if entry.is_jar && !sees_jars_classes => continue,
                    Member::Class(_, Some(bytes))
                        if is_readable
                            && (reads_all || uses.is_named(path))
                            && !reach.classes.left_out.files.contains_key(path) =>
                    {
                        store.add(bytes)?
                    }
                    Member::Class(_, bytes) => {
                        Item::Listed { size: bytes.as_ref().map_or(0, Vec::len) }
                    }
                };
                items.push((path.clone(), item));
            }
            members.push(items);
        }
        let stored = store.finish();
        let note = reach.class_file_reader().filter(|_| !stored.is_empty()).map(|reader| {
            let (reader, size) = (reader.binary_name(), stored.len());
            Note::harmless(format!(
                "{reader} reads class files, so the inputs' are packed too, in {size} bytes; --without 'resource:**/*.class' leaves them out"
            ))
        });
        self.notes.extend(note);
        if !stored.is_empty() {
            self.add(CLASS_FILES, stored);
        }
        let has_main = |entry: &PathEntry| entry.classes().any(|ty| ty == main_class);
        let main_entry = entries.iter().position(has_main).unwrap_or_default();
        let asks =
            entries.get(main_entry).is_some_and(|it| it.classes().any(|ty| uses.locates(ty)));
        self.notes.extend(uses.scanner().filter(|_| asks).map(|scanner| {
            let scanner = scanner.binary_name();
            Note::warning(format!(
                "{scanner} scans for classes, so the main class's code source is FILE@ENTRY; for the packed FILE, take the part before its last @"
            ))
        }));
        self.index = Some(Listing { members, main_entry, is_scanned: uses.scanner().is_some() });
        Ok(())
    }

    fn add(&mut self, name: &str, contents: Vec<u8>) {
        self.resources.push(Resource { name: name.to_owned(), contents });
    }

    /// Appends its own resources to the library's, and then the program's.
    pub fn append(
        self,
        resources: &mut Vec<Resource>,
        entries: &[PathEntry],
        program: Vec<Resource>,
    ) -> Result<()> {
        resources.extend(self.resources);
        if let Some(Listing { members, main_entry, is_scanned }) = self.index {
            let mut counts = FxHashMap::<&str, usize>::default();
            let mut ordinals = Vec::new();
            for resource in resources.iter().chain(&program) {
                let count = counts.entry(&resource.name).or_default();
                ordinals.push(*count);
                *count += 1;
            }
            let placed = |(path, item)| match item {
                Item::Resource { ordinal: index, .. } => {
                    let (ordinal, size) =
                        (ordinals[resources.len() + index], program[index].contents.len());
                    (path, Item::Resource { ordinal, size })
                }
                other => (path, other),
            };
            let mut index = Index::default();
            for (entry, members) in entries.iter().zip(members) {
                index.add_entry(&entry.name, entry.is_jar, members.into_iter().map(placed));
            }
            let contents = index.write(main_entry, (!is_scanned).then_some(main_entry))?;
            resources.push(Resource { name: "fulmar/class-path".to_owned(), contents });
        }
        resources.extend(program);
        Ok(())
    }
}

fn signature_note(reach: &Reach, entries: &[PathEntry]) -> Option<Note> {
    let questions = "java.{lang.Class,security.CodeSource}#get{Signers,CodeSigners,Certificates}";
    let callee = reach.report.program_call(&questions.parse().expect("it is a pattern"))?;
    let jar = &entries.iter().find(|entry| entry.is_signed)?.name;
    let callee = callee.0.name;
    Some(Note::warning(format!(
        "the program calls {callee}, and {jar} has lost its signature; check that it accepts unsigned classes"
    )))
}
