//! Joins the blocks: carries the operand stack along each jump, and leads exceptions to handlers.
//!
//! A block is translated once. Its stack on entry is chosen then, from the jumps known so far, and
//! a jump that is found later copies its own stack into those variables, in a block of its own.

use anyhow::{Result, ensure};
use dexfmt::Op;
use dexfmt::model::{Operand, Type};

use super::Translator;
use super::subroutines::Chain;
use crate::compile::ir::{Block, Function, Insn, Var};
use crate::stack::{Catch, Label, Shape};

/// What a block stands for. Blocks are laid out in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Entry,
    Source(Chain, usize, Part),
    /// Releases a synchronized method's lock when it throws.
    Unlock,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Takes the exception. Only handlers lead here, as dex requires.
    Landing,
    Body,
    /// Moves on the way to the block with this number.
    Edge(usize),
}

/// The operand stack at the start of a block.
pub enum Entry {
    /// The blocks that lead here so far, each with the stack that it leaves.
    Waiting(Vec<(usize, Vec<Var>)>),
    Translated(Vec<Var>),
}

impl Translator<'_> {
    /// The block for `place`, and whether it is new.
    pub(super) fn number(&mut self, place: Place) -> (usize, bool) {
        let unused = self.function.blocks.len();
        let number = *self.numbers.entry(place).or_insert(unused);
        if number == unused {
            self.function.blocks.push(Block::default());
            self.entries.push(Entry::Waiting(Vec::new()));
        }
        (number, number == unused)
    }

    pub(super) fn continue_at(&mut self, chain: Chain, source: usize) -> Result<()> {
        self.function.blocks[self.current].next = Some(self.edge(chain, source)?);
        Ok(())
    }

    /// Hands the stack to a source block, and returns the block to jump to.
    pub(super) fn edge(&mut self, chain: Chain, source: usize) -> Result<usize> {
        ensure!(source < self.outline.blocks.len(), "execution runs off the end of the code");
        let (target, _) = self.number(Place::Source(chain, source, Part::Body));
        let expected = match &mut self.entries[target] {
            Entry::Waiting(arrivals) => {
                if arrivals.last().is_none_or(|arrival| arrival.0 != self.current) {
                    arrivals.push((self.current, self.stack.clone()));
                }
                self.pending.insert((chain, source), target);
                return Ok(target);
            }
            Entry::Translated(expected) if *expected == self.stack => return Ok(target),
            Entry::Translated(expected) => expected.clone(),
        };
        self.ensure_same_shapes(&expected, &self.stack)?;
        let (edge, is_new) =
            self.number(Place::Source(self.chain, self.source, Part::Edge(target)));
        if is_new {
            // The stack may hold the target's own variables in another order.
            let from = std::mem::replace(&mut self.current, edge);
            let values: Vec<_> = self.stack.clone().into_iter().map(|var| self.copy(var)).collect();
            expected.into_iter().zip(values).for_each(|(dest, value)| self.assign(dest, value));
            self.function.blocks[edge].next = Some(target);
            self.current = from;
        }
        Ok(edge)
    }

    /// Sets the stack on entry to the current block. A value that differs between the ways in gets
    /// a variable of its own, as all do if some way in is not yet known.
    pub(super) fn merge_stacks(&mut self) -> Result<()> {
        let entry = std::mem::replace(&mut self.entries[self.current], Entry::Waiting(Vec::new()));
        let Entry::Waiting(arrivals) = entry else { unreachable!("a block is translated once") };
        let are_all_known = !self.outline.has_subroutines
            && arrivals.len() == self.outline.blocks[self.source].predecessors;
        self.stack.clone_from(&arrivals[0].1);
        arrivals.iter().try_for_each(|(_, stack)| self.ensure_same_shapes(&self.stack, stack))?;
        for depth in 0..self.stack.len() {
            let first = self.stack[depth];
            if are_all_known && arrivals.iter().all(|(_, stack)| stack[depth] == first) {
                continue;
            }
            let shape = self.function.shapes[first];
            self.stack[depth] = self.function.shapes.push(shape);
            for (from, stack) in &arrivals {
                let insns = &mut self.function.blocks[*from].insns;
                let branch = insns.pop_if(|last| last.targets().next().is_some());
                let line = insns.last().map_or(0, |last| last.line);
                insns.push(Insn::copy(shape, self.stack[depth], stack[depth], line));
                insns.extend(branch);
            }
        }
        self.entries[self.current] = Entry::Translated(self.stack.clone());
        Ok(())
    }

    fn ensure_same_shapes(&self, one: &[Var], other: &[Var]) -> Result<()> {
        let shape = |&var: &Var| self.function.shapes[var];
        let are_same = one.iter().map(shape).eq(other.iter().map(shape));
        ensure!(are_same, "paths join with different operand stacks");
        Ok(())
    }

    pub(super) fn add_catches(&mut self, catches: &[(Option<Type>, usize)]) -> Result<()> {
        let (thrower, mut found) = (self.current, Vec::new());
        self.line = 0;
        for &(exception, source) in catches {
            let (landing, is_new) = self.number(Place::Source(self.chain, source, Part::Landing));
            if is_new {
                (self.current, self.source) = (landing, source);
                self.stack = vec![self.take_exception()];
                self.continue_at(self.chain, source)?;
            }
            found.push(Catch { exception, handler: Label(landing as u32) });
        }
        if let Some(lock) = self.lock
            && catches.iter().all(|catch| catch.0.is_some())
        {
            let (unlock, is_new) = self.number(Place::Unlock);
            if is_new {
                self.current = unlock;
                let exception = self.take_exception();
                self.emit(Op::MonitorExit, None, &[lock], Operand::None);
                self.emit(Op::Throw, None, &[exception], Operand::None);
            }
            found.push(Catch { exception: None, handler: Label(unlock as u32) });
        }
        self.function.blocks[thrower].catches = found;
        Ok(())
    }

    fn take_exception(&mut self) -> Var {
        self.define(Op::MoveException, Shape::Reference, &[], Operand::None)
    }

    pub(super) fn finish(mut self) -> Function {
        let mut places: Vec<_> = self.numbers.into_iter().collect();
        places.sort_unstable();
        self.function.arrange(&places.iter().map(|place| place.1).collect::<Vec<_>>());
        self.function
    }
}
