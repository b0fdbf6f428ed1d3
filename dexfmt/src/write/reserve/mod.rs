//! Writes the [reserve](crate::reserve).

mod code;
mod dictionaries;
mod groups;
mod record;
mod symbols;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::WriteError;
use super::package::{Block, Draft, Owner, Plan};
use crate::lift::Lifter;
use crate::model::Type;
use crate::packed::blocks::BlockIdx;
use crate::reserve::{Directory, FIRST_GROUP, name_hash};
use crate::{Dex, TypeIdx};
use code::Used;
use record::{Record, Recorder};
use symbols::{Declarations, Symbols};

/// Why reading a draft cannot fail.
const READABLE: &str = "the writer's output is readable";

/// What training saw of a record. Those of one kind lie together, so that a block serves many uses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    Described,
    Loaded,
    Unused,
}

pub(super) struct Reserve {
    /// The four tables of the directory.
    pub dex_ids: Vec<u32>,
    pub places: Vec<u16>,
    pub tags: Vec<u8>,
    pub groups: Vec<u32>,
    pub blocks: Vec<Block<'static>>,
    pub dictionaries: Vec<Vec<u8>>,
    pub deferred_symbols: u32,
}

impl Reserve {
    /// Holds all of the draft that `dex` does not.
    pub fn new(
        draft: &Draft,
        dex: Dex,
        plan: &Plan,
        descriptions: &BTreeMap<Type, Vec<u8>>,
        first_block: BlockIdx,
    ) -> Result<Self, WriteError> {
        let files: Vec<_> = draft.files().into_iter().map(Lifter::new).collect();
        let (dex, declarations) = (Lifter::new(dex), Declarations::new(&files));
        let dex_types: Vec<_> = types_of(&dex).collect();
        let plain: FxHashSet<_> =
            dex.dex().classes().map(|class| dex_types[class.ty.as_usize()]).collect();
        let symbols = Symbols::new(&files, &declarations, &plain, &plan.own_classes)?;

        let recorder = Recorder { symbols: &symbols, plan, descriptions };
        let classes = &declarations.classes;
        let mut records = in_order(classes.par_iter().map(|class| recorder.class(class)))?;
        let libraries = records.iter().filter(|it| !plan.own_classes.contains(&it.name));
        let dictionaries = dictionaries::train(libraries.collect());

        let in_dex = classes.par_iter().filter(|class| plain.contains(&class.ty));
        let remainders = in_order(in_dex.map(|class| recorder.remainder(class)))?;
        let mut deferred = Used::default();
        remainders.iter().for_each(|remainder| deferred.add(&remainder.used));
        records.retain(|record| !plain.contains(&record.name));
        records.extend(remainders);

        let in_dex: FxHashSet<_> = dex_types.iter().collect();
        let undefined = symbols.undefined.iter().filter(|ty| !in_dex.contains(ty));
        records.extend(undefined.map(|&ty| recorder.members(ty, &[], &[])));
        for (&ty, (fields, methods)) in &symbols.absent {
            records.push(recorder.members(ty, fields, methods));
        }
        let first_uses: FxHashMap<_, _> = plan.used_classes.iter().copied().zip(0..).collect();
        let usage = |record: &Record| match record.owner {
            Owner::Class(ty) if plan.reads.descriptions.contains(&ty) => Usage::Described,
            _ if first_uses.contains_key(&record.name) => Usage::Loaded,
            _ => Usage::Unused,
        };
        records.sort_by_cached_key(|it| (usage(it), first_uses.get(&it.name).copied(), it.name));

        let (mut places, mut tags) = (vec![0; symbols.id_count], vec![0; symbols.id_count]);
        let mut enter = |name: Type, place| {
            let id = symbols.id(name).get() as usize;
            (places[id], tags[id]) = (place, Directory::tag(name_hash(name.0.mutf8().0)));
        };
        dex_types.iter().zip(1..).for_each(|(&ty, place)| enter(ty, place));
        let (mut groups, mut blocks) = (Vec::new(), Vec::new());
        for group in
            records.chunk_by(|one, next| usage(one) == usage(next)).flat_map(groups::divide)
        {
            let place = u16::try_from(groups.len()).ok().and_then(|it| it.checked_add(FIRST_GROUP));
            let place = place.ok_or(WriteError::TooManyTypes)?;
            group.iter().for_each(|record| enter(record.name, place));
            groups.push(first_block.plus(blocks.len() as u32).0);
            blocks.extend(groups::blocks(group, usage(&group[0]) == Usage::Described));
        }
        let dex_ids = dex_types.iter().map(|&ty| symbols.id(ty).get()).collect();
        let deferred_symbols = deferred.most() as u32;
        Ok(Self { dex_ids, places, tags, groups, blocks, dictionaries, deferred_symbols })
    }
}

/// The error is that of the first class that has one, whichever thread comes to it.
fn in_order(
    records: impl ParallelIterator<Item = Result<Record, WriteError>>,
) -> Result<Vec<Record>, WriteError> {
    records.collect::<Vec<_>>().into_iter().collect()
}

fn types_of<'a>(file: &'a Lifter) -> impl Iterator<Item = Type> + 'a {
    (0..file.dex().type_count() as u32).map(|index| file.ty(TypeIdx(index)).expect(READABLE))
}
