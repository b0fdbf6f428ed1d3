//! Compresses and frames blocks.

use std::borrow::Cow;

use rayon::prelude::*;
use zstd_safe::{CCtx, CDict, CParameter, FrameFormat};

use super::shares::Shares;
use super::{ALIGNMENT, Grade, Owner};
use crate::packed::blocks::{Coding, Dictionary, MAX_SIZE, checksum};
use crate::write::WriteError;
use crate::write::sections::Item;

/// Higher levels gain nothing on blocks this small. Level 13 takes half the time, and 3% more bytes.
const LEVEL: i32 = 16;

pub(in crate::write) struct Block<'a> {
    pub contents: Cow<'a, [u8]>,
    /// It is stored all the same if that is no larger.
    pub coding: Coding,
    /// Each with its weight.
    pub owners: Vec<(Owner, usize)>,
}

impl<'a> Block<'a> {
    pub(super) fn in_place(contents: &'a [u8]) -> Self {
        Self { contents: contents.into(), coding: Coding::InPlace, owners: Vec::new() }
    }
}

/// Returns where each block starts, and where the last ends.
pub(super) fn append(
    file: &mut Vec<u8>,
    blocks: &[Block],
    dictionaries: &[Vec<u8>],
    shares: &mut Shares,
) -> Result<Vec<u32>, WriteError> {
    let digest = |bytes: &Vec<u8>| (!bytes.is_empty()).then(|| CDict::create(bytes, LEVEL));
    let dictionaries: Vec<_> = dictionaries.iter().map(digest).collect();
    let compressed: Vec<_> = (blocks.par_iter().with_min_len(64))
        .map_init(Compressor::default, |it, block| it.compress(block, &dictionaries))
        .collect();

    let mut offsets = vec![file.len() as u32];
    for (block, compressed) in blocks.iter().zip(compressed) {
        let coding = match (&compressed, block.coding) {
            (Some((coding, _)), _) => *coding,
            (None, Coding::InPlace) => Coding::InPlace,
            (None, _) => Coding::Stored,
        };
        let mut frame = Item::default();
        let number = Coding::ALL.iter().position(|&it| it == coding).expect("all are listed");
        frame.u8(number as u8).uleb(block.contents.len() as u32);
        if coding == Coding::InPlace {
            let end = file.len() + size_of::<u32>() + frame.len();
            frame.bytes(&[0; ALIGNMENT][..end.next_multiple_of(ALIGNMENT) - end]);
        }
        frame.bytes(compressed.as_ref().map_or(&block.contents, |(_, bytes)| bytes));
        file.extend(checksum(frame.as_bytes()).to_le_bytes());
        file.extend_from_slice(frame.as_bytes());
        offsets.push(u32::try_from(file.len()).map_err(|_| WriteError::TooLarge)?);
        let weights = block.owners.iter().map(|&(owner, weight)| (owner, Grade::Reserve, weight));
        shares.divide(size_of::<u32>() + frame.len(), weights);
    }
    Ok(offsets)
}

/// A context for each dictionary, and one for none.
#[derive(Default)]
struct Compressor<'a>([Option<CCtx<'a>>; 1 + Dictionary::ALL.len()]);

impl<'a> Compressor<'a> {
    /// `None` if the block is to be stored.
    fn compress(
        &mut self,
        block: &Block,
        dictionaries: &'a [Option<CDict<'static>>],
    ) -> Option<(Coding, Vec<u8>)> {
        let Coding::Zstandard(wanted) = block.coding else { return None };
        let dictionary =
            wanted.and_then(|kind| Some((kind, dictionaries[kind as usize].as_ref()?)));
        let kind = dictionary.map(|(kind, _)| kind);
        let context = self.0[kind.map_or(0, |kind| 1 + kind as usize)]
            .get_or_insert_with(|| context(dictionary.map(|(_, dictionary)| dictionary)));
        let size = Some(block.contents.len()).filter(|size| (1..=MAX_SIZE).contains(size))?;
        let mut compressed = Vec::with_capacity(zstd_safe::compress_bound(size));
        context.compress2(&mut compressed, &block.contents).expect("there is room");
        (compressed.len() < size).then_some((Coding::Zstandard(kind), compressed))
    }
}

fn context<'a>(dictionary: Option<&'a CDict<'static>>) -> CCtx<'a> {
    let mut context = CCtx::create();
    // A block's own header says all that a frame's would.
    for parameter in [
        CParameter::CompressionLevel(LEVEL),
        CParameter::Format(FrameFormat::Magicless),
        CParameter::ContentSizeFlag(false),
        CParameter::DictIdFlag(false),
    ] {
        context.set_parameter(parameter).expect("the context is new");
    }
    if let Some(dictionary) = dictionary {
        context.ref_cdict(dictionary).expect("the context is new");
    }
    context
}
