//! Cuts resources into blocks, and lists them.

use rustc_hash::FxHashMap;

use super::{Block, Owner, Resource};
use crate::packed::blocks::{BlockIdx, Coding};
use crate::packed::resources::{CHUNK_SIZE, Row};

/// The directory, and the blocks, of which the first will be `first`. Equal contents are stored once.
pub(super) fn blocks(resources: &[Resource], first: BlockIdx) -> (Vec<u8>, Vec<Block<'_>>) {
    let mut sorted: Vec<_> = resources.iter().enumerate().collect();
    sorted.sort_by_key(|(_, resource)| &resource.name);
    let (mut rows, mut names, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let mut shared = FxHashMap::default();
    for (index, Resource { name, contents }) in sorted {
        let first_block = *shared.entry(contents).or_insert_with(|| {
            let start = first.plus(blocks.len() as u32);
            blocks.extend(contents.chunks(CHUNK_SIZE).map(|chunk| Block {
                contents: chunk.into(),
                coding: Coding::Zstandard(None),
                owners: vec![(Owner::Resource(index), 1)],
            }));
            start.0
        });
        let (name_offset, name_size) = (names.len() as u32, name.len() as u32);
        rows.push(Row { name_offset, name_size, first_block, size: contents.len() as u32 });
        names.extend(name.bytes());
    }
    let count = (rows.len() as u32).to_le_bytes();
    ([&count, bytemuck::cast_slice(&rows), &names[..]].concat(), blocks)
}
