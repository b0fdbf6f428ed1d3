//! Guards, and the removal of those that cannot fail: null, class and range checks among them.
//!
//! A range check that holds for a whole loop is removed later, by `loops::range_check_elimination`.

use super::emitter::Emitter;
use super::fold::fold;
use super::state::FrameState;
use crate::ir::Condition::*;
use crate::ir::*;

/// Gives the guards that make sure of `a condition b`: earlier ones, or else a new one.
pub(crate) fn ensure(
    out: &mut Emitter,
    state: &mut FrameState,
    condition: Condition,
    [a, b]: [Value; 2],
    reason: Reason,
) -> GuardSet {
    if out.trace.constant(a).is_some() && out.trace.constant(b).is_none() {
        return ensure(out, state, condition.swapped(), [b, a], reason);
    }
    if let Inst { op: Op::Compare(unordered), args, .. } = out.trace[a]
        && out.trace.constant(b) == Some(0)
        && !condition.is_unsigned()
    {
        let start = out.facts.start_relying();
        let (condition, args) = direct_test(out, condition, unordered, args);
        let simplifying = out.facts.relied_on_since(start);
        return match args {
            [a, b, Value::NONE, _] => simplifying | ensure(out, state, condition, [a, b], reason),
            halves => append_guard(out, state, condition, halves, reason),
        };
    }
    let guards = match out.facts.relying(|| out.decide(condition, a, b)) {
        (Some(true), earlier) => earlier,
        (answer, _) => {
            out.is_impossible |= answer.is_some();
            let (b, pinning) = match out.facts.relying(|| out.as_constant(b)) {
                (Some(bits), pinning) => (out.constant(out.type_of(b), bits), pinning),
                (None, _) => (b, GuardSet::EMPTY),
            };
            let args = [a, b, Value::NONE, Value::NONE];
            let guard = append_guard(out, state, condition, args, reason);
            out.learn(condition, a, b, guard);
            pinning | guard
        }
    };
    if out.trace.constant(b).is_some() {
        credit_sources(out, a, guards);
    }
    guards
}

/// The quotient or the remainder of two integers, behind a guard that the divisor is not zero.
pub(crate) fn checked_division(
    out: &mut Emitter,
    state: &mut FrameState,
    op: Binary,
    [a, b]: [Value; 2],
) -> Value {
    let ty = out.type_of(a);
    let zero = out.constant(ty, 0);
    let sign = if ty.is_wide() { fold(out).compare(b, zero, 0) } else { b };
    let zero = out.int(0);
    let non_zero = ensure(out, state, Ne, [sign, zero], Reason::Fault);
    out.guarded_by(non_zero, |out| fold(out).binary(op, a, b))
}

fn append_guard(
    out: &mut Emitter,
    state: &mut FrameState,
    condition: Condition,
    args: Args,
    reason: Reason,
) -> GuardSet {
    debug_assert!(args.iter().all(|&arg| out.trace[arg].op != Op::Virtual));
    let guard = out.trace.new_guard(condition, out.type_of(args[0]), args);
    state.append_exiting(out, guard, reason);
    GuardSet::of(guard.checks)
}

/// A type check tests something that never changes about an object: its class, a word of that,
/// or a helper's answer. What is then read from the object needs those guards.
fn credit_sources(out: &mut Emitter, tested: Value, guards: GuardSet) {
    let inst = &out.trace[tested];
    let is_about_operands = match inst.op {
        Op::Load(access) => matches!(access.region, Region::Class | Region::Constant),
        Op::Call(_) => inst.op.is_pure() && inst.ty == Type::Int,
        _ => false,
    };
    if !is_about_operands {
        return;
    }
    for source in inst.operands() {
        if out.trace.constant(source).is_none() {
            out.facts.add_guards(source, guards);
            credit_sources(out, source, guards);
        }
    }
}

/// The test of a three-way comparison's operands that says whether its result `condition` zero.
fn direct_test(
    out: &mut Emitter,
    condition: Condition,
    unordered: i8,
    args: Args,
) -> (Condition, Args) {
    let [a, b, a_high, b_high] = args;
    let between = |condition, a, b| (condition, [a, b, Value::NONE, Value::NONE]);
    if !a_high.is_some() {
        let accepts_nan = out.type_of(a).is_floating() && condition.accepts(unordered.cmp(&0));
        return between(if accepts_nan { condition.unsigned() } else { condition }, a, b);
    }
    let is_zero = |value| out.as_constant(value) == Some(0);
    match (condition, out.decide(Eq, a_high, b_high)) {
        (Lt | Ge, _) if is_zero(b) => between(condition, a_high, b_high),
        (_, Some(true)) => between(condition.unsigned(), a, b),
        (Eq | Ne, _) if is_zero(b) && is_zero(b_high) => {
            between(condition, fold(out).binary(Binary::Or, a, a_high), b)
        }
        _ => (condition, args),
    }
}
