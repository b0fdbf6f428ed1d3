//! Trains the dictionaries.
//!
//! Every block changes with its dictionary. So that patches stay small, the samples come only from
//! libraries, are the same whatever their grade, and do not depend on their neighbours.

use rayon::prelude::*;

use super::groups::CODE_BYTES;
use super::record::Record;
use crate::packed::blocks::Dictionary;
use crate::reserve::name_hash;
use crate::write::sections::Item;

/// A dictionary is resident, and takes 27 KB more once it is in use, so fewer bytes get none.
const MIN_TOTAL_BYTES: usize = 128 << 10;
const SAMPLE_BYTES_PER_BYTE: usize = 16;

/// In the order of [`Dictionary::ALL`]. One that would not pay is empty.
pub(super) fn train(mut classes: Vec<&Record>) -> Vec<Vec<u8>> {
    // The same classes come first, whatever others there are.
    classes.sort_by_cached_key(|class| (name_hash(class.name.0.mutf8().0), class.name));
    let train = |kind| train_on(kind, classes.iter().flat_map(|it| sample(kind, it)).collect());
    Dictionary::ALL.into_par_iter().map(train).collect()
}

/// In pieces of about the size of a block.
fn sample(kind: Dictionary, class: &Record) -> Vec<Vec<u8>> {
    let parts = match kind {
        Dictionary::Entries => vec![class.heading.as_bytes(), class.members.as_bytes()],
        Dictionary::Code => class.slots.iter().map(Item::as_bytes).collect(),
        Dictionary::Descriptions => vec![&class.description[..]],
        Dictionary::Lines => vec![class.lines.as_bytes()],
    };
    parts.concat().chunks(CODE_BYTES).map(<[u8]>::to_vec).collect()
}

fn train_on(kind: Dictionary, mut samples: Vec<Vec<u8>>) -> Vec<u8> {
    let total: usize = samples.iter().map(Vec::len).sum();
    if total < MIN_TOTAL_BYTES {
        return Vec::new();
    }
    // Larger ones save less than they take. Line tables share little but the frequencies of bytes.
    let max_size = if kind == Dictionary::Lines { 4 << 10 } else { 64 << 10 };
    let size = max_size.min(1 << (total / SAMPLE_BYTES_PER_BYTE).ilog2());
    let mut taken = 0;
    samples.retain(|sample| {
        taken += sample.len();
        taken <= size * SAMPLE_BYTES_PER_BYTE
    });
    let sizes: Vec<_> = samples.iter().map(Vec::len).collect();
    let mut dictionary = Vec::with_capacity(size);
    // It fails if the samples have too little in common.
    zstd_safe::train_from_buffer(&mut dictionary, &samples.concat(), &sizes)
        .map_or(Vec::new(), |_| dictionary)
}
