//! The tree of the class path's files, which `fulmar.classpath.Node` reads.
//!
//! The kernel reads only the parts that it searches. So each folder's names lie beside its rows, and
//! the folders nearest the roots, through which every search goes, come first.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const KIND_BITS: u32 = 3;
const WORD: usize = size_of::<u32>();
/// The root's row, the main class's entry, and the entry whose code source is the packed file.
const HEADER_WORDS: usize = 4;

/// What `fulmar.classpath.JarImage` adds to each member's data and two copies of its path.
const JAR_MEMBER_BYTES: usize = 30 + 46 + 9;
const JAR_END_BYTES: usize = 22;

#[derive(Clone, Copy)]
pub enum Item {
    Folder,
    /// A folder that has members, and no entry of its own in its jar.
    ImpliedFolder,
    Jar,
    /// `ordinal` counts the earlier resources of its name.
    Resource {
        ordinal: usize,
        size: usize,
    },
    ClassFile {
        word_offset: usize,
        deflated_size: usize,
    },
    /// A file without its bytes.
    Listed {
        size: usize,
    },
}

impl Item {
    /// Its kind and its value. A folder's value is the offset of its children.
    fn encode(self, children: usize) -> usize {
        let (kind, value) = match self {
            Self::Folder => (0, children),
            Self::ImpliedFolder => (1, children),
            Self::Jar => (2, children),
            Self::Resource { ordinal, .. } => (3, ordinal),
            Self::ClassFile { word_offset, .. } => (4, word_offset),
            Self::Listed { size } => (5, size),
        };
        value << KIND_BITS | kind
    }

    fn is_folder(self) -> bool {
        matches!(self, Self::Folder | Self::ImpliedFolder | Self::Jar)
    }

    /// What it adds to a jar, if its path has this many bytes.
    fn bytes_in_jar(self, path: usize) -> usize {
        let data = match self {
            Self::ImpliedFolder => return 0,
            Self::Folder | Self::Jar => 0,
            Self::Resource { size, .. } => size,
            Self::ClassFile { deflated_size, .. } => deflated_size,
            Self::Listed { .. } => 1,
        };
        JAR_MEMBER_BYTES + 2 * path + data
    }
}

/// In UTF-16, which orders names as Java does.
type Name = Vec<u16>;

struct Node {
    item: Item,
    /// The length of its path in UTF-8.
    path_bytes: usize,
    /// Indices of nodes. A folder's name ends with a slash.
    children: BTreeMap<Name, usize>,
}

#[derive(Default)]
pub struct Index {
    /// Each entry's own node comes before those of its members.
    nodes: Vec<Node>,
    /// The name, the node and the size as a jar of each entry, in class-path order.
    entries: Vec<(Name, usize, usize)>,
}

impl Index {
    pub fn add_entry(
        &mut self,
        name: &str,
        is_jar: bool,
        members: impl Iterator<Item = (String, Item)>,
    ) {
        let root = self.push(if is_jar { Item::Jar } else { Item::Folder }, 0);
        let implied = if is_jar { Item::ImpliedFolder } else { Item::Folder };
        for (path, item) in members {
            let mut node = root;
            for name in path.split_inclusive('/') {
                let (next, key) = (self.nodes.len(), name.encode_utf16().collect());
                let path_bytes = self.nodes[node].path_bytes + name.len();
                node = *self.nodes[node].children.entry(key).or_insert(next);
                if node == next {
                    self.push(implied, path_bytes);
                }
            }
            if node != root {
                self.nodes[node].item = item;
            }
        }
        let sizes = self.nodes[root + 1..].iter().map(|it| it.item.bytes_in_jar(it.path_bytes));
        self.entries.push((
            name.encode_utf16().collect(),
            root,
            JAR_END_BYTES + sizes.sum::<usize>(),
        ));
    }

    fn push(&mut self, item: Item, path_bytes: usize) -> usize {
        self.nodes.push(Node { item, path_bytes, children: BTreeMap::new() });
        self.nodes.len() - 1
    }

    pub fn write(&self, main_entry: usize, packed_file_entry: Option<usize>) -> Result<Vec<u8>> {
        let jar_sizes: FxHashMap<_, _> = self.entries.iter().map(|it| (it.1, it.2)).collect();
        let roots: Vec<_> = self.entries.iter().map(|(name, node, _)| (name, *node)).collect();
        let children = |folder: usize| {
            Vec::from_iter(self.nodes[folder].children.iter().map(|(name, &child)| (name, child)))
        };

        // Where each folder's count is. An entry's size comes just before.
        let mut offsets = vec![0; self.nodes.len()];
        let mut end = HEADER_WORDS * WORD + folder_size(&roots);
        let mut folders: Vec<_> = roots.iter().map(|&(_, node)| node).collect();
        let mut placed = 0;
        while let Some(&folder) = folders.get(placed) {
            let rows = children(folder);
            offsets[folder] = end + WORD * usize::from(jar_sizes.contains_key(&folder));
            end = offsets[folder] + folder_size(&rows);
            folders
                .extend(rows.iter().map(|it| it.1).filter(|&it| self.nodes[it].item.is_folder()));
            placed += 1;
        }
        let value = |node: usize| self.nodes[node].item.encode(offsets[node]);
        ensure!(
            (0..self.nodes.len()).all(|node| u32::try_from(value(node)).is_ok())
                && jar_sizes.values().all(|&size| i32::try_from(size).is_ok()),
            "the class path is too large: an input's files come to 2 GiB"
        );

        let mut bytes = Vec::with_capacity(end);
        let (root, no_entry) = (Item::Folder.encode(HEADER_WORDS * WORD), u32::MAX as usize);
        push_words(&mut bytes, [0, root, main_entry, packed_file_entry.unwrap_or(no_entry)]);
        push_folder(&mut bytes, &roots, value);
        for folder in folders {
            push_words(&mut bytes, jar_sizes.get(&folder).copied());
            push_folder(&mut bytes, &children(folder), value);
        }
        Ok(bytes)
    }
}

/// A name in a folder, and the node that has it.
type Row<'a> = (&'a Name, usize);

fn folder_size(rows: &[Row<'_>]) -> usize {
    let row_size = |(name, _): &Row<'_>| 2 * WORD + size_of::<u16>() + name.len() * unit_size(name);
    WORD + rows.iter().map(row_size).sum::<usize>()
}

fn push_folder(bytes: &mut Vec<u8>, rows: &[Row<'_>], value: impl Fn(usize) -> usize) {
    push_words(bytes, [rows.len()]);
    let mut names = Vec::new();
    for (index, &(name, node)) in rows.iter().enumerate() {
        // From the row, so that a change to one folder leaves the others' rows as they were.
        let distance = (rows.len() - index) * 2 * WORD + names.len();
        let unit_size = unit_size(name);
        push_words(bytes, [distance << 1 | (unit_size - 1), value(node)]);
        names.extend((name.len() as u16).to_le_bytes());
        names.extend(name.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(unit_size)));
    }
    bytes.extend(names);
}

/// As a Java string holds its text: in Latin-1 if it can.
fn unit_size(name: &Name) -> usize {
    1 + usize::from(name.iter().any(|&unit| unit > u8::MAX.into()))
}

fn push_words(bytes: &mut Vec<u8>, words: impl IntoIterator<Item = usize>) {
    bytes.extend(words.into_iter().flat_map(|word| (word as u32).to_le_bytes()));
}
