//! Tells debuggers which register holds which named local.
//!
//! Registers are not held back for a debugger's sake, so a local may end before its scope does.

use dexfmt::VReg;
use dexfmt::model::{Item, Local, Method, Str};
use std::collections::BTreeMap;
use std::ops::Range;

use crate::compile::allocate::Registers;
use crate::compile::ir::{Function, Var};
use crate::stack::Variable;

pub struct Locals<'a> {
    function: &'a Function,
    registers: &'a Registers,
    variables: &'a [Variable],
    /// The variable in each register now.
    held: BTreeMap<VReg, usize>,
    /// What the debug information has said so far.
    announced: BTreeMap<VReg, Local>,
    has_changed: bool,
    /// By register: whether any instruction writes it.
    is_written: Vec<bool>,
}

impl<'a> Locals<'a> {
    pub fn new(
        function: &'a Function,
        registers: &'a Registers,
        variables: &'a [Variable],
    ) -> Self {
        let mut locals = Self {
            function,
            registers,
            variables,
            held: BTreeMap::new(),
            announced: BTreeMap::new(),
            has_changed: true,
            is_written: vec![false; registers.count.into()],
        };
        for (&(var, ty), &name) in function.parameters.iter().zip(&function.parameter_names) {
            if let Some(variable) = name {
                // A parameter is announced by its name alone.
                let local =
                    Local { name: variables[variable].local.name, ty: Some(ty), signature: None };
                locals.held.insert(registers.of[var], variable);
                locals.announced.insert(registers.of[var], local);
            }
        }
        for dest in function.insns().filter_map(|insn| insn.dest) {
            let words = locals.words(dest);
            locals.is_written[words].fill(true);
        }
        locals
    }

    pub fn parameter_names(&self, method: &Method) -> Vec<Option<Str>> {
        let names = &self.function.parameter_names[!method.is_static() as usize..];
        if names.iter().all(Option::is_none) {
            return Vec::new();
        }
        names.iter().map(|&name| self.variables[name?].local.name).collect()
    }

    pub fn name(&mut self, variable: usize, holder: Option<Var>) {
        let register = holder.map(|var| self.registers.of[var]);
        if register.is_none_or(|register| self.held.get(&register) != Some(&variable)) {
            self.held.retain(|_, other| *other != variable);
            self.held.extend(register.map(|register| (register, variable)));
            self.has_changed = true;
        }
    }

    pub fn overwrite(&mut self, var: Var) {
        let written = self.words(var);
        for first in written.start.saturating_sub(1)..written.end {
            let reaches = |&it: &usize| first + self.variables[it].shape.words() > written.start;
            if self.held.get(&(first as VReg)).is_some_and(reaches) {
                self.held.remove(&(first as VReg));
                self.has_changed = true;
            }
        }
    }

    /// Another path may have reused any register that is ever written. The block names again the
    /// locals that are live in it.
    pub fn forget_at_join(&mut self) {
        self.held.retain(|&register, &mut variable| {
            let words = self.variables[variable].shape.words();
            !self.is_written[register.into()..][..words].contains(&true)
        });
        self.has_changed = true;
    }

    pub fn announce(&mut self, items: &mut Vec<Item>) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        self.announced.retain(|register, _| {
            let is_held = self.held.contains_key(register);
            items.extend((!is_held).then_some(Item::EndLocal(*register)));
            is_held
        });
        for (&register, &variable) in &self.held {
            let local = self.variables[variable].local;
            if self.announced.insert(register, local) != Some(local) {
                items.push(Item::StartLocal(register, Box::new(local)));
            }
        }
    }

    fn words(&self, var: Var) -> Range<usize> {
        let first = usize::from(self.registers.of[var]);
        first..first + self.function.shapes[var].words()
    }
}
