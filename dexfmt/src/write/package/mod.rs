//! Writes the self-contained file.

mod blocks;
mod draft;
mod plain;
mod resources;
mod shares;
pub mod tamper;

pub use draft::Draft;
pub use shares::{Grade, Owner, Share};

pub(super) use blocks::Block;

use std::collections::BTreeMap;

use bytemuck::Pod;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{seal, unsealed};
use super::reserve::Reserve;
use super::sections::set_words;
use super::{OLDEST_VERSION, WriteError};
use crate::Dex;
use crate::layout::{MAGIC_SIZE, header};
use crate::model::{Class, MethodRef, Training, Type};
use crate::packed::blocks::BlockIdx;
use crate::packed::graded::{Header, Span, head_checksum};
use crate::packed::{CONTAINER_VERSION, MAGIC};
use crate::reserve::Finding;
use shares::Shares;

/// The container, and the contents of a block that is read in place, start at a multiple of this.
const ALIGNMENT: usize = 8;
/// Linked records hold their own addresses, so a dex that grows a little should not move them.
const PREPARED_ALIGNMENT: usize = 4096;

/// What a program needs beside its classes.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// The version of the VM's natives that the class library needs.
    pub interface_version: u32,
    /// In class-path order. A name may occur more than once.
    pub resources: Vec<Resource>,
    /// What reflection knows of a class beyond its members. Only the class library reads it.
    pub descriptions: BTreeMap<Type, Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// A path such as `META-INF/MANIFEST.MF`.
    pub name: String,
    pub contents: Vec<u8>,
}

/// Where things go. All that it does not name is in the reserve.
#[derive(Default)]
pub struct Plan {
    /// The classes for the dex, as far as it has room: the first are the most wanted.
    pub plain_classes: Vec<Type>,
    /// Those of their methods whose code is there too. The others are *deferred*.
    pub plain_methods: FxHashSet<MethodRef>,
    /// The classes that are linked, to which the prepared records are ascribed.
    pub prepared_classes: FxHashSet<Type>,
    /// The application's own, which may change with each build. Little else should change with them.
    pub own_classes: FxHashSet<Type>,
    /// The verifier's verdicts on the [`Draft`]. A method that has any is never plain.
    pub findings: FxHashMap<MethodRef, Vec<Finding>>,
    /// Empty for a program that has not been trained.
    pub training: Training,
    /// The most bytes of machine code, with its records, to compile from the training.
    pub code_budget: usize,
    /// Those that training saw loaded, in that order. The ones in the reserve lie together.
    pub used_classes: Vec<Type>,
    pub reads: Reads,
}

/// What training saw read from the reserve, beside classes and code. It is stored to be read in place.
#[derive(Clone, Default)]
pub struct Reads {
    pub descriptions: FxHashSet<Type>,
    /// A resource's name, and the number of one of its blocks, in order of first use.
    pub resource_blocks: Vec<(String, u32)>,
    /// The most that those may take. Any further ones stay compressed.
    pub resource_bytes: usize,
}

impl Plan {
    /// Whether a method's code is in the dex, if its class is.
    pub(super) fn is_plain(&self, method: MethodRef) -> bool {
        self.plain_methods.contains(&method) && !self.findings.contains_key(&method)
    }
}

pub struct Written {
    pub bytes: Vec<u8>,
    /// They add up to all the bytes.
    pub shares: Vec<Share>,
}

impl Package {
    /// The file that [`Packed::open`](crate::Packed::open) reads. `prepare` is given its dex, and the
    /// offset at which what it returns will lie.
    pub fn write(
        &self,
        draft: &Draft,
        plan: &Plan,
        prepare: impl FnOnce(Dex, u32) -> Vec<u8>,
    ) -> Result<Written, WriteError> {
        let plain = plain::classes(draft.classes, plan);
        let ran = plan.training.code_order();
        let dex_bytes = draft::sized(unsealed(plain.iter().collect(), OLDEST_VERSION, &ran)?);
        let class_table = draft::class_table(&dex_bytes);
        let dex = draft::open(&dex_bytes, &class_table);

        let first_block = BlockIdx::RESOURCES.plus(1);
        let reserve = Reserve::new(draft, dex, plan, &self.descriptions, first_block)?;
        let (directory, chunks) = resources::blocks(
            &self.resources,
            &plan.reads,
            first_block.plus(reserve.blocks.len() as u32),
        );
        let dictionaries = reserve.dictionaries;
        let fixed = dictionaries.iter().chain([&directory]).map(|it| Block::in_place(it));
        let blocks: Vec<_> = fixed.chain(reserve.blocks).chain(chunks).collect();

        let mut shares = Shares::default();
        let weigh = |class: &Class| {
            let is_prepared = plan.prepared_classes.contains(&class.ty);
            let grade = if is_prepared { Grade::Prepared } else { Grade::Plain };
            (Owner::Class(class.ty), grade, plain::weight(class))
        };
        shares.divide(dex_bytes.len(), plain.iter().map(weigh));

        let mut file = Container(dex_bytes.clone());
        let link = file.append(&MAGIC, ALIGNMENT)[0];
        file.array(&[CONTAINER_VERSION, self.interface_version]);
        file.0.extend_from_within(..MAGIC_SIZE);
        let header_offset = file.array(&[Header::default()])[0] as usize;
        let mut header = Header {
            class_count: draft.classes.len() as u32,
            deferred_symbols: reserve.deferred_symbols,
            class_table: file.array(&class_table),
            type_ids: file.array(&reserve.dex_ids),
            ..Header::default()
        };
        let prepared = prepare(dex, file.0.len().next_multiple_of(PREPARED_ALIGNMENT) as u32);
        header.prepared = file.append(&prepared, PREPARED_ALIGNMENT);
        let records = plain.iter().filter(|class| plan.prepared_classes.contains(&class.ty));
        let weigh = |it: &Class| (Owner::Class(it.ty), Grade::Prepared, 3 + it.methods.len());
        shares.divide(prepared.len(), records.map(weigh));
        header.type_places = file.array(&reserve.places);
        header.type_tags = file.array(&reserve.tags);
        header.groups = file.array(&reserve.groups);
        header.head_end = file.array(&[0u32])[0];

        header.block_offsets = file.array(&vec![0u32; blocks.len() + 1]);
        let offsets = blocks::append(&mut file.0, &blocks, &dictionaries, &mut shares)?;
        let (mut bytes, size) = (file.0, offsets[blocks.len()]);
        set_words(&mut bytes, header.block_offsets[0] as usize, &offsets);
        set_words(&mut bytes, header_offset, bytemuck::cast_slice(&[header]));
        set_words(&mut bytes, header::LINK, &[size.wrapping_sub(link), link]);
        set_words(&mut bytes, header::FILE_SIZE, &[size]);
        let checksum = head_checksum(&bytes[..header.head_end as usize]).expect("it has a header");
        set_words(&mut bytes, header.head_end as usize, &[checksum]);
        seal(&mut bytes)?;
        Ok(Written { shares: shares.finish(bytes.len()), bytes })
    }
}

/// Sizes and offsets may wrap: sealing refuses a file that is so large.
struct Container(Vec<u8>);

impl Container {
    fn append<T: Pod>(&mut self, values: &[T], alignment: usize) -> Span {
        let start = self.0.len().next_multiple_of(if values.is_empty() { 1 } else { alignment });
        self.0.resize(start, 0);
        self.0.extend_from_slice(bytemuck::cast_slice(values));
        [start as u32, values.len() as u32]
    }

    fn array<T: Pod>(&mut self, values: &[T]) -> Span {
        self.append(values, align_of::<T>())
    }
}
