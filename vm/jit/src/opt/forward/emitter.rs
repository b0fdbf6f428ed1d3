//! The end of the forward pipeline: appends to the trace, and keeps the analyses up to date.

use super::common_subexpressions::Expressions;
use crate::ir::*;
use crate::opt::analysis::comparisons::{Comparisons, Prover};
use crate::opt::analysis::facts::FactTable;
use crate::opt::passes::{Pass, Passes};
use crate::target::Target;

pub(crate) struct Emitter {
    pub target: Target,
    pub passes: Passes,
    pub trace: Trace,
    pub facts: FactTable,
    comparisons: Comparisons,
    expressions: Expressions,
    last_exiting: Value,
    /// Whether it has been asked for a guard that cannot pass.
    pub is_impossible: bool,
}

impl Emitter {
    pub const fn new(target: Target, passes: Passes) -> Self {
        Self {
            target,
            passes,
            trace: Trace::new(),
            facts: FactTable::new(),
            comparisons: Comparisons::new(),
            expressions: Expressions::new(),
            last_exiting: Value::NONE,
            is_impossible: false,
        }
    }

    pub fn restart(&mut self, origin: Origin) {
        self.trace.restart(origin);
        self.facts.clear(&self.trace);
        self.comparisons.clear();
        self.expressions.clear(&self.trace);
        self.last_exiting = Value::NONE;
        self.is_impossible = false;
    }

    /// Adds an instruction as it is.
    pub fn append(&mut self, inst: Inst) -> Value {
        let value = self.trace.push(inst);
        let inst = &self.trace[value];
        self.facts.push(inst);
        self.expressions.make_room();
        if inst.exit.is_some() {
            self.last_exiting = value;
        }
        value
    }

    /// Adds an instruction that need not be repeated, unless the trace has it already.
    pub fn pure<const N: usize>(&mut self, op: Op, ty: Type, args: [Value; N]) -> Value {
        self.find_or_append(Inst::new(op, ty, args))
    }

    fn find_or_append(&mut self, inst: Inst) -> Value {
        debug_assert!(inst.operands().all(|arg| self.trace[arg].op != Op::Virtual));
        if (self.passes.has(Pass::Expressions) || !inst.args[0].is_some())
            && let Some(value) = self.expressions.find(&self.trace, &inst.op, inst.ty, &inst.args)
        {
            return value;
        }
        self.append_shared(inst)
    }

    fn append_shared(&mut self, inst: Inst) -> Value {
        let value = self.append(inst);
        self.share(value);
        value
    }

    /// Lets later instructions that are equal to `value` be replaced by it.
    pub fn share(&mut self, value: Value) {
        self.expressions.insert(&self.trace, value);
    }

    /// The second result of the instruction that was just added, or found.
    pub fn second_result(&mut self, value: Value) -> Value {
        self.trace[value].has_second_result = true;
        self.trace
            .high(value)
            .unwrap_or_else(|| self.append(Inst::new(Op::High, Type::Int, [value])))
    }

    /// Equal constants must be one value, or a side trace could inherit it in two registers.
    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        let op = Op::Const(ty.canonical(bits));
        let found = self.expressions.find(&self.trace, &op, ty, &[Value::NONE; 4]);
        found.unwrap_or_else(|| self.append_shared(Inst::new(op, ty, [])))
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.constant(Type::Int, value.into())
    }

    pub fn address(&mut self, address: u32) -> Value {
        self.int(address as i32)
    }

    /// Runs `emit`. The loads, calls and divisions that it adds need `checks`, and whatever it
    /// relied on to simplify them.
    pub fn guarded_by(&mut self, checks: GuardSet, emit: impl FnOnce(&mut Self) -> Value) -> Value {
        let (first, start) = (self.trace.insts.len(), self.facts.start_relying());
        self.facts.rely_on(checks);
        let value = emit(self);
        let guards = self.facts.relied_on_since(start);
        let added = self.trace.insts[first..].iter_mut();
        added.filter(|inst| inst.op.needs_guards()).for_each(|inst| inst.needs |= guards);
        value
    }

    /// The latest instruction that has an exit.
    pub fn last_exiting(&self) -> Value {
        self.last_exiting
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.trace[value].ty
    }

    pub fn as_constant(&self, value: Value) -> Option<i64> {
        self.facts.as_constant(&self.trace, value)
    }

    /// The exact class of `object`, which makes any further check of its class needless.
    pub fn class_of(&self, object: Value) -> Option<u32> {
        let class = self.facts.of(object).known.class;
        (class != 0 && self.passes.has(Pass::Guards)).then_some(class)
    }

    /// The facts of `object` already hold the guards that show it, so this relies on none.
    #[inline]
    pub fn is_non_null(&self, object: Value) -> bool {
        self.facts.known_at_exit(object).non_null && self.passes.has(Pass::Guards)
    }

    pub fn is_non_negative(&self, value: Value) -> bool {
        self.facts.is_non_negative(&self.trace, value)
    }

    /// Notes that `a condition b` holds once `guards` have passed.
    pub fn learn(&mut self, condition: Condition, a: Value, b: Value, guards: GuardSet) {
        self.comparisons.learn(&self.trace, &mut self.facts, condition, [a, b], guards);
    }

    /// Whether `a condition b`, if that is known.
    pub fn decide(&self, condition: Condition, a: Value, b: Value) -> Option<bool> {
        let Self { trace, facts, comparisons, .. } = self;
        if let (Some(x), Some(y)) = (trace.constant(a), trace.constant(b)) {
            return Some(condition.holds(trace[a].ty, x, y));
        }
        // Comparing a virtual object must not allocate it: a branch has no exit for that.
        if !self.passes.has(Pass::Guards) && !trace.is_virtual(a) && !trace.is_virtual(b) {
            return None;
        }
        Prover { trace, facts, comparisons }.decide(condition, a, b)
    }
}
