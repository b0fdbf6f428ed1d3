//! Cuts resources into blocks, and lists them.

use rustc_hash::FxHashMap;

use super::{Block, Owner, Reads, Resource};
use crate::packed::blocks::{BlockIdx, Coding};
use crate::packed::resources::{CHUNK_SIZE, Row};

/// The directory, and the blocks, of which the first will be `first`. Equal contents are stored once.
pub(super) fn blocks<'a>(
    resources: &'a [Resource],
    reads: &Reads,
    first: BlockIdx,
) -> (Vec<u8>, Vec<Block<'a>>) {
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

    let name_of = |row: &Row| &names[row.name_offset as usize..][..row.name_size as usize];
    let mut room = reads.resource_bytes;
    for (name, number) in &reads.resource_blocks {
        let from_name = &rows[rows.partition_point(|row| name_of(row) < name.as_bytes())..];
        let named = from_name.iter().take_while(|row| name_of(row) == name.as_bytes());
        for row in named.filter(|row| *number < row.size.div_ceil(CHUNK_SIZE as u32)) {
            let block = &mut blocks[(row.first_block - first.0 + number) as usize];
            if block.coding != Coding::InPlace && block.contents.len() <= room {
                room -= block.contents.len();
                block.coding = Coding::InPlace;
            }
        }
    }
    let count = (rows.len() as u32).to_le_bytes();
    ([&count, bytemuck::cast_slice(&rows), &names[..]].concat(), blocks)
}
