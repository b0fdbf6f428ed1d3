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

    #[inline]
    pub fn get(&self, block: usize) -> RegisterSet {
        let mut set = RegisterSet::new(self.registers);
        self.add_to(&mut set, block);
        set
    }

    /// Adds the block's registers to `set`.
    #[inline]
    pub fn add_to(&self, set: &mut RegisterSet, block: usize) {
        set.add_words(&self.words[self.range(block)]);
    }

    /// Adds `set` to the block's registers, and returns whether any was new.
    pub fn grow(&mut self, block: usize, set: &RegisterSet) -> bool {
        let (range, mut added) = (self.range(block), 0);
        for (stored, word) in self.words[range].iter_mut().zip(set.words()) {
            added |= word & !*stored;
            *stored |= word;
        }
        added != 0
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    fn range(&self, block: usize) -> std::ops::Range<usize> {
        let width = usize::from(self.registers.div_ceil(32));
        block * width..(block + 1) * width
    }
}
