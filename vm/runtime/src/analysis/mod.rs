//! What the collector and the JIT need to know about a method's registers and control flow.
//!
//! Facts are stored for the start of each block, and blocks are kept short, so a question about
//! any other instruction replays only a few. A pc is an instruction's offset in code units.

mod blocks;
mod liveness;
mod locals;
mod references;
mod register_set;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dexfmt::{CodeItem, Result};

use crate::class::Method;

pub use blocks::{Block, Graph};
pub use register_set::RegisterSet;

static USED_BYTES: AtomicU32 = AtomicU32::new(0);

/// The memory that all analyses take.
pub fn used_bytes() -> u32 {
    USED_BYTES.load(Relaxed)
}

pub struct Analysis {
    graph: Graph,
    live: Box<[RegisterSet]>,
    /// Only the collector asks for these, and they take a run of the verifier.
    references: OnceLock<Box<[RegisterSet]>>,
    locals: locals::Locals,
}

impl Analysis {
    pub fn new(code: CodeItem<'static>) -> Result<Self> {
        let graph = Graph::new(code)?;
        let set_bytes = graph.blocks().len() * RegisterSet::new(code.registers).size_in_bytes();
        USED_BYTES
            .fetch_add((size_of::<Self>() + graph.size_in_bytes() + set_bytes) as u32, Relaxed);
        let (live, locals) = (liveness::solve(&graph, &[]), Default::default());
        Ok(Self { live, references: OnceLock::new(), locals, graph })
    }

    /// The registers that the instruction at `pc`, or anything after it, may read before writing
    /// them. Both halves of a pair are included.
    pub fn live_in(&self, pc: usize) -> RegisterSet {
        liveness::before(&self.graph, &[], &self.live, pc)
    }

    /// The registers that are live after the call at `pc` returns, or in a handler if it throws.
    pub fn live_across(&self, pc: usize) -> RegisterSet {
        liveness::across(&self.graph, &[], &self.live, pc)
    }

    /// The registers that hold references before the instruction at `pc`. It is meaningful only
    /// for live or held registers, and leaves out those that hold the constant zero on every path.
    pub fn references(&self, method: &Method, pc: usize) -> RegisterSet {
        let at_blocks = self.references.get_or_init(|| {
            USED_BYTES.fetch_add(
                self.live.iter().map(RegisterSet::size_in_bytes).sum::<usize>() as u32,
                Relaxed,
            );
            references::at_blocks(method, &self.graph)
        });
        references::before(&self.graph, at_blocks, pc)
    }

    /// Whether control comes to `pc` from more than one place.
    pub fn is_merge_point(&self, pc: usize) -> bool {
        self.graph
            .block_starting_at(pc)
            .is_some_and(|block| self.graph.blocks()[block].predecessors > 1)
    }

    /// Whether a backward branch to `pc` can be reached from `pc`.
    pub fn is_loop_header(&self, pc: usize) -> bool {
        self.graph.block_starting_at(pc).is_some_and(|block| self.graph.is_loop_header(block))
    }
}
