//! The operand stack, the local variables, and adding instructions to the current block.

use anyhow::{Context, Result, ensure};
use dexfmt::Op;
use dexfmt::model::Operand;
use smallvec::SmallVec;

use super::Translator;
use crate::compile::ir::{Action, Insn, Var};
use crate::stack::{Shape, Slot};

pub type Args = SmallVec<[Var; 4]>;

const UNDERFLOW: &str = "the operand stack underflows";

impl Translator<'_> {
    pub(super) fn emit(&mut self, op: Op, dest: Option<Var>, args: &[Var], operand: Operand) {
        self.can_throw |= op.can_throw();
        let insn = Insn::new(op, dest, args, operand, self.line);
        self.function.blocks[self.current].insns.push(insn);
    }

    /// Emits an instruction that writes a new variable.
    pub(super) fn define(&mut self, op: Op, shape: Shape, args: &[Var], operand: Operand) -> Var {
        let dest = self.function.shapes.push(shape);
        self.emit(op, Some(dest), args, operand);
        dest
    }

    /// Emits an instruction, and pushes its result if it has one.
    pub(super) fn compute(
        &mut self,
        op: Op,
        result: Option<Shape>,
        args: &[Var],
        operand: Operand,
    ) {
        let dest = result.map(|shape| self.function.shapes.push(shape));
        self.emit(op, dest, args, operand);
        self.stack.extend(dest);
    }

    pub(super) fn int(&mut self, value: i32) -> Var {
        self.define(Op::Const, Shape::Narrow, &[], Operand::Literal(value.into()))
    }

    pub(super) fn copy(&mut self, source: Var) -> Var {
        let dest = self.function.shapes.push(self.function.shapes[source]);
        self.assign(dest, source);
        dest
    }

    pub(super) fn assign(&mut self, dest: Var, source: Var) {
        self.emit(
            Op::Move(self.function.shapes[dest].kind()),
            Some(dest),
            &[source],
            Operand::None,
        );
    }

    pub(super) fn pop_any(&mut self) -> Result<Var> {
        self.stack.pop().context(UNDERFLOW)
    }

    pub(super) fn pop(&mut self, shape: Shape) -> Result<Var> {
        let var = self.pop_any()?;
        ensure!(self.function.shapes[var] == shape, "an operand has the wrong type");
        Ok(var)
    }

    /// Returns the values in the order in which they were pushed.
    pub(super) fn pop_all(
        &mut self,
        shapes: impl DoubleEndedIterator<Item = Shape>,
    ) -> Result<Args> {
        let mut values = shapes.rev().map(|shape| self.pop(shape)).collect::<Result<Args>>()?;
        values.reverse();
        Ok(values)
    }

    /// The index in the stack of the value that has `depth` values above it.
    pub(super) fn below(&self, depth: usize) -> Result<usize> {
        self.stack.len().checked_sub(depth + 1).context(UNDERFLOW)
    }

    /// The index in the stack at which its top `words` words begin.
    pub(super) fn top_words(&self, words: u8) -> Result<usize> {
        let (mut start, mut counted) = (self.stack.len(), 0);
        while counted < words.into() {
            start = start.checked_sub(1).context(UNDERFLOW)?;
            counted += self.function.shapes[self.stack[start]].words();
        }
        ensure!(counted == words.into(), "a stack operation splits a long or a double");
        Ok(start)
    }

    pub(super) fn local(&mut self, shape: Shape, slot: Slot) -> Var {
        *self.locals.entry((slot, shape)).or_insert_with(|| self.function.shapes.push(shape))
    }

    /// Overwrites a local by calling `write`, and keeps its old value for the stack.
    pub(super) fn overwrite(
        &mut self,
        shape: Shape,
        slot: Slot,
        write: impl FnOnce(&mut Self, Var),
    ) {
        let local = self.local(shape, slot);
        if self.stack.contains(&local) {
            let old = self.copy(local);
            self.stack.iter_mut().filter(|var| **var == local).for_each(|var| *var = old);
        }
        write(self, local);
        if let Some(&variable) = self.scope.iter().find(|&&it| self.names(it, shape, slot)) {
            self.name(variable);
        }
    }

    pub(super) fn names(&self, variable: usize, shape: Shape, slot: Slot) -> bool {
        let variable = &self.body.variables[variable];
        (variable.shape, variable.slot) == (shape, slot)
    }

    pub(super) fn name(&mut self, variable: usize) {
        let described = self.body.variables[variable];
        let var = self.local(described.shape, described.slot);
        self.emit_name(variable, &[var]);
    }

    pub(super) fn emit_name(&mut self, variable: usize, holder: &[Var]) {
        let nop = Insn::new(Op::Nop, None, holder, Operand::None, self.line);
        let insn = Insn { action: Action::Name(variable), ..nop };
        self.function.blocks[self.current].insns.push(insn);
    }
}
