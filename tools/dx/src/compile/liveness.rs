//! Which variables hold values that will still be read.

use super::ir::{Action, Block, Function, Var};

/// Sorted. Few variables are live at once, however many a method has.
#[derive(Clone, Default, PartialEq)]
pub struct VarSet(Vec<Var>);

impl VarSet {
    pub fn iter(&self) -> impl Iterator<Item = Var> {
        self.0.iter().copied()
    }

    pub fn contains(&self, var: Var) -> bool {
        self.0.binary_search(&var).is_ok()
    }

    pub fn insert(&mut self, var: Var) {
        if let Err(at) = self.0.binary_search(&var) {
            self.0.insert(at, var);
        }
    }

    pub fn remove(&mut self, var: Var) {
        if let Ok(at) = self.0.binary_search(&var) {
            self.0.remove(at);
        }
    }

    /// Returns whether any were dropped.
    pub fn retain(&mut self, keep: impl Fn(Var) -> bool) -> bool {
        let count = self.0.len();
        self.0.retain(|&var| keep(var));
        self.0.len() < count
    }

    pub fn add_all(&mut self, other: &Self) {
        if self.0.is_empty() {
            self.0.clone_from(&other.0);
        } else if self != other {
            self.0.extend(&other.0);
            // A stable sort merges two runs in one pass.
            self.0.sort();
            self.0.dedup();
        }
    }
}

/// Whether giving a variable a name for debuggers counts as reading it.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Read,
    Ignored,
}

pub struct Liveness {
    /// On entry to each block.
    pub live_in: Vec<VarSet>,
}

impl Liveness {
    pub fn of(function: &Function, names: Names) -> Self {
        let blocks = &function.blocks;
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, block) in blocks.iter().enumerate() {
            block.successors().chain(block.handlers()).for_each(|to| predecessors[to].push(from));
        }
        let mut liveness = Self { live_in: vec![VarSet::default(); blocks.len()] };
        let mut is_stale = vec![true; blocks.len()];
        while is_stale.contains(&true) {
            for (index, block) in blocks.iter().enumerate().rev() {
                if std::mem::take(&mut is_stale[index]) {
                    let live = liveness.before(block, names);
                    if live != liveness.live_in[index] {
                        liveness.live_in[index] = live;
                        predecessors[index].iter().for_each(|&from| is_stale[from] = true);
                    }
                }
            }
        }
        liveness
    }

    /// What is live on entry to any of `blocks`.
    pub fn entering(&self, blocks: impl Iterator<Item = usize>) -> VarSet {
        let mut live = VarSet::default();
        blocks.for_each(|block| live.add_all(&self.live_in[block]));
        live
    }

    fn before(&self, block: &Block, names: Names) -> VarSet {
        let mut live = self.entering(block.successors());
        let caught = self.entering(block.handlers());
        let mut has_caught = block.catches.is_empty();
        for insn in block.insns.iter().rev() {
            if let Some(dest) = insn.dest {
                live.remove(dest);
                has_caught &= !caught.contains(dest);
            }
            if names == Names::Read || !matches!(insn.action, Action::Name(_)) {
                insn.args.iter().for_each(|&arg| live.insert(arg));
            }
            if !has_caught && insn.op().can_throw() {
                live.add_all(&caught);
                has_caught = true;
            }
        }
        live
    }
}
