//! A set of registers for each block of a method.

use super::{Graph, RegisterSet};

/// They stay in memory, so they are packed: a set takes one word for each 32 registers.
pub(super) struct BlockSets {
    words: Box<[u32]>,
    registers: u16,
}

impl BlockSets {
    /// All are empty.
    pub fn new(graph: &Graph) -> Self {
        let words = vec![0; graph.blocks().len() * usize::from(graph.registers.div_ceil(32))];
        Self { words: words.into(), registers: graph.registers }
    }

    pub fn get(&self, block: usize) -> RegisterSet {
        let mut set = RegisterSet::new(self.registers);
        self.add_to(&mut set, block);
        set
    }

    /// Adds the block's registers to `set`.
    #[inline]
    pub fn add_to(&self, set: &mut RegisterSet, block: usize) {
        for (word, halves) in set.words_mut().zip(self.words[self.range(block)].chunks(2)) {
            *word |= halves.iter().rfold(0, |word, &half| word << 32 | u64::from(half));
        }
    }

    /// Adds `set` to the block's registers, and returns whether any was new.
    pub fn grow(&mut self, block: usize, set: &RegisterSet) -> bool {
        let halves = set.words().flat_map(|word| [word as u32, (word >> 32) as u32]);
        let (range, mut added) = (self.range(block), 0);
        for (word, half) in self.words[range].iter_mut().zip(halves) {
            added |= half & !*word;
            *word |= half;
        }
        added != 0
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    fn range(&self, block: usize) -> std::ops::Range<usize> {
        let width = usize::from(self.registers.div_ceil(32));
        block * width..(block + 1) * width
    }
}
