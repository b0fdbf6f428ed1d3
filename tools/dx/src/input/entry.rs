//! What the program will see of one input: the files of a jar or a folder, by their paths.

use dexfmt::model::Type;

use super::manifest::Manifest;

/// The name of every folder, since the name that one happens to have must not change the output.
const FOLDER_NAME: &str = "classes";

/// An entry of the class path. Class files and dex files that are named directly make up a folder.
pub struct PathEntry {
    /// No two entries have the same.
    pub name: String,
    /// How reports name it: as the user did, if it is a folder.
    pub label: String,
    pub is_jar: bool,
    /// Whether it had a signature, which is dropped.
    pub is_signed: bool,
    pub manifest: Manifest,
    /// A folder's path ends with a slash.
    pub members: Vec<(String, Member)>,
}

pub enum Member {
    Folder,
    /// Its index among the inputs' resources.
    Resource(usize),
    /// A resource that `--without` has removed.
    LeftOut {
        size: usize,
    },
    /// The class that it defines, unless it is a module's descriptor. One from dex has no bytes.
    Class(Option<Type>, Option<Vec<u8>>),
}

impl PathEntry {
    /// `jar` is the file's name, and `earlier` are the entries before this one.
    pub(super) fn new(jar: Option<&str>, manifest: Manifest, earlier: &[Self]) -> Self {
        // A colon would divide `java.class.path`, and an exclamation mark a URL.
        let plain = jar.unwrap_or(FOLDER_NAME).replace([':', '!'], "_");
        let is_taken = earlier.iter().any(|entry| entry.name == plain);
        let mut name = if is_taken { format!("{}-{plain}", earlier.len()) } else { plain };
        while earlier.iter().any(|entry| entry.name == name) {
            name.insert(0, '_');
        }
        Self {
            label: name.clone(),
            name,
            is_jar: jar.is_some(),
            is_signed: false,
            manifest,
            members: Vec::new(),
        }
    }

    pub fn classes(&self) -> impl Iterator<Item = Type> {
        self.members.iter().filter_map(|(_, member)| match member {
            Member::Class(ty, _) => *ty,
            _ => None,
        })
    }
}
