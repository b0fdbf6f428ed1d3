//! Names the owners of a packed file's bytes, and the jar or module that each came from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use dexfmt::AccessFlags;
use dexfmt::model::{Class, Type};
use dexfmt::write::{Grade, Owner, Share};
use rustc_hash::FxHashMap;

use crate::input::{Member, PathEntry};
use crate::link::{self, Linked};
use crate::types::{host, package};

/// The sources of what no jar or module has.
const GENERATED: &str = "(generated classes)";
const DATA: &str = "(data tables)";
const CLASS_FILES: &str = "(class files)";
const CONTAINER: &str = "(container)";

/// The names of [`Size::bytes`]: the three grades, and resources of any grade.
pub const KINDS: [&str; 4] = ["prepared", "plain", "reserve", "resources"];
const RESOURCES: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: [usize; KINDS.len()],
    pub classes: usize,
    /// How many resources there are, and their bytes before compression.
    pub files: usize,
    pub expanded: usize,
}

impl Size {
    pub fn total(&self) -> usize {
        self.bytes.iter().sum()
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.bytes.iter_mut().zip(other.bytes).for_each(|(sum, bytes)| *sum += bytes);
        self.classes += other.classes;
        self.files += other.files;
        self.expanded += other.expanded;
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        let mut sum = Self::default();
        sizes.for_each(|size| sum += size);
        sum
    }
}

/// A class, a resource, or the container's own bytes.
pub struct Item<'a> {
    /// A jar, a folder, or a module of the class library.
    pub source: &'a str,
    /// A package, or a folder with a slash at each end. The container has none.
    pub group: String,
    /// Its name in the group.
    pub name: &'a str,
    pub size: Size,
}

/// The items add up to the file.
pub struct Breakdown<'a>(pub(super) Vec<Item<'a>>);

impl<'a> Breakdown<'a> {
    pub fn of(linked: &'a Linked, shares: &[Share]) -> Self {
        let mut bytes = FxHashMap::<_, [usize; KINDS.len()]>::default();
        for share in shares {
            let kind = match (share.owner, share.grade) {
                (Owner::Resource(_), _) => RESOURCES,
                (_, Grade::Prepared) => 0,
                (_, Grade::Plain) => 1,
                (_, Grade::Reserve) => 2,
            };
            bytes.entry(share.owner).or_default()[kind] += share.bytes;
        }
        let size = |owner| Size {
            bytes: bytes.get(&owner).copied().unwrap_or_default(),
            ..Size::default()
        };

        let sources = Sources::new(&linked.class_path);
        let classes = linked.classes.iter().map(|class| Item {
            source: sources.of_class(class),
            group: package(class.ty).map_or("(default)".into(), |name| name.replace('/', ".")),
            name: last_part(class.ty.internal_name()),
            size: Size { classes: 1, ..size(Owner::Class(class.ty)) },
        });
        let library_count = linked.package.resources.len() - sources.resources.len();
        let resources = linked.package.resources.iter().enumerate().map(|(index, resource)| {
            let (path, name) = (&resource.name, last_part(&resource.name));
            let source = match index.checked_sub(library_count) {
                Some(own) => sources.resources[&own],
                None if path == link::CLASS_FILES => CLASS_FILES,
                None => library_source(path),
            };
            let expanded = resource.contents.len();
            Item {
                source,
                group: format!("/{}", &path[..path.len() - name.len()]),
                name,
                size: Size { files: 1, expanded, ..size(Owner::Resource(index)) },
            }
        });
        let container = Item {
            source: CONTAINER,
            group: String::new(),
            name: "",
            size: size(Owner::Container),
        };
        Self(classes.chain(resources).chain([container]).collect())
    }
}

/// The items that have the same key, with their sum. The largest come first.
pub fn grouped<'a, 'b, K: Ord>(
    items: impl IntoIterator<Item = &'a Item<'b>>,
    key: impl Fn(&'a Item<'b>) -> K,
) -> Vec<(K, Size, Vec<&'a Item<'b>>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    items.into_iter().for_each(|item| groups.entry(key(item)).or_default().push(item));
    let summed = |(key, items): (K, Vec<&'a Item<'b>>)| {
        (key, items.iter().map(|item| item.size).sum::<Size>(), items)
    };
    let mut groups = Vec::from_iter(groups.into_iter().map(summed));
    groups.sort_by_key(|(_, size, _)| Reverse(size.total()));
    groups
}

/// The module of the nearest package around one of the library's resources.
fn library_source(path: &str) -> &'static str {
    let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]);
    folders.find_map(link::module_of).filter(|_| !path.starts_with("fulmar/")).unwrap_or(DATA)
}

fn last_part(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The labels of the inputs that hold the program's classes and resources.
#[derive(Default)]
struct Sources<'a> {
    classes: FxHashMap<Type, &'a str>,
    /// By their indices among the program's.
    resources: FxHashMap<usize, &'a str>,
}

impl<'a> Sources<'a> {
    fn new(entries: &'a [PathEntry]) -> Self {
        let mut sources = Self::default();
        for entry in entries {
            for (_, member) in &entry.members {
                match *member {
                    Member::Class(Some(ty), _) => {
                        _ = sources.classes.entry(ty).or_insert(&entry.label)
                    }
                    Member::Resource(index) => _ = sources.resources.insert(index, &entry.label),
                    _ => {}
                }
            }
        }
        sources
    }

    /// A class that the packer has made, such as a lambda's, goes with its host.
    fn of_class(&self, class: &Class) -> &'a str {
        let mut hosts = std::iter::successors(Some(class.ty), |&ty| host(ty));
        let source = match class.access.contains(AccessFlags::LIBRARY) {
            true => link::module_of(class.ty.internal_name()),
            false => hosts.find_map(|ty| self.classes.get(&ty).copied()),
        };
        source.unwrap_or(GENERATED)
    }
}
