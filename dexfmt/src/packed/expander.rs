//! Expands blocks, and keeps the last few.

use std::borrow::Cow;
use std::collections::VecDeque;

use zstd_safe::{DCtx, DDict, DParameter, FrameFormat};

use super::blocks::{Block, BlockIdx, Blocks, Coding, Dictionary};
use crate::{Error, Result};

/// A class's methods are first run in bursts, and a few dozen classes are at work at a time.
const CACHE_BYTES: usize = 96 << 10;

/// Not zero, or the cache could grow too long to search.
const IN_PLACE_COST: usize = 256;

/// Copies the bytes at an offset of the packed file, or declines. To read them where the file is
/// mapped would make them and their neighbours resident, although they are needed only once.
pub type Fetch = fn(offset: usize, into: &mut [u8]) -> bool;

pub struct Expander<'a> {
    blocks: Blocks<'a>,
    fetch: Option<Fetch>,
    /// These take some tens of KB each, so they wait for the first block that needs them.
    context: Option<DCtx<'static>>,
    dictionaries: [Option<DDict<'a>>; Dictionary::ALL.len()],
    /// The last to be used is first.
    cache: VecDeque<(BlockIdx, Cow<'a, [u8]>)>,
    cached_bytes: usize,
    expanded_bytes: u64,
    served_bytes: u64,
}

impl<'a> Expander<'a> {
    pub(super) fn new(blocks: Blocks<'a>, fetch: Option<Fetch>) -> Self {
        let (context, dictionaries, cache) = Default::default();
        Self {
            blocks,
            fetch,
            context,
            dictionaries,
            cache,
            cached_bytes: 0,
            expanded_bytes: 0,
            served_bytes: 0,
        }
    }

    /// All that it has expanded, however often. Blocks that are read in place are not.
    pub fn expanded_bytes(&self) -> u64 {
        self.expanded_bytes
    }

    /// The sizes of the blocks that it was asked for, whether or not it had kept them.
    pub fn served_bytes(&self) -> u64 {
        self.served_bytes
    }

    pub(crate) fn block(&mut self, index: BlockIdx) -> Result<&[u8]> {
        let position = self.cache.iter().position(|(cached, _)| *cached == index);
        let entry = match position.and_then(|position| self.cache.remove(position)) {
            Some(entry) => entry,
            None => {
                let contents = self.expand(index)?;
                self.cached_bytes += cost(&contents);
                while self.cached_bytes > CACHE_BYTES
                    && let Some((_, oldest)) = self.cache.pop_back()
                {
                    self.cached_bytes -= cost(&oldest);
                }
                (index, contents)
            }
        };
        self.served_bytes += entry.1.len() as u64;
        self.cache.push_front(entry);
        Ok(&self.cache[0].1)
    }

    /// For a block that is wanted only once.
    pub(super) fn expand(&mut self, index: BlockIdx) -> Result<Cow<'a, [u8]>> {
        let range = self.blocks.range(index)?;
        let (mapped, mut copy) = (&self.blocks.file[range.clone()], vec![0; range.len()]);
        let is_fetched = self.fetch.is_some_and(|fetch| fetch(range.start, &mut copy));
        let block = Block::check(if is_fetched { &copy } else { mapped })?;
        if block.coding == Coding::InPlace {
            return Ok(mapped[mapped.len() - block.size..].into());
        }
        self.expanded_bytes += block.size as u64;
        let Coding::Zstandard(dictionary) = block.coding else {
            return Ok(block.payload.to_vec().into());
        };

        let context = self.context.get_or_insert_with(|| {
            let mut context = DCtx::create();
            context.set_parameter(DParameter::Format(FrameFormat::Magicless)).expect("it is new");
            context
        });
        let mut contents = Vec::with_capacity(block.size);
        let size = match dictionary {
            None => context.decompress(&mut contents, block.payload),
            Some(kind) => {
                let dictionary = match &mut self.dictionaries[kind as usize] {
                    Some(dictionary) => dictionary,
                    empty => empty.insert(
                        DDict::try_create_by_reference(self.blocks.in_place(kind.block())?)
                            .ok_or(Error::Malformed("dictionary"))?,
                    ),
                };
                context.decompress_using_ddict(&mut contents, block.payload, dictionary)
            }
        };
        (size == Ok(block.size))
            .then_some(contents.into())
            .ok_or(Error::Malformed("compressed block"))
    }
}

/// A block that is read in place is kept only so that it is not checked again.
#[expect(clippy::ptr_arg, reason = "who owns the bytes decides")]
fn cost(contents: &Cow<[u8]>) -> usize {
    match contents {
        Cow::Borrowed(_) => IN_PLACE_COST,
        Cow::Owned(bytes) => bytes.len(),
    }
}
