//! What the guards so far have shown, and which other comparisons follow from that.

use super::alias::are_different_objects;
use super::facts::FactTable;
use crate::ir::Condition::*;
use crate::ir::*;
use heapless::Vec;

/// It has one spelling, with the older value on the left, so that a search compares one word.
#[derive(Clone, Copy)]
struct Comparison {
    operands: u32,
    condition: Condition,
}

impl Comparison {
    #[inline]
    fn new(condition: Condition, a: Value, b: Value) -> Self {
        let operands = u32::from(a.min(b).0) << 16 | u32::from(a.max(b).0);
        Self { operands, condition: if a <= b { condition } else { condition.swapped() } }
    }
}

/// The comparisons that are known to hold, each with the guards that show it.
pub(crate) struct Comparisons {
    known: Vec<(Comparison, GuardSet), MAX_EXITS>,
    /// No later value is in any of them. Most questions are about a newer one.
    newest: Value,
}

impl Comparisons {
    pub const fn new() -> Self {
        Self { known: Vec::new(), newest: Value::NONE }
    }

    pub fn clear(&mut self) {
        self.known.clear();
        self.newest = Value::NONE;
    }

    /// Notes that `a condition b` holds once `guards` have passed, and adds what follows to `facts`.
    pub fn learn(
        &mut self,
        trace: &Trace,
        facts: &mut FactTable,
        condition: Condition,
        [a, b]: [Value; 2],
        guards: GuardSet,
    ) {
        // Forgetting a comparison only costs a guard.
        _ = self.known.push((Comparison::new(condition, a, b), guards));
        self.newest = self.newest.max(a).max(b);
        if trace[a].ty != Type::Int {
            return;
        }
        match (condition, trace[a].op, trace.constant(b)) {
            (Ne, _, Some(0)) => facts.learn_known(a, Known { non_null: true, class: 0 }, guards),
            (Eq, Op::Load(access), Some(class)) if access.region == Region::Class => {
                let known = Known { non_null: true, class: class as u32 };
                facts.learn_known(trace[a].args[0], known, guards);
            }
            _ => {}
        }
        if condition == Below
            && let (true, natural) = facts.relying(|| facts.is_non_negative(trace, b))
        {
            _ = self.known.push((Comparison::new(Lt, a, b), guards | natural));
        }
        narrow(facts, condition, a, b, guards);
        // A length that a loop's own test had narrowed would keep in the loop what relied on it.
        if !condition.is_unsigned() && !matches!(trace[b].op, Op::Const(_) | Op::Load(_)) {
            narrow(facts, condition.swapped(), b, a, guards);
        }
    }

    fn implying(&self, wanted: Condition, a: Value, b: Value) -> Option<GuardSet> {
        if a.max(b) > self.newest {
            return None;
        }
        let wanted = Comparison::new(wanted, a, b);
        let found = self.known.iter().find(|(known, _)| {
            known.operands == wanted.operands && known.condition.implies(wanted.condition)
        });
        found.map(|&(_, guards)| guards)
    }
}

/// Narrows the range of `a`, given that `a condition b`.
fn narrow(facts: &mut FactTable, condition: Condition, a: Value, b: Value, guards: GuardSet) {
    let (limits, limiting) = facts.relying(|| *facts.of(b));
    let (min, max) = (i64::from(limits.min), i64::from(limits.max));
    facts.refine(a, guards | limiting, |facts| match condition {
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

/// Answers comparisons from earlier guards and from ranges. Each answer relies on what it used.
pub(crate) struct Prover<'a> {
    pub trace: &'a Trace,
    pub facts: &'a FactTable,
    pub comparisons: &'a Comparisons,
}

impl Prover<'_> {
    /// Whether `a condition b`, if that is known.
    pub fn decide(&self, condition: Condition, a: Value, b: Value) -> Option<bool> {
        if self.trace[a].ty.is_floating() {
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
            _ if self.trace[a].ty != Type::Int => false,
            Eq => x.min == y.max && x.max == y.min,
            Ne => {
                x.max < y.min
                    || x.min > y.max
                    || are_different_objects(self.trace, self.facts, a, b)
            }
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
        let guards = self.comparisons.implying(condition, a, b);
        guards.inspect(|&guards| self.facts.rely_on(guards)).is_some()
    }

    /// A hash table's index: `hash & (length - 1)`.
    fn is_masked_by(&self, index: Value, length: Value) -> bool {
        let is_mask = |value| self.trace.as_offset(value) == (length, -1);
        let operands = self.trace.as_binary(index, Binary::And);
        self.facts.of(length).min > 0 && operands.is_some_and(|(a, b)| is_mask(a) || is_mask(b))
    }
}
