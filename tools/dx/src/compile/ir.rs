//! Dex instructions on any number of variables, in basic blocks.

use dexfmt::Op;
use dexfmt::model::{Label, Operand, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

use crate::stack::{Catch, Shape, Slot};

/// A call with more argument words than this needs them in consecutive registers.
pub const MAX_LISTED_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

/// A value for each variable.
#[derive(Clone)]
pub struct VarMap<T>(pub Vec<T>);

impl<T> Default for VarMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> VarMap<T> {
    pub fn push(&mut self, value: T) -> Var {
        self.0.push(value);
        Var(self.0.len() as u32 - 1)
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + use<T> {
        (0..self.0.len() as u32).map(Var)
    }

    /// A map of the same variables.
    pub fn with<U: Clone>(&self, value: U) -> VarMap<U> {
        VarMap(vec![value; self.0.len()])
    }
}

impl<T> Index<Var> for VarMap<T> {
    type Output = T;

    fn index(&self, var: Var) -> &T {
        &self.0[var.0 as usize]
    }
}

impl<T> IndexMut<Var> for VarMap<T> {
    fn index_mut(&mut self, var: Var) -> &mut T {
        &mut self.0[var.0 as usize]
    }
}

/// Disjoint sets of variables, each named by one of its members.
pub struct Partition(VarMap<Var>);

impl Partition {
    pub fn of<T>(vars: &VarMap<T>) -> Self {
        Self(VarMap(vars.vars().collect()))
    }

    pub fn add(&mut self) -> Var {
        self.0.push(Var(self.0.0.len() as u32))
    }

    pub fn find(&mut self, mut var: Var) -> Var {
        while self.0[var] != var {
            self.0[var] = self.0[self.0[var]];
            var = self.0[var];
        }
        var
    }

    /// The joined set keeps the name of `kept`'s.
    pub fn join(&mut self, kept: Var, other: Var) {
        let (kept, other) = (self.find(kept), self.find(other));
        self.0[other] = kept;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Dex(Op),
    /// From here the named local with this index is the argument, or is gone if there is none.
    Name(usize),
    /// Its arguments stay reachable during the call before it.
    Hold,
}

/// A call's result is its `dest`. A branch's targets are in its operand, with blocks for labels.
#[derive(Clone, Debug)]
pub struct Insn {
    pub action: Action,
    pub dest: Option<Var>,
    /// In dex's order. A wide value is named once.
    pub args: SmallVec<[Var; 4]>,
    pub operand: Operand,
    /// Zero if unknown.
    pub line: u32,
}

impl Insn {
    pub fn new(op: Op, dest: Option<Var>, args: &[Var], operand: Operand, line: u32) -> Self {
        Self { action: Action::Dex(op), dest, args: args.into(), operand, line }
    }

    pub fn copy(shape: Shape, dest: Var, source: Var, line: u32) -> Self {
        Self::new(Op::Move(shape.kind()), Some(dest), &[source], Operand::None, line)
    }

    pub fn constant(shape: Shape, dest: Var, value: i64, line: u32) -> Self {
        let op = if shape == Shape::Wide { Op::ConstWide } else { Op::Const };
        Self::new(op, Some(dest), &[], Operand::Literal(value), line)
    }

    /// What only informs debuggers or the collector is a `Nop`.
    pub fn op(&self) -> Op {
        if let Action::Dex(op) = self.action { op } else { Op::Nop }
    }

    /// The destination and the source, if it is a move.
    pub fn as_copy(&self) -> Option<(Var, Var)> {
        matches!(self.op(), Op::Move(_)).then(|| Some((self.dest?, self.args[0])))?
    }

    pub fn as_constant(&self) -> Option<i64> {
        match (self.op(), &self.operand) {
            (Op::Const | Op::ConstWide, &Operand::Literal(value)) => Some(value),
            _ => None,
        }
    }

    /// The type that its operand says its result has.
    pub fn result_type(&self) -> Option<Type> {
        self.dest?;
        match (self.op(), &self.operand) {
            (Op::InstanceOf, _) => None,
            (Op::ConstClass, _) => Some(Type::new("Ljava/lang/Class;")),
            (_, Operand::String(_)) => Some(Type::new("Ljava/lang/String;")),
            (_, Operand::Type(ty)) => Some(*ty),
            (_, Operand::Field(field)) => Some(field.ty),
            (_, Operand::Method(method)) => Some(method.proto.return_type),
            (_, Operand::Polymorphic(_, proto)) => Some(proto.return_type),
            (_, Operand::CallSite(site)) => Some(site.proto.return_type),
            _ => None,
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let (cases, target): (&[_], _) = match &self.operand {
            Operand::Target(target) => (&[], Some(*target)),
            Operand::Switch(cases) => (cases, None),
            _ => (&[], None),
        };
        cases.iter().map(|case| case.1).chain(target).map(|label| label.0 as usize)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Only the last may branch, and none is a `goto`.
    pub insns: Vec<Insn>,
    /// Where control goes if the last instruction does not branch, return or throw.
    pub next: Option<usize>,
    /// Where its instructions that can throw do so. Such an instruction has written nothing.
    pub catches: Vec<Catch>,
}

impl Block {
    pub fn successors(&self) -> impl Iterator<Item = usize> {
        self.insns.last().into_iter().flat_map(Insn::targets).chain(self.next)
    }

    pub fn handlers(&self) -> impl Iterator<Item = usize> {
        self.catches.iter().map(|catch| catch.handler.0 as usize)
    }

    pub fn retarget(&mut self, to: impl Fn(usize) -> usize) {
        let retarget = |label: &mut Label| *label = Label(to(label.0 as usize) as u32);
        match self.insns.last_mut().map(|last| &mut last.operand) {
            Some(Operand::Target(target)) => retarget(target),
            Some(Operand::Switch(cases)) => cases.iter_mut().for_each(|case| retarget(&mut case.1)),
            _ => {}
        }
        self.catches.iter_mut().for_each(|catch| retarget(&mut catch.handler));
        self.next = self.next.map(&to);
    }

    /// The instructions that take room in the output.
    pub fn real_insns(&self) -> impl Iterator<Item = &Insn> {
        self.insns.iter().filter(|insn| insn.op() != Op::Nop)
    }
}

#[derive(Default)]
pub struct Function {
    /// In the order of the output. Nothing leads to the first.
    pub blocks: Vec<Block>,
    pub shapes: VarMap<Shape>,
    /// The variables that stand for the class file's locals, until they are split.
    pub slots: FxHashMap<Var, Slot>,
    /// The receiver, then the parameters.
    pub parameters: Vec<(Var, Type)>,
    /// For each of those, the named local that it begins as.
    pub parameter_names: Vec<Option<usize>>,
}

impl Function {
    pub fn insns(&self) -> impl DoubleEndedIterator<Item = &Insn> {
        self.blocks.iter().flat_map(|block| &block.insns)
    }

    pub fn insns_mut(&mut self) -> impl Iterator<Item = &mut Insn> {
        self.blocks.iter_mut().flat_map(|block| &mut block.insns)
    }

    /// How many places write each variable. Entry writes the parameters.
    pub fn write_counts(&self) -> VarMap<u32> {
        let mut counts = self.shapes.with(0);
        let parameters = self.parameters.iter().map(|parameter| parameter.0);
        parameters.chain(self.insns().filter_map(|insn| insn.dest)).for_each(|it| counts[it] += 1);
        counts
    }

    pub fn read_counts(&self) -> VarMap<u32> {
        let mut counts = self.shapes.with(0);
        self.insns().flat_map(|insn| &insn.args).for_each(|&var| counts[var] += 1);
        counts
    }

    /// The value of each variable whose only write is a constant.
    pub fn constants(&self) -> VarMap<Option<i64>> {
        let (writes, mut constants) = (self.write_counts(), self.shapes.with(None));
        for insn in self.insns() {
            if let Some(dest) = insn.dest.filter(|&dest| writes[dest] == 1) {
                constants[dest] = insn.as_constant();
            }
        }
        constants
    }

    /// Renames variables, and drops the moves that then do nothing.
    pub fn rename(&mut self, partition: &mut Partition) {
        self.parameters.iter_mut().for_each(|(var, _)| *var = partition.find(*var));
        for block in &mut self.blocks {
            block.insns.retain_mut(|insn| {
                let vars = insn.dest.iter_mut().chain(&mut insn.args);
                vars.for_each(|var| *var = partition.find(*var));
                insn.as_copy().is_none_or(|(dest, source)| dest != source)
            });
        }
    }

    /// Keeps these blocks, in this order. None may lead to a block that is left out.
    pub fn arrange(&mut self, order: &[usize]) {
        let mut numbers = vec![usize::MAX; self.blocks.len()];
        order.iter().enumerate().for_each(|(new, &old)| numbers[old] = new);
        self.blocks = order.iter().map(|&old| std::mem::take(&mut self.blocks[old])).collect();
        self.blocks.iter_mut().for_each(|block| block.retarget(|old| numbers[old]));
    }

    /// How many edges lead to each block.
    pub fn predecessor_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.blocks.len()];
        for block in &self.blocks {
            block.successors().chain(block.handlers()).for_each(|to| counts[to] += 1);
        }
        counts
    }
}
