//! Stack code to the intermediate form, by running each block on a stack of variables.
//!
//! Loading a local pushes its own variable, and no move is made unless the local is overwritten
//! while it is on the stack. `instruction` fills the blocks, and `edges` joins them.
//!
//! Blocks have two numberings. A `source` is a block of the stack code's `Outline`. A `number` is
//! a block of the `Function`, which has a copy of a source block for each chain of subroutine calls.

mod call;
mod edges;
mod instruction;
mod operands;
mod outline;
mod subroutines;
mod switch;

use anyhow::{Result, ensure};
use dexfmt::model::{Method, Operand};
use dexfmt::{AccessFlags, Op};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

use super::ir::{Function, Var};
use crate::options::Options;
use crate::stack::{self, Body, Shape, Slot};
use call::HandleRead;
use edges::{Entry, Place};
use outline::Outline;
use subroutines::{Chain, Subroutines};

/// Nested subroutines multiply the code.
const MAX_INSTRUCTIONS: usize = 1_000_000;

struct Translator<'a> {
    method: &'a Method,
    body: &'a Body,
    options: &'a Options<'a>,
    outline: &'a Outline<'a>,
    function: Function,
    numbers: FxHashMap<Place, usize>,
    /// By number.
    entries: Vec<Entry>,
    /// The source blocks that a jump leads to and that are not yet translated, with their numbers.
    pending: BTreeMap<(Chain, usize), usize>,
    subroutines: Subroutines,
    locals: FxHashMap<(Slot, Shape), Var>,
    /// What a synchronized method locks.
    lock: Option<Var>,
    handles: FxHashMap<Var, HandleRead>,

    // The block being filled.
    current: usize,
    chain: Chain,
    source: usize,
    stack: Vec<Var>,
    line: u32,
    /// The named variables in force, as indices of the body's.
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
    let slots = translator.locals.iter().map(|(&(slot, _), &var)| (var, slot));
    translator.function.slots = slots.collect();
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stack::Insn;
    use dexfmt::model::MethodRef;

    /// Each subroutine calls the next twice.
    #[test]
    fn subroutines_that_multiply_without_bound_are_refused() {
        let mut body = Body::default();
        let labels: Vec<_> = (0..30).map(|_| body.new_label()).collect();
        body.add([Insn::Jsr(labels[0]), Insn::Return]);
        for (depth, &label) in labels.iter().enumerate() {
            body.add([Insn::Label(label), Insn::Store(Shape::Reference, depth as Slot)]);
            body.add(labels.get(depth + 1).into_iter().flat_map(|&it| vec![Insn::Jsr(it); 2]));
            body.add([Insn::Ret(depth as Slot)]);
        }
        let method = Method::new(MethodRef::parse("LA;->f()V").unwrap(), AccessFlags::STATIC, None);
        let error = translate(&method, &body, &Options::default()).err().unwrap();
        assert_eq!(error.to_string(), "expands to more than 1000000 instructions");
    }
}
