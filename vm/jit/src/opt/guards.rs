//! Guards, and the removal of those that cannot fail: null, class and range checks among them.

use super::Pass;
use crate::build::Builder;
use crate::ir::Condition::*;
use crate::ir::*;
use heapless::Vec;

/// The comparisons between variables that are known to hold.
pub(crate) struct Guards(Vec<(Condition, Value, Value), MAX_EXITS>);

impl Guards {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn imply(&self, wanted: Condition, a: Value, b: Value) -> bool {
        self.0.iter().any(|&(known, x, y)| {
            (x, y) == (a, b) && known.implies(wanted)
                || (y, x) == (a, b) && known.swapped().implies(wanted)
        })
    }
}

impl Builder {
    /// Exits unless `a condition b`.
    pub fn guard(&mut self, condition: Condition, a: Value, b: Value, reason: Reason) {
        if self.trace.constant(a).is_some() && self.trace.constant(b).is_none() {
            return self.guard(condition.swapped(), b, a, reason);
        }
        if let Inst { op: Op::Compare(unordered), args, .. } = self.trace[a]
            && self.trace.constant(b) == Some(0)
            && !condition.is_unsigned()
        {
            return self.guard_comparison(condition, unordered, args, reason);
        }
        if self.decide(condition, a, b) != Some(true) {
            let b = self.as_constant(b).map_or(b, |bits| self.constant(self.type_of(b), bits));
            let args = [a, b].map(|arg| self.materialize(arg));
            self.append_exiting(Inst::new(Op::Guard(condition), self.type_of(a), args), reason);
            self.learn(condition, args[0], args[1]);
        }
    }

    pub fn guard_literal(&mut self, condition: Condition, a: Value, literal: i32, reason: Reason) {
        let b = self.int(literal);
        self.guard(condition, a, b, reason);
    }

    /// Tests the operands of a three-way comparison directly.
    fn guard_comparison(
        &mut self,
        condition: Condition,
        unordered: i8,
        args: Args,
        reason: Reason,
    ) {
        let [a, b, a_high, b_high] = args;
        let ty = self.type_of(a);
        if !a_high.is_some() {
            let accepts_nan = ty.is_floating() && condition.accepts(unordered.cmp(&0));
            return self.guard(
                if accepts_nan { condition.unsigned() } else { condition },
                a,
                b,
                reason,
            );
        }
        let is_zero = |value| self.as_constant(value) == Some(0);
        match (condition, self.decide(Eq, a_high, b_high)) {
            (Lt | Ge, _) if is_zero(b) => self.guard(condition, a_high, b_high, reason),
            (_, Some(true)) => self.guard(condition.unsigned(), a, b, reason),
            (Eq | Ne, _) if is_zero(b) && is_zero(b_high) => {
                let any = self.binary(Binary::Or, a, a_high);
                self.guard(condition, any, b, reason);
            }
            _ => _ = self.append_exiting(Inst::new(Op::Guard(condition), ty, args), reason),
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
            return self.guards.imply(condition, a, b).then_some(true);
        }
        let proves = |condition| self.proves(condition, a, b);
        proves(condition).then_some(true).or_else(|| proves(condition.negated()).then_some(false))
    }

    fn proves(&self, condition: Condition, a: Value, b: Value) -> bool {
        if a == b {
            return condition.accepts(std::cmp::Ordering::Equal);
        }
        let (x, y) = (self.facts[a], self.facts[b]);
        let are_natural = x.min >= 0 && y.min >= 0;
        let by_range = match condition {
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
        };
        by_range || self.guards.imply(condition, a, b)
    }

    /// Whether `a` and `b` cannot be the same reference.
    pub(super) fn are_different_objects(&self, a: Value, b: Value) -> bool {
        let differs = |a: Value, b: Value| {
            let (x, y) = (self.facts[a], self.facts[b]);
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
        self.facts[length].min > 0 && operands.is_some_and(|(a, b)| is_mask(a) || is_mask(b))
    }

    /// Notes that `a condition b` holds from here on.
    pub(crate) fn learn(&mut self, condition: Condition, a: Value, b: Value) {
        // Forgetting a comparison only costs a guard.
        _ = self.guards.0.push((condition, a, b));
        if self.type_of(a) != Type::Int {
            return;
        }
        match (condition, self.trace[a].op, self.trace.constant(b)) {
            (Ne, _, Some(0)) => self.assume_non_null(a),
            (Eq, Op::Load(access), Some(class)) if access.region == Region::Class => {
                self.assume_class(self.trace[a].args[0], class as u32);
            }
            _ => {}
        }
        if condition == Below && self.facts[b].min >= 0 {
            _ = self.guards.0.push((Lt, a, b));
        }
        self.narrow(condition, a, b);
        // An array's length is narrowed only by constants, so that hoisting can rely on it.
        if !condition.is_unsigned() && !matches!(self.trace[b].op, Op::Const(_) | Op::Load(_)) {
            self.narrow(condition.swapped(), b, a);
        }
    }

    fn narrow(&mut self, condition: Condition, a: Value, b: Value) {
        let (min, max) = (i64::from(self.facts[b].min), i64::from(self.facts[b].max));
        let facts = &mut self.facts[a];
        let is_natural = facts.min >= 0;
        match condition {
            Eq => facts.narrow(min, max),
            Ne if min == max && min == facts.min.into() => facts.narrow(min + 1, i64::MAX),
            Ne if min == max && max == facts.max.into() => facts.narrow(i64::MIN, max - 1),
            Lt => facts.narrow(i64::MIN, max - 1),
            Le => facts.narrow(i64::MIN, max),
            Gt => facts.narrow(min + 1, i64::MAX),
            Ge => facts.narrow(min, i64::MAX),
            Below if min >= 0 => facts.narrow(0, max - 1),
            BelowOrEq if min >= 0 => facts.narrow(0, max),
            Above if min >= 0 && is_natural => facts.narrow(min + 1, i64::MAX),
            _ => {}
        }
    }
}
