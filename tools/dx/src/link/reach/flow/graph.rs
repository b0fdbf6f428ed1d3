//! One method's control flow, and which instructions write and read each register.

use dexfmt::model::{Code, Insn, Item, Label, Operand};
use dexfmt::{Op, VReg};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Instructions, by their positions.
type Edges = SmallVec<[usize; 2]>;

#[derive(Clone, Default)]
struct Vertex {
    successors: Edges,
    predecessors: Edges,
    handlers: Edges,
    /// The instructions whose handler this is.
    throwers: Edges,
}

pub struct Graph {
    pub insns: Vec<Insn>,
    vertices: Vec<Vertex>,
    /// The size of the frame.
    pub registers: u16,
}

/// Where a register got its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Insn(usize),
    /// It is a parameter.
    Entry,
}

pub fn targets(insn: &Insn) -> Vec<Label> {
    match &insn.operand {
        Operand::Target(label) => vec![*label],
        Operand::Switch(cases) => cases.iter().map(|case| case.1).collect(),
        _ => Vec::new(),
    }
}

/// The register that an instruction writes. A cast counts, since it changes what is known.
pub fn written(insn: &Insn) -> Option<VReg> {
    match insn.opcode.op() {
        Op::CheckCast => Some(insn.registers.get(0)),
        _ => insn.opcode.def(insn.registers).map(|(register, _)| register),
    }
}

impl Graph {
    pub fn of(code: &Code) -> Self {
        let (mut insns, mut labels) = (Vec::new(), FxHashMap::default());
        for item in &code.items {
            match item {
                Item::Label(label) => _ = labels.insert(*label, insns.len()),
                Item::Insn(insn) => insns.push(insn.clone()),
                _ => {}
            }
        }
        let position = |label: Label| labels.get(&label).copied().unwrap_or(insns.len());
        let exists = |at: &usize| *at < insns.len();
        let mut vertices = vec![Vertex::default(); insns.len()];
        for (at, insn) in insns.iter().enumerate() {
            let next = insn.opcode.op().can_continue().then_some(at + 1);
            for to in targets(insn).into_iter().map(position).chain(next).filter(exists) {
                vertices[at].successors.push(to);
                vertices[to].predecessors.push(at);
            }
        }
        for range in &code.tries {
            let covered = position(range.start)..position(range.end);
            for at in covered.filter(|&at| insns[at].opcode.op().can_throw()) {
                for to in range.catches.iter().map(|catch| position(catch.handler)).filter(exists) {
                    vertices[at].handlers.push(to);
                    vertices[to].throwers.push(at);
                }
            }
        }
        Self { insns, vertices, registers: code.registers }
    }

    /// For each instruction, whether control can get there.
    pub fn live(&self) -> Vec<bool> {
        let mut live = vec![false; self.insns.len()];
        let mut work = Vec::from_iter((!live.is_empty()).then_some(0));
        while let Some(at) = work.pop() {
            if !std::mem::replace(&mut live[at], true) {
                work.extend(self.vertices[at].successors.iter().chain(&self.vertices[at].handlers));
            }
        }
        live
    }

    /// Whether the only way to an instruction is from the one before it.
    pub fn follows_directly(&self, at: usize) -> bool {
        let Vertex { predecessors, throwers, .. } = &self.vertices[at];
        throwers.is_empty() && at > 0 && predecessors[..] == [at - 1]
    }

    /// What may have written `register`, when the instruction `user` reads it.
    pub fn definitions(&self, user: usize, register: VReg) -> Vec<Definition> {
        let (mut found, mut seen, mut work) = (Vec::new(), FxHashSet::default(), vec![user]);
        while let Some(at) = work.pop() {
            if !seen.insert(at) {
                continue;
            }
            found.extend((at == 0).then_some(Definition::Entry));
            work.extend(&self.vertices[at].throwers);
            for &before in &self.vertices[at].predecessors {
                match written(&self.insns[before]) == Some(register) {
                    true => found.push(Definition::Insn(before)),
                    false => work.push(before),
                }
            }
        }
        found
    }

    /// The instructions that may read a reference in `register`, and which operand it is to each.
    pub fn uses(&self, definition: Definition, register: VReg) -> Vec<(usize, usize)> {
        let mut work = match definition {
            Definition::Insn(at) => self.vertices[at].successors.to_vec(),
            Definition::Entry => vec![0],
        };
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(at) = work.pop() {
            let Some(insn) = self.insns.get(at).filter(|_| seen.insert(at)) else { continue };
            let target = written(insn);
            let first = usize::from(target.is_some() && insn.opcode.op() != Op::CheckCast);
            let operands = insn.registers.iter().enumerate().skip(first);
            found.extend(operands.filter(|it| it.1 == register).map(|(operand, _)| (at, operand)));
            work.extend(&self.vertices[at].handlers);
            if target != Some(register) {
                work.extend(&self.vertices[at].successors);
            }
        }
        found
    }
}
