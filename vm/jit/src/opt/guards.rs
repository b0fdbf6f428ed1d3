//! Guards, and the removal of those that cannot fail: null, class and range checks among them.

use super::Pass;
use crate::build::Builder;
use crate::ir::Condition::*;
use crate::ir::*;
use heapless::Vec;

/// The comparisons between variables that are known to hold, each with the guards that show it.
pub(crate) struct Guards(Vec<(Condition, Value, Value, GuardSet), MAX_EXITS>);

impl Guards {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn implying(&self, wanted: Condition, a: Value, b: Value) -> Option<GuardSet> {
        let found = self.0.iter().find(|&&(known, x, y, _)| {
            (x, y) == (a, b) && known.implies(wanted)
                || (y, x) == (a, b) && known.swapped().implies(wanted)
        });
        found.map(|&(.., guards)| guards)
    }
}

impl Builder {
    /// Exits unless `a condition b`.
    pub fn guard(&mut self, condition: Condition, a: Value, b: Value, reason: Reason) {
        self.ensure(condition, a, b, reason);
    }

    /// Gives the guards that make sure of `a condition b`: earlier ones, or else a new one.
    pub(super) fn ensure(
        &mut self,
        condition: Condition,
        a: Value,
        b: Value,
        reason: Reason,
    ) -> GuardSet {
        if self.trace.constant(a).is_some() && self.trace.constant(b).is_none() {
            return self.ensure(condition.swapped(), b, a, reason);
        }
        if let Inst { op: Op::Compare(unordered), args, .. } = self.trace[a]
            && self.trace.constant(b) == Some(0)
            && !condition.is_unsigned()
        {
            let ((condition, args), simplifying) =
                self.relying(|builder| builder.direct_test(condition, unordered, args));
            let [a, b, Value::NONE, _] = args else {
                let guard = self.trace.new_guard(condition, Type::Int, args);
                self.append_exiting(guard, reason);
                return GuardSet::of(guard.checks);
            };
            return simplifying | self.ensure(condition, a, b, reason);
        }
        let guards = match self.relying(|builder| builder.decide(condition, a, b)) {
            (Some(true), earlier) => earlier,
            _ => self.add_guard(condition, a, b, reason),
        };
        if self.trace.constant(b).is_some() {
            self.credit_sources(a, guards);
        }
        guards
    }

    fn add_guard(&mut self, condition: Condition, a: Value, b: Value, reason: Reason) -> GuardSet {
        let (b, pinning) = match self.relying(|builder| builder.as_constant(b)) {
            (Some(bits), pinning) => (self.constant(self.type_of(b), bits), pinning),
            (None, _) => (b, GuardSet::EMPTY),
        };
        let args = [a, b].map(|arg| self.materialize(arg));
        let guard = self.trace.new_guard(condition, self.type_of(a), args);
        self.append_exiting(guard, reason);
        self.learn(condition, args[0], args[1], GuardSet::of(guard.checks));
        pinning | GuardSet::of(guard.checks)
    }

    /// A type check tests something that never changes about an object: its class, a word of that,
    /// or a helper's answer. What is then read from the object needs those guards.
    fn credit_sources(&mut self, tested: Value, guards: GuardSet) {
        let inst = self.trace[tested];
        let is_about_operands = match inst.op {
            Op::Load(access) => matches!(access.region, Region::Class | Region::Constant),
            Op::Call(_) => inst.op.is_pure() && inst.ty == Type::Int,
            _ => false,
        };
        for source in inst.operands().filter(|_| is_about_operands) {
            if self.trace.constant(source).is_none() {
                self.facts.add_guards(source, guards);
                self.credit_sources(source, guards);
            }
        }
    }

    pub fn guard_literal(&mut self, condition: Condition, a: Value, literal: i32, reason: Reason) {
        let b = self.int(literal);
        self.guard(condition, a, b, reason);
    }

    /// The test of a three-way comparison's operands that says whether its result `condition` zero.
    fn direct_test(
        &mut self,
        condition: Condition,
        unordered: i8,
        args: Args,
    ) -> (Condition, Args) {
        let [a, b, a_high, b_high] = args;
        let between = |condition, a, b| (condition, [a, b, Value::NONE, Value::NONE]);
        if !a_high.is_some() {
            let accepts_nan = self.type_of(a).is_floating() && condition.accepts(unordered.cmp(&0));
            return between(if accepts_nan { condition.unsigned() } else { condition }, a, b);
        }
        let is_zero = |value| self.as_constant(value) == Some(0);
        match (condition, self.decide(Eq, a_high, b_high)) {
            (Lt | Ge, _) if is_zero(b) => between(condition, a_high, b_high),
            (_, Some(true)) => between(condition.unsigned(), a, b),
            (Eq | Ne, _) if is_zero(b) && is_zero(b_high) => {
                between(condition, self.binary(Binary::Or, a, a_high), b)
            }
            _ => (condition, args),
        }
    }

