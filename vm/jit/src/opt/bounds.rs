//! Hoists range checks out of counted loops.
//!
//! The loop's own test bounds its counter on one side. A guard in the preamble bounds it on the
//! other, where it starts, and another compares the loop's limit with the array's length. Guards
//! on the counter's first value are what a side trace must check again before it rejoins.

use crate::build::Builder;
use crate::ir::Condition::*;
use crate::ir::*;

/// Steps and offsets are at most this, so that sums near zero cannot wrap.
const SMALL: i64 = 1024;
/// A version of the loop this cautious keeps its range checks.
const CAUTION: u8 = 2;

#[derive(Clone, Copy)]
struct Counter {
    value: Value,
    step: i64,
    /// `value condition limit` holds after the instruction `from`.
    condition: Condition,
    limit: Value,
    from: Value,
}

impl Builder {
    pub(super) fn hoist_range_checks(&mut self, invariant: &mut PerValue<bool>) {
        if self.origin.version >= CAUTION {
            return;
        }
        let body = self.trace.values().collect::<heapless::Vec<_, MAX_INSTS>>();
        let mut budget = 4;
        for at in 0..self.trace.loop_slots.len() {
            let Some(counter) = self.counter(self.trace.loop_slots[at], &body, invariant) else {
                continue;
            };
            for &check in body.iter().filter(|&&value| value > counter.from) {
                let Inst { op, args: [index, length, ..], hoisted, .. } = self.trace[check];
                let is_length = matches!(self.trace[length].op, Op::Load(access) if access.region == Region::Length)
                    || self.trace.constant(length).is_some_and(|length| length >= 0);
                if op == Op::Guard(Below)
                    && !hoisted
                    && is_length
                    && invariant[length]
                    && budget > 0
                    && let Some(offset) = self.offset_from(counter.value, index, invariant)
                {
                    let replacement = self.cover(counter, offset, length);
                    self.trace.replace_guard(check, replacement);
                    invariant.extend_to(&self.trace, false);
                    budget -= 1;
                }
            }
        }
    }

    fn counter(
        &self,
        slot: LoopSlot,
        body: &[Value],
        invariant: &PerValue<bool>,
    ) -> Option<Counter> {
        let (value, step) = self.trace.as_offset(slot.next);
        if value != slot.first
            || step == 0
            || step.abs() > SMALL
            || self.type_of(value) != Type::Int
        {
            return None;
        }
        body.iter().find_map(|&guard| {
            let Inst { op: Op::Guard(condition), args: [a, b, Value::NONE, _], .. } =
                self.trace[guard]
            else {
                return None;
            };
            let (condition, tested, limit) =
                if invariant[a] { (condition.swapped(), b, a) } else { (condition, a, b) };
            let ends_loop =
                if step > 0 { matches!(condition, Lt | Le) } else { matches!(condition, Gt | Ge) };
            // A test at the bottom of the loop holds from its top, once the first value is checked.
            let from = if tested == value { guard } else { Value::NONE };
            (ends_loop && invariant[limit] && (tested == value || tested == slot.next))
                .then_some(Counter { value, step, condition, limit, from })
        })
    }

    /// The invariant that `index` adds to `counter`.
    fn offset_from(
        &mut self,
        counter: Value,
        index: Value,
        invariant: &PerValue<bool>,
    ) -> Option<Value> {
        if index == counter {
            return Some(self.int(0));
        }
        let (a, b) = self.trace.as_binary(index, Binary::Add)?;
        let offset = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == counter)?.1;
        let is_small = self.trace.constant(offset).is_none_or(|offset| offset.abs() <= SMALL);
        (invariant[offset] && is_small).then_some(offset)
    }

    /// Gives guards that keep `counter + offset` within `length`.
    fn cover(&mut self, counter: Counter, offset: Value, length: Value) -> GuardSet {
        let Counter { value, step, condition, limit, from } = counter;
        let mut guards = match from {
            Value::NONE => self.require(condition, value, limit),
            test => GuardSet::of(self.trace[test].checks),
        };
        let zero = self.int(0);
        let (lowest, end) = match self.trace.constant(offset) {
            Some(0) => (0, length),
            literal => {
                if literal.is_none() {
                    guards |= self.require(Ge, offset, zero);
                }
                // If this wraps, it is so far below zero that the counter cannot be under it.
                let inst = Inst::new(Op::Binary(Binary::Sub), Type::Int, [length, offset]);
                (-literal.unwrap_or(0), self.append(Inst { hoisted: true, ..inst }))
            }
        };
        let is_inclusive = matches!(condition, Le | Ge);
        if step > 0 {
            let lowest = self.constant(Type::Int, lowest);
            guards |= self.require(Ge, value, lowest);
            guards |= self.require(if is_inclusive { Lt } else { Le }, limit, end);
            if step > 1 {
                let highest = self.constant(Type::Int, i64::from(i32::MAX) - SMALL);
                guards |= self.require(Le, limit, highest);
            }
        } else {
            let lowest = self.constant(Type::Int, lowest - i64::from(!is_inclusive));
            guards |= self.require(Lt, value, end);
            guards |= self.require(Ge, limit, lowest);
        }
        guards
    }

    /// Adds a guard to the preamble. What the body has learnt does not hold there yet.
    fn require(&mut self, condition: Condition, a: Value, b: Value) -> GuardSet {
        let is_certain = match (self.trace.constant(a), self.trace.constant(b)) {
            (Some(a), Some(b)) => condition.holds(Type::Int, a, b),
            _ => a == b && condition == Le,
        };
        if is_certain {
            return GuardSet::EMPTY;
        }
        let wanted = (Op::Guard(condition), [a, b, Value::NONE, Value::NONE]);
        let earlier = self.trace.insts.iter().find(|it| it.hoisted && (it.op, it.args) == wanted);
        GuardSet::of(earlier.map(|guard| guard.checks).unwrap_or_else(|| {
            let guard = self.trace.new_guard(condition, Type::Int, [a, b]);
            let exit = Some(self.preamble_exit(Reason::Bounds, CAUTION));
            self.append(Inst { exit, hoisted: true, ..guard });
            guard.checks
        }))
    }
}
