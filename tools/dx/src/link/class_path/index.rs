//! The tree of the class path's files, which `fulmar.classpath.Node` reads.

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
    ListedClassFile {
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
            Self::ListedClassFile { size } => (5, size),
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
            Self::ListedClassFile { .. } => 1,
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
        // Where each folder's count and rows are, in words. An entry's size comes just before.
        let jar_sizes: FxHashMap<_, _> = self.entries.iter().map(|it| (it.1, it.2)).collect();
        let mut end = HEADER_WORDS + 1 + 2 * self.entries.len();
        let mut blocks = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().filter(|it| it.1.item.is_folder()) {
            blocks[index] = end + usize::from(jar_sizes.contains_key(&index));
            end = blocks[index] + 1 + 2 * node.children.len();
        }

        let mut names = Names { start: end * WORD, ..Names::default() };
        let mut row = |name: &Name, node: usize| {
            [names.add(name), self.nodes[node].item.encode(blocks[node] * WORD)]
        };
        let root = Item::Folder.encode(HEADER_WORDS * WORD);
        let no_entry = u32::MAX as usize;
        let mut words =
            vec![0, root, main_entry, packed_file_entry.unwrap_or(no_entry), self.entries.len()];
        words.extend(self.entries.iter().flat_map(|(name, node, _)| row(name, *node)));
        for (index, node) in self.nodes.iter().enumerate().filter(|it| it.1.item.is_folder()) {
            words.extend(jar_sizes.get(&index));
            words.push(node.children.len());
            words.extend(node.children.iter().flat_map(|(name, &child)| row(name, child)));
        }
        ensure!(
            words.iter().all(|&word| u32::try_from(word).is_ok())
                && jar_sizes.values().all(|&size| i32::try_from(size).is_ok()),
            "the class path is too large: an input's files come to 2 GiB"
        );
        let words = words.into_iter().flat_map(|word| (word as u32).to_le_bytes());
        Ok(words.chain(names.bytes).collect())
    }
}

/// The distinct names, each as a Java string holds its text.
#[derive(Default)]
struct Names {
    /// The offset of `bytes` in the index.
    start: usize,
    bytes: Vec<u8>,
    known: FxHashMap<Name, usize>,
}

impl Names {
    /// Returns the name's offset, above a bit that is set if it is not in Latin-1.
    fn add(&mut self, name: &Name) -> usize {
        *self.known.entry(name.clone()).or_insert_with(|| {
            let offset = self.start + self.bytes.len();
            let is_wide = name.iter().any(|&unit| unit > u8::MAX.into());
            self.bytes.extend((name.len() as u16).to_le_bytes());
            for unit in name {
                self.bytes.extend(&unit.to_le_bytes()[..1 + usize::from(is_wide)]);
            }
            offset << 1 | usize::from(is_wide)
        })
    }
}
