//! Stack code to the intermediate form, by running each block on a stack of variables.
//!
//! Loading a local pushes its own variable, and no move is made unless the local is overwritten
//! while it is on the stack. This file builds the graph; `instruction` fills its blocks.

mod call;
mod instruction;
mod operands;
mod outline;
mod subroutines;
mod switch;

use anyhow::{Result, ensure};
use dexfmt::model::{FieldRef, Method, Operand, Type};
use dexfmt::{AccessFlags, Op};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

use super::ir::{Block, Function, Insn, Var};
use crate::convert::Options;
use crate::stack::{self, Body, Catch, Label, Shape, Slot};
use outline::Outline;
use subroutines::{Chain, Subroutines};

/// Nested subroutines multiply the code.
const MAX_INSTRUCTIONS: usize = 1_000_000;

/// What a block stands for. Blocks are laid out in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    Entry,
    Source(Chain, usize, Part),
    /// Releases a synchronized method's lock when it throws.
    Unlock,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    /// Takes the exception. Only handlers lead here, as dex requires.
    Landing,
    Body,
    /// Moves on the way to the block with this number.
    Edge(usize),
}

enum Entry {
    /// The blocks that lead here so far, each with the stack that it leaves.
    Waiting(Vec<(usize, Vec<Var>)>),
    Translated(Vec<Var>),
}

struct Translator<'a> {
    method: &'a Method,
    body: &'a Body,
    options: &'a Options<'a>,
    outline: &'a Outline<'a>,
    function: Function,
    numbers: FxHashMap<Place, usize>,
    entries: Vec<Entry>,
    pending: BTreeMap<(Chain, usize), usize>,
    subroutines: Subroutines,
    locals: FxHashMap<(Slot, Shape), Var>,
    /// What a synchronized method locks.
    lock: Option<Var>,
    /// The static fields from which `VarHandle`s were read, and whether an access did without one.
    handles: FxHashMap<Var, (FieldRef, bool)>,

    // The block being filled.
    current: usize,
    chain: Chain,
    source: usize,
    stack: Vec<Var>,
    line: u32,
    scope: Vec<usize>,
    can_throw: bool,
}

pub fn translate(method: &Method, body: &Body, options: &Options) -> Result<Function> {
    let outline = Outline::of(body)?;
    let mut translator = Translator {
        method,
        body,
        options,
        outline: &outline,
        function: Function::default(),
        numbers: FxHashMap::default(),
        entries: Vec::new(),
        pending: BTreeMap::new(),
        subroutines: Subroutines::default(),
        locals: FxHashMap::default(),
        lock: None,
        handles: FxHashMap::default(),
        current: 0,
        chain: Chain::default(),
        source: 0,
        stack: Vec::new(),
        line: 0,
        scope: Vec::new(),
        can_throw: false,
    };
    translator.prologue()?;
    let mut size = 0;
    while let Some(((chain, source), number)) = translator.pending.pop_first() {
        size += outline.blocks[source].insns.len();
        ensure!(size <= MAX_INSTRUCTIONS, "expands to more than {MAX_INSTRUCTIONS} instructions");
        translator.block(chain, source, number)?;
    }
    translator.drop_unused_handles();
    Ok(translator.finish())
}

impl Translator<'_> {
    fn prologue(&mut self) -> Result<()> {
        self.current = self.number(Place::Entry).0;
        let mut opening = Vec::new();
        for insn in &self.body.insns {
            match *insn {
                stack::Insn::Line(line) => self.line = line,
                stack::Insn::EnterScope(variable) => opening.push(variable),
                stack::Insn::Label(_) => {}
                _ => break,
            }
        }
        let id = self.method.id;
        let receiver = Some(id.class).filter(|_| !self.method.is_static());
        let mut slot = 0;
        for ty in receiver.into_iter().chain(id.proto.parameters.iter().copied()) {
            let shape = Shape::of(ty).unwrap_or(Shape::Narrow);
            let var = self.local(shape, slot);
            self.function.parameters.push((var, ty));
            let name = opening.iter().copied().find(|&index| self.names(index, shape, slot));
            self.function.parameter_names.push(name);
            slot += shape.words() as Slot;
        }
        if self.method.access.contains(AccessFlags::DECLARED_SYNCHRONIZED) {
            let lock = match receiver {
                Some(_) => self.copy(self.function.parameters[0].0),
                None => self.define(Op::ConstClass, Shape::Reference, &[], Operand::Type(id.class)),
            };
            self.emit(Op::MonitorEnter, None, &[lock], Operand::None);
            self.lock = Some(lock);
        }
        self.continue_at(Chain::default(), 0)
    }

    fn block(&mut self, chain: Chain, source: usize, number: usize) -> Result<()> {
        let block = &self.outline.blocks[source];
        (self.current, self.chain, self.source) = (number, chain, source);
        (self.line, self.can_throw) = (block.line, false);
        self.merge_stacks()?;
        self.scope.clone_from(&block.scope);
        block.scope.iter().for_each(|&variable| self.name(variable));
        for insn in block.insns {
            self.instruction(insn)?;
        }
        let ends_in_jump = |last: &stack::Insn| !last.can_continue() || last.targets().count() > 0;
        if !block.insns.last().is_some_and(ends_in_jump) {
            self.continue_at(chain, source + 1)?;
        }
        if self.can_throw {
            self.add_catches(&block.catches)?;
        }
        Ok(())
    }

    /// The block for `place`, and whether it is new.
    fn number(&mut self, place: Place) -> (usize, bool) {
        let unused = self.function.blocks.len();
        let number = *self.numbers.entry(place).or_insert(unused);
        if number == unused {
            self.function.blocks.push(Block::default());
            self.entries.push(Entry::Waiting(Vec::new()));
        }
        (number, number == unused)
    }

    fn continue_at(&mut self, chain: Chain, source: usize) -> Result<()> {
        self.function.blocks[self.current].next = Some(self.edge(chain, source)?);
        Ok(())
    }

    /// Hands the stack to a source block, and returns the block to jump to.
    fn edge(&mut self, chain: Chain, source: usize) -> Result<usize> {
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
    fn merge_stacks(&mut self) -> Result<()> {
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

    fn add_catches(&mut self, catches: &[(Option<Type>, usize)]) -> Result<()> {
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

    fn finish(mut self) -> Function {
        let mut places: Vec<_> = self.numbers.into_iter().collect();
        places.sort_unstable();
        self.function.arrange(&places.iter().map(|place| place.1).collect::<Vec<_>>());
        self.function
    }
}
