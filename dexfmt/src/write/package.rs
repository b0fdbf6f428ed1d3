//! Writes the self-contained file.

use super::file::{seal, unsealed};
use super::sections::set_words;
use super::{OLDEST_VERSION, WriteError};
use crate::Dex;
use crate::layout::{MAGIC_SIZE, header};
use crate::model::{Class, Type};
use crate::packed::{CONTAINER_VERSION, DESCRIPTIONS, MAGIC, MAIN_CLASS, Row};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Of the link section, and of each dex file, class table and content in it.
const ALIGNMENT: usize = 8;

/// What a program needs beside its classes.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// The version of the VM's natives that the class library needs.
    pub interface_version: u32,
    pub main_class: Option<Type>,
    pub metadata: BTreeMap<String, Vec<u8>>,
    /// In class-path order. A name may occur more than once.
    pub resources: Vec<Resource>,
    /// What reflection knows of each class, in a format that is the kernel's own.
    pub descriptions: BTreeMap<Type, Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// A path such as `META-INF/MANIFEST.MF`.
    pub name: String,
    pub contents: Vec<u8>,
}

impl Package {
    /// The file that [`Packed::open`](crate::Packed::open) reads, with as many dex files in it as
    /// the classes need.
    pub fn write<'a>(
        &self,
        classes: impl IntoIterator<Item = &'a Class>,
    ) -> Result<Vec<u8>, WriteError> {
        let mut groups = super::split(classes, |_| false)?;
        let first = unsealed(groups.remove(0), OLDEST_VERSION)?;
        let further = groups.into_iter().map(|classes| super::dex(classes, OLDEST_VERSION));
        let further = further.collect::<Result<Vec<_>, _>>()?;

        let mut metadata: BTreeMap<_, _> =
            self.metadata.iter().map(|(key, value)| (key.as_str(), value.as_slice())).collect();
        metadata.extend(self.main_class.map(|main| (MAIN_CLASS, main.0.mutf8().0)));
        let mut resources: Vec<_> =
            self.resources.iter().map(|each| (each.name.as_str(), &each.contents[..])).collect();
        let names: Vec<_> =
            self.descriptions.keys().map(|ty| format!("{DESCRIPTIONS}{ty}")).collect();
        resources
            .extend(names.iter().zip(self.descriptions.values()).map(|it| (&it.0[..], &it.1[..])));
        resources.sort_by_key(|&(name, _)| name);
        let counts = [1 + further.len(), metadata.len(), resources.len()];

        let mut file = Container(first);
        // The reader that makes the class table needs to be told the size.
        file.set_size();
        let first_table = class_table(&file.0);
        let link = file.append(&MAGIC, ALIGNMENT)[0];
        file.words(&[CONTAINER_VERSION, self.interface_version]);
        file.0.extend_from_within(..MAGIC_SIZE);
        file.words(&counts.map(|count| count as u32));
        let directory =
            file.append(&vec![0; counts.iter().sum::<usize>() * size_of::<Row>()], 4)[0];

        let mut rows: Vec<Row> = vec![[[0, 0], file.append(&first_table, ALIGNMENT)]];
        for dex in &further {
            rows.push([file.append(dex, ALIGNMENT), file.append(&class_table(dex), ALIGNMENT)]);
        }
        let named: Vec<_> = metadata.into_iter().chain(resources).collect();
        // The names lie together, so that a search touches few pages.
        let names: Vec<_> = named.iter().map(|(name, _)| file.append(name.as_bytes(), 1)).collect();
        let mut shared = FxHashMap::default();
        for (name, (_, contents)) in names.into_iter().zip(named) {
            let span = shared.entry(contents).or_insert_with(|| file.append(contents, ALIGNMENT));
            rows.push([name, *span]);
        }

        let size = file.set_size();
        rows[0][0] = [0, size];
        set_words(&mut file.0, directory as usize, rows.as_flattened().as_flattened());
        set_words(&mut file.0, header::LINK, &[size.wrapping_sub(link), link]);
        seal(&mut file.0)?;
        Ok(file.0)
    }
}

/// Sizes and offsets may wrap: sealing refuses a file that is so large.
struct Container(Vec<u8>);

impl Container {
    /// Returns the offset and the size.
    fn append(&mut self, bytes: &[u8], alignment: usize) -> [u32; 2] {
        let start = self.0.len().next_multiple_of(alignment);
        self.0.resize(start, 0);
        self.0.extend_from_slice(bytes);
        [start as u32, bytes.len() as u32]
    }

    fn words(&mut self, words: &[u32]) {
        self.append(bytemuck::cast_slice(words), 4);
    }

    fn set_size(&mut self) -> u32 {
        let size = self.0.len() as u32;
        set_words(&mut self.0, header::FILE_SIZE, &[size]);
        size
    }
}

/// For each type, the index of the class that defines it, or 0xffff.
fn class_table(dex: &[u8]) -> Vec<u8> {
    let dex = Dex::parse(dex).expect("the writer's output is readable");
    let mut table = vec![u16::MAX; dex.type_count()];
    for (index, class) in dex.classes().enumerate() {
        table[class.ty.as_usize()] = index as u16;
    }
    bytemuck::cast_slice(&table).to_vec()
}
