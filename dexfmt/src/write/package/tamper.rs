//! Lets tests and fuzzers change a file so that the change reaches its readers.

use std::ops::Range;

use super::{Block, Shares, blocks};
use crate::Packed;
use crate::layout::{self, MAGIC_SIZE, header};
use crate::packed::blocks::{BlockIdx, checksum};
use crate::packed::graded::{Header, head_checksum};
use crate::packed::{Container, MAGIC};
use crate::read::Cursor;
use crate::write::sections::set_words;

/// Gives any bytes the sizes and checksums that suit them, as far as they have the layout of a dex
/// or a packed file.
pub fn reseal(file: &mut [u8]) {
    if file.len() < header::MAP {
        return;
    }
    let size = file.len() as u32;
    set_words(file, header::FILE_SIZE, &[size]);
    if let Some((link, graded)) = graded_header(file) {
        set_words(file, header::LINK, &[size - link]);
        for range in block_ranges(file) {
            if let Some((stated, rest)) = file[range].split_first_chunk_mut() {
                *stated = checksum(rest).to_le_bytes();
            }
        }
        if let Some((head, rest)) = file.split_at_mut_checked(graded.head_end as usize)
            && let (Some(checksum), Some(stated)) = (head_checksum(head), rest.first_chunk_mut())
        {
            *stated = checksum.to_le_bytes();
        }
    }
    set_words(file, header::CHECKSUM, &[layout::checksum(file)]);
}

/// Where a graded file's blocks lie. Any other bytes have none.
pub fn block_ranges(file: &[u8]) -> Vec<Range<usize>> {
    let [table, count] = graded_header(file).map_or([0; 2], |(_, header)| header.block_offsets);
    let offsets: &[u32] = Cursor::new(file, table, "container").slice(count).unwrap_or_default();
    let ranges = offsets.windows(2).map(|pair| pair[0] as usize..pair[1] as usize);
    ranges.filter(|range| file.get(range.clone()).is_some()).collect()
}

/// An intact graded file, with every block stored. A change to compressed bytes seldom gets past the codec.
pub fn uncompressed(file: &[u8]) -> Option<Vec<u8>> {
    let Container::Graded(container) = Packed::open(file, u32::MAX).ok()?.container else {
        return None;
    };
    let (ranges, mut expander) = (block_ranges(file), container.expander(None));
    let expand = |index| Some(expander.block(BlockIdx(index)).ok()?.to_vec());
    let contents = (0..ranges.len() as u32).map(expand).collect::<Option<Vec<_>>>()?;
    let stored: Vec<_> = contents.iter().map(|contents| Block::in_place(contents)).collect();

    let mut result = file[..ranges.first()?.start].to_vec();
    let offsets = blocks::append(&mut result, &stored, &[], &mut Shares::default()).ok()?;
    set_words(&mut result, graded_header(file)?.1.block_offsets[0] as usize, &offsets);
    reseal(&mut result);
    Some(result)
}

/// With the offset of the link section, and unchecked.
fn graded_header(file: &[u8]) -> Option<(u32, Header)> {
    let [_, link] = Cursor::new(file, header::LINK as u32, "header").read::<[u32; 2]>().ok()?;
    let mut cursor = Cursor::new(file, link, "container");
    let (magic, [version, _]) = (cursor.read::<[u8; 8]>().ok()?, cursor.read::<[u32; 2]>().ok()?);
    cursor.read::<[u8; MAGIC_SIZE]>().ok()?;
    (magic == MAGIC && version > 1).then_some((link, cursor.read().ok()?))
}
