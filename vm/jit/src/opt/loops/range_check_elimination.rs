//! Range-check elimination: guards ahead of a counted loop stand for the checks in its body.
//!
//! The loop's own test bounds its counter on one side. A guard in the preamble bounds it on the
//! other, where it starts, and another compares the loop's limit with the array's length. Guards
//! on the counter's first value are what a side trace must check again before it rejoins.

use super::preamble::exit_to_header;
use crate::ir::Condition::*;
use crate::ir::*;

/// Steps and offsets are at most this, so that sums near zero cannot wrap.
const SMALL: i64 = 1024;
/// A version of the loop this cautious keeps its range checks.
const CAUTION: u8 = 8;
/// Of one loop. Each may add a few guards to the preamble.
const MAX_CHECKS: usize = 4;

#[derive(Clone, Copy)]
struct Counter {
    value: Value,
    step: i64,
    /// `value condition limit` holds after the instruction `from`.
    condition: Condition,
    limit: Value,
    from: Value,
}

/// `invariant` says which values are the same in every iteration.
pub(crate) fn eliminate_range_checks(trace: &mut Trace, invariant: &mut PerValue<bool>) {
    if trace.end != End::Loop || trace.origin.caution >= CAUTION {
        return;
    }
    // What this pass adds comes after these.
    let recorded = trace.values();
    let mut budget = MAX_CHECKS;
    for at in 0..trace.loop_slots.len() {
        let Some(counter) = find_counter(trace, trace.loop_slots[at], recorded.clone(), invariant)
        else {
            continue;
        };
        for check in recorded.clone().filter(|&value| value > counter.from) {
            let Inst { op, args: [index, length, ..], hoisted, .. } = trace[check];
            if matches!(op, Op::Guard(Below))
                && !hoisted
                && is_length(trace, length)
                && invariant[length]
                && budget > 0
                && let Some(offset) = offset_from(trace, counter.value, index, invariant)
            {
                let replacement = cover(trace, counter, offset, length);
                trace.replace_guard(check, replacement);
                invariant.extend_to(trace, false);
                budget -= 1;
            }
        }
    }
}

fn is_length(trace: &Trace, value: Value) -> bool {
    matches!(trace[value].op, Op::Load(access) if access.region == Region::Length)
        || trace.constant(value).is_some_and(|length| length >= 0)
}

/// `slot` as an induction variable, if it moves by a constant towards a limit that is tested.
fn find_counter(
    trace: &Trace,
    slot: LoopSlot,
    mut recorded: impl Iterator<Item = Value>,
    invariant: &PerValue<bool>,
) -> Option<Counter> {
    let (value, step) = trace.as_offset(slot.next);
    if value != slot.first || step == 0 || step.abs() > SMALL || trace[value].ty != Type::Int {
        return None;
    }
    recorded.find_map(|guard| {
        let Inst { op: Op::Guard(condition), args: [a, b, Value::NONE, _], .. } = trace[guard]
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
    trace: &mut Trace,
    counter: Value,
    index: Value,
    invariant: &PerValue<bool>,
) -> Option<Value> {
    if index == counter {
        return Some(int(trace, 0));
    }
    let (a, b) = trace.as_binary(index, Binary::Add)?;
    let offset = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == counter)?.1;
    let is_small = trace.constant(offset).is_none_or(|offset| offset.abs() <= SMALL);
    (invariant[offset] && is_small).then_some(offset)
}

/// Gives guards that keep `counter + offset` within `length`.
fn cover(trace: &mut Trace, counter: Counter, offset: Value, length: Value) -> GuardSet {
    let Counter { value, step, condition, limit, from } = counter;
    let mut guards = match from {
        Value::NONE => require(trace, condition, value, limit),
        test => GuardSet::of(trace[test].checks),
    };
    let zero = int(trace, 0);
    let (lowest, end) = match trace.constant(offset) {
        Some(0) => (0, length),
        literal => {
            if literal.is_none() {
                guards |= require(trace, Ge, offset, zero);
            }
            // If this wraps, it is so far below zero that the counter cannot be under it.
            let inst = Inst::new(Op::Binary(Binary::Sub), Type::Int, [length, offset]);
            (-literal.unwrap_or(0), trace.push(Inst { hoisted: true, ..inst }))
        }
    };
    let is_inclusive = matches!(condition, Le | Ge);
    if step > 0 {
        let lowest = int(trace, lowest);
        guards |= require(trace, Ge, value, lowest);
        guards |= require(trace, if is_inclusive { Lt } else { Le }, limit, end);
        if step > 1 {
            let highest = int(trace, i64::from(i32::MAX) - SMALL);
            guards |= require(trace, Le, limit, highest);
        }
    } else {
        let lowest = int(trace, lowest - i64::from(!is_inclusive));
        guards |= require(trace, Lt, value, end);
        guards |= require(trace, Ge, limit, lowest);
    }
    guards
}

/// Adds a guard to the preamble. What the body has learnt does not hold there yet.
fn require(trace: &mut Trace, condition: Condition, a: Value, b: Value) -> GuardSet {
    let is_certain = match (trace.constant(a), trace.constant(b)) {
        (Some(a), Some(b)) => condition.holds(Type::Int, a, b),
        _ => a == b && condition == Le,
    };
    if is_certain {
        return GuardSet::EMPTY;
    }
    let wanted = (Op::Guard(condition), [a, b, Value::NONE, Value::NONE]);
    let earlier = trace.insts.iter().find(|it| it.hoisted && (it.op, it.args) == wanted);
    GuardSet::of(earlier.map(|guard| guard.checks).unwrap_or_else(|| {
        let guard = trace.new_guard(condition, Type::Int, [a, b]);
        let exit = Some(exit_to_header(trace, Reason::Bounds, CAUTION));
        trace.push(Inst { exit, hoisted: true, ..guard });
        guard.checks
    }))
}

/// Equal constants must be one value.
fn int(trace: &mut Trace, bits: i64) -> Value {
    let is_it =
        |inst: &Inst| matches!(inst.op, Op::Const(it) if it == bits) && inst.ty == Type::Int;
    match trace.insts.iter().position(is_it) {
        Some(index) => Value(index as u16),
        None => trace.push(Inst::new(Op::Const(bits), Type::Int, [])),
    }
}