    /// Whether `a condition b`, if that is known.
    pub(crate) fn decide(&self, condition: Condition, a: Value, b: Value) -> Option<bool> {
        let (a, b, ty) = (self.resolve(a), self.resolve(b), self.type_of(a));
        if let (Some(a), Some(b)) = (self.trace.constant(a), self.trace.constant(b)) {
            return Some(condition.holds(ty, a, b));
        }
        // Comparing a virtual object must not allocate it: a branch has no exit for that.
        if !self.is_on(Pass::Guards) && !self.is_virtual(a) && !self.is_virtual(b) {
            return None;
        }
        if ty.is_floating() {
            return self.was_tested(condition, a, b).then_some(true);
        }
        let proves = |condition| self.proves(condition, a, b);
        proves(condition).then_some(true).or_else(|| proves(condition.negated()).then_some(false))
    }

    fn proves(&self, condition: Condition, a: Value, b: Value) -> bool {
        if a == b {
            return condition.accepts(std::cmp::Ordering::Equal);
        }
        // This comes first, since it relies on fewer guards than the ranges do.
        if self.was_tested(condition, a, b) {
            return true;
        }
        let (x, y) = (self.facts.of(a), self.facts.of(b));
        let are_natural = x.min >= 0 && y.min >= 0;
        match condition {
            _ if self.type_of(a) != Type::Int => false,
            Eq => x.min == y.max && x.max == y.min,
            Ne => x.max < y.min || x.min > y.max || self.are_different_objects(a, b),
            Lt => x.max < y.min,
            Le => x.max <= y.min,
            Gt => x.min > y.max,
            Ge => x.min >= y.max,
            Below => are_natural && self.proves(Lt, a, b) || self.is_masked_by(a, b),
            BelowOrEq => are_natural && self.proves(Le, a, b),
            Above => are_natural && self.proves(Gt, a, b),
            AboveOrEq => are_natural && self.proves(Ge, a, b),
        }
    }

    fn was_tested(&self, condition: Condition, a: Value, b: Value) -> bool {
        let guards = self.guards.implying(condition, a, b);
        guards.inspect(|&guards| self.facts.rely_on(guards)).is_some()
    }

    /// Whether `a` and `b` cannot be the same reference.
    pub(super) fn are_different_objects(&self, a: Value, b: Value) -> bool {
        let differs = |a: Value, b: Value| {
            let (x, y) = (self.facts.of(a), self.facts.of(b));
            x.known.non_null && self.trace.constant(b) == Some(0)
                || self.trace[a].op == Op::Virtual
                || x.is_fresh && (b < a || y.is_fresh)
                || x.known.class != 0 && y.known.class > x.known.class
        };
        a != b && (differs(a, b) || differs(b, a))
    }

    /// A hash table's index: `hash & (length - 1)`.
    fn is_masked_by(&self, index: Value, length: Value) -> bool {
        let is_mask = |value| self.trace.as_offset(value) == (length, -1);
        let operands = self.trace.as_binary(index, Binary::And);
        self.facts.of(length).min > 0 && operands.is_some_and(|(a, b)| is_mask(a) || is_mask(b))
    }

    /// Notes that `a condition b` holds once `guards` have passed.
    pub(crate) fn learn(&mut self, condition: Condition, a: Value, b: Value, guards: GuardSet) {
        // Forgetting a comparison only costs a guard.
        _ = self.guards.0.push((condition, a, b, guards));
        if self.type_of(a) != Type::Int {
            return;
        }
        match (condition, self.trace[a].op, self.trace.constant(b)) {
            (Ne, _, Some(0)) => self.learn_known(a, Known { non_null: true, class: 0 }, guards),
            (Eq, Op::Load(access), Some(class)) if access.region == Region::Class => {
                let known = Known { non_null: true, class: class as u32 };
                self.learn_known(self.trace[a].args[0], known, guards);
            }
            _ => {}
        }
        if condition == Below
            && let (true, natural) = self.relying(|builder| builder.is_non_negative(b))
        {
            _ = self.guards.0.push((Lt, a, b, guards | natural));
        }
        self.narrow(condition, a, b, guards);
        // A length that a loop's own test had narrowed would keep in the loop what relied on it.
        if !condition.is_unsigned() && !matches!(self.trace[b].op, Op::Const(_) | Op::Load(_)) {
            self.narrow(condition.swapped(), b, a, guards);
        }
    }

    fn narrow(&mut self, condition: Condition, a: Value, b: Value, guards: GuardSet) {
        let (limits, limiting) = self.relying(|builder| builder.facts.of(b));
        let (min, max) = (i64::from(limits.min), i64::from(limits.max));
        self.facts.refine(a, guards | limiting, |facts| match condition {
            Eq => facts.narrow(min, max),
            Ne if min == max && min == facts.min.into() => facts.narrow(min + 1, i64::MAX),
            Ne if min == max && max == facts.max.into() => facts.narrow(i64::MIN, max - 1),
            Lt => facts.narrow(i64::MIN, max - 1),
            Le => facts.narrow(i64::MIN, max),
            Gt => facts.narrow(min + 1, i64::MAX),
            Ge => facts.narrow(min, i64::MAX),
            Below if min >= 0 => facts.narrow(0, max - 1),
            BelowOrEq if min >= 0 => facts.narrow(0, max),
            Above if min >= 0 && facts.min >= 0 => facts.narrow(min + 1, i64::MAX),
            _ => {}
        });
    }
}
