//! What a side trace must leave alone, if it is to jump back past its loop's preamble.

use crate::ir::*;
use heapless::Vec;

pub(crate) struct EnclosingLoop {
    pub extent: LoopExtent,
    /// How many invariant slots carry what the preamble computed.
    pub invariant_count: u16,
    /// What the preamble read.
    pub read_slots: Vec<Slot, MAX_PREAMBLE>,
    pub read_regions: Vec<Region, MAX_PREAMBLE>,
}

impl EnclosingLoop {
    pub const fn new(extent: LoopExtent, invariant_count: u16) -> Self {
        Self { extent, invariant_count, read_slots: Vec::new(), read_regions: Vec::new() }
    }

    pub fn is_clobbered_by(&self, op: Op) -> bool {
        self.read_regions.iter().any(|&region| op.clobbers(region))
    }
}
