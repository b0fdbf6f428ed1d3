//! What the collector and the JIT need to know about a method's registers and control flow.
//!
//! Facts are stored for the start of each block, and blocks are kept short, so a question about
//! any other instruction replays only a few. A pc is an instruction's offset in code units.

mod block_sets;
mod blocks;
mod liveness;
mod locals;
mod references;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use dexfmt::{CodeItem, Result, VReg};
pub use fulmar_core::register_set::RegisterSet;
use fulmar_object::Method;

use block_sets::BlockSets;
use blocks::Graph;
pub use locals::CompiledWrites;
use references::References;

/// The registers that hold references at one place in a method.
pub struct RegisterMap {
    /// Those that will still be read come first.
    registers: Box<[VReg]>,
    live_count: usize,
}

impl RegisterMap {
    /// For a frame that holds only its arguments.
    pub fn of_arguments(method: &Method) -> Self {
        let registers: Box<_> =
            method.arguments().filter(|it| it.1 == b'L').map(|it| it.0).collect();
        Self { live_count: registers.len(), registers }
    }

    pub fn live(&self) -> &[VReg] {
        &self.registers[..self.live_count]
    }

    /// Those that only keep the objects of Java's local variables reachable.
    pub fn held(&self) -> &[VReg] {
        &self.registers[self.live_count..]
    }
}

pub struct Analysis {
    graph: Graph,
    live: BlockSets,
    /// Only the collector asks for these.
    references: OnceLock<Box<References>>,
    locals: locals::Locals,
}

impl Analysis {
    pub fn new(code: CodeItem<'static>) -> Result<Self> {
        let graph = Graph::new(code)?;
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

    /// Compiled code leaves dead registers stale, so the map has none. It also leaves out those that
    /// hold the constant zero on every path.
    pub(crate) fn register_map(&self, method: &Method, pc: usize, is_calling: bool) -> RegisterMap {
        let solve = || References::solve(&self.graph, RegisterMap::of_arguments(method).live());
        let references = self.references.get_or_init(|| solve().into()).before(&self.graph, pc);
        let live = if is_calling { self.live_across(pc) } else { self.live_in(pc) };
        let mut registers: Vec<_> = live.iter().filter(|&it| references.contains(it)).collect();
        let live_count = registers.len();
        if let Some(held) = self.held(method, pc, is_calling) {
            registers
                .extend(held.iter().filter(|&it| references.contains(it) && !live.contains(it)));
        }
        RegisterMap { registers: registers.into(), live_count }
    }

    pub(crate) fn size_in_bytes(&self) -> usize {
        size_of::<Self>()
            + self.graph.size_in_bytes()
            + self.live.size_in_bytes()
            + self.references.get().map_or(0, |it| it.size_in_bytes())
            + self.locals.size_in_bytes()
    }

    /// Whether control comes to `pc` from more than one place.
    #[inline]
    pub fn is_merge_point(&self, pc: usize) -> bool {
        self.graph.is_merge_point(pc)
    }

    /// The last branch back to `pc`, switches apart.
    pub fn loop_end(&self, pc: usize) -> Option<usize> {
        self.graph.last_branch_back(self.graph.block_starting_at(pc)?)
    }

    /// Whether a backward branch to `pc` can be reached from `pc`.
    pub fn is_loop_header(&self, pc: usize) -> bool {
        self.graph.block_starting_at(pc).is_some_and(|block| self.graph.is_loop_header(block))
    }
}
