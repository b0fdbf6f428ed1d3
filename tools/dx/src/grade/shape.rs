//! A method's loops and failing paths. A position counts instructions.

use std::ops::RangeInclusive;

use dexfmt::model::{Code, Insn, Item, Label, Operand};
use rustc_hash::FxHashMap;

pub struct Loop {
    /// From its header to its last branch back.
    pub span: RangeInclusive<usize>,
    /// Where it usually ends.
    pub exit: Option<usize>,
}

pub struct Shape<'a> {
    pub insns: Vec<&'a Insn>,
    labels: FxHashMap<Label, usize>,
    /// For each position, whether every path from there throws.
    fails: Vec<bool>,
    /// For each position, whether a branch leads there.
    is_target: Vec<bool>,
    /// Inner ones first.
    loops: Vec<Loop>,
}

impl<'a> Shape<'a> {
    pub fn of(code: &'a Code) -> Self {
        let (insns, labels, fails, is_target, loops) = Default::default();
        let mut shape = Self { insns, labels, fails, is_target, loops };
        for item in &code.items {
            match item {
                Item::Insn(insn) => shape.insns.push(insn),
                Item::Label(label) => _ = shape.labels.insert(*label, shape.insns.len()),
                _ => {}
            }
        }
        shape.find_targets();
        shape.find_failures();
        shape.find_loops();
        shape
    }

    /// A label that is missing is past the end.
    fn position(&self, label: Label) -> usize {
        self.labels.get(&label).copied().unwrap_or(self.insns.len())
    }

    pub fn fails(&self, at: usize) -> bool {
        self.fails.get(at).is_none_or(|&fails| fails)
    }

    /// Whether control goes only to the next instruction, and nothing else leads there.
    pub fn runs_on(&self, at: usize) -> bool {
        let op = self.insns[at].opcode.op();
        op.can_continue() && !op.can_branch() && !op.is_switch() && !self.is_target[at + 1]
    }

    pub fn loops_around(&self, at: usize) -> impl Iterator<Item = &Loop> {
        self.loops.iter().filter(move |it| it.span.contains(&at))
    }

    /// The targets of a branch or a switch, and then the next instruction if control can go on.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let insn = self.insns[at];
        let (target, cases) = match &insn.operand {
            Operand::Target(label) => (Some(*label), &[][..]),
            Operand::Switch(cases) => (None, &cases[..]),
            _ => (None, &[][..]),
        };
        let labels = target.into_iter().chain(cases.iter().map(|case| case.1));
        let next = insn.opcode.op().can_continue().then_some(at + 1);
        labels.map(|label| self.position(label)).chain(next)
    }

    fn find_targets(&mut self) {
        let mut is_target = vec![false; self.insns.len() + 1];
        for at in 0..self.insns.len() {
            self.successors(at).filter(|&it| it != at + 1).for_each(|it| is_target[it] = true);
        }
        self.is_target = is_target;
    }

    fn find_failures(&mut self) {
        self.fails = vec![false; self.insns.len()];
        for at in (0..self.insns.len()).rev() {
            let returns = self.insns[at].opcode.op().is_return();
            self.fails[at] = !returns && self.successors(at).all(|next| self.fails(next));
        }
    }

    fn find_loops(&mut self) {
        let mut ends = std::collections::BTreeMap::new();
        for at in 0..self.insns.len() {
            ends.extend(
                self.successors(at).filter(|&target| target <= at).map(|header| (header, at)),
            );
        }
        for (header, end) in ends.into_iter().rev() {
            let span = header..=end;
            let is_exit = |&at: &usize| !span.contains(&at) && !self.fails(at);
            let exit = span.clone().flat_map(|at| self.successors(at)).find(is_exit);
            self.loops.push(Loop { span, exit });
        }
    }
}
