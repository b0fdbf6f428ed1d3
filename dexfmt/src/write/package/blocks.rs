//! Trains the dictionaries, and compresses and frames blocks.

use std::borrow::Cow;

use rayon::prelude::*;
use zstd_safe::{CCtx, CDict, CParameter, FrameFormat};

use super::shares::Shares;
use super::{ALIGNMENT, Grade, Owner};
use crate::packed::blocks::{Coding, Dictionary, MAX_SIZE, checksum};
use crate::write::WriteError;
use crate::write::sections::Item;

/// Higher levels gain under 1% on blocks this small, and take twice as long.
const LEVEL: i32 = 16;
/// A dictionary is resident, and takes 27 KB more once it is in use, so fewer bytes get none.
const MIN_BYTES_FOR_DICTIONARY: usize = 128 << 10;
const MAX_DICTIONARY_SIZE: usize = 64 << 10;
const SAMPLE_BYTES_PER_DICTIONARY_BYTE: usize = 16;

pub(in crate::write) struct Block<'a> {
    pub contents: Cow<'a, [u8]>,
    /// It is stored all the same if that is no larger.
    pub coding: Coding,
    /// Each with its weight.
    pub owners: Vec<(Owner, usize)>,
    /// Whether its dictionary may be trained on it. Every block changes with its dictionary, so that
    /// must not depend on what changes from one build of a program to the next.
    pub is_sample: bool,
}

impl<'a> Block<'a> {
    pub(super) fn stored(contents: &'a [u8]) -> Self {
        let (contents, owners) = (contents.into(), Vec::new());
        Self { contents, coding: Coding::Stored, owners, is_sample: false }
    }
}

/// In the order of [`Dictionary::ALL`]. One that would not pay is empty.
pub(super) fn train(blocks: &[Block]) -> Vec<Vec<u8>> {
    let train = |kind: Dictionary| {
        let is_sample = |it: &&Block| it.is_sample && it.coding == Coding::Zstandard(Some(kind));
        let mut samples: Vec<&[u8]> =
            blocks.iter().filter(is_sample).map(|block| &*block.contents).collect();
        let total: usize = samples.iter().map(|sample| sample.len()).sum();
        if total < MIN_BYTES_FOR_DICTIONARY {
            return Vec::new();
        }
        let size = MAX_DICTIONARY_SIZE.min(1 << (total / SAMPLE_BYTES_PER_DICTIONARY_BYTE).ilog2());
        // The same blocks come first, whatever others there are.
        samples.sort_by_cached_key(|sample| checksum(sample));
        let (mut bytes, mut sizes) = (Vec::new(), Vec::new());
        for sample in samples.into_iter().filter(|sample| sample.len() <= size) {
            if bytes.len() < size * SAMPLE_BYTES_PER_DICTIONARY_BYTE {
                bytes.extend_from_slice(sample);
                sizes.push(sample.len());
            }
        }
        let mut dictionary = Vec::with_capacity(size);
        // It fails if the samples have too little in common.
        zstd_safe::train_from_buffer(&mut dictionary, &bytes, &sizes)
            .map_or(Vec::new(), |_| dictionary)
    };
    Dictionary::ALL.into_par_iter().map(train).collect()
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
        let coding = compressed.as_ref().map_or(Coding::Stored, |&(coding, _)| coding);
        let mut frame = Item::default();
        let number = Coding::ALL.iter().position(|&it| it == coding).expect("all are listed");
        frame.u8(number as u8).uleb(block.contents.len() as u32);
        if block.coding == Coding::Stored {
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
