//! A loop's preamble: its exits, what it hands to the body, and its record for side traces.

use crate::ir::*;
use heapless::Vec;

pub(crate) type Carried = Vec<Value, { Slot::MAX_INVARIANTS as usize }>;

/// An exit for a guard in the preamble. The version of the loop that starts there is `caution`
/// steps less hopeful.
pub(super) fn exit_to_header(trace: &mut Trace, reason: Reason, caution: u8) -> ExitIdx {
    let entry = trace[trace.entry_state.expect("a loop has one")].clone();
    trace.add_exit(Exit { reason, retries: trace.origin.caution + caution, ..entry })
}

/// The hoisted values that the body needs.
pub(crate) fn carried_values(trace: &Trace) -> Option<Carried> {
    let mut is_used = PerValue::filled(trace, false);
    trace.for_each_final_use(|value| is_used[value] = true);
    for inst in trace.body().map(|value| &trace[value]) {
        inst.operands().for_each(|arg| is_used[arg] = true);
        let entries = inst.exit.map_or(&[][..], |exit| trace.entries(exit));
        entries.iter().for_each(|entry| is_used[entry.value] = true);
    }
    let mut carried = Carried::new();
    for value in trace.values().filter(|&value| trace[value].hoisted && is_used[value]) {
        carried.push(value).ok()?;
    }
    Some(carried)
}

/// Describes the preamble of `trace`, whose body keeps the values `carried` in the invariant slots.
pub(crate) fn describe_preamble(
    trace: &Trace,
    carried: &[Value],
    preamble: &mut Preamble,
) -> Option<()> {
    let mut numbers = PerValue::filled(trace, Value::NONE);
    let hoisted =
        trace.values().filter(|&value| trace[value].hoisted && trace[value].op != Op::Nop);
    for value in hoisted {
        for value in trace[value].operands().chain([value]) {
            if numbers[value].is_some() {
                continue;
            }
            let Inst { op, ty, args, .. } = trace[value];
            let parameter = trace.loop_slots.iter().find(|slot| slot.first == value);
            let position =
                carried.iter().position(|&other| other == value).filter(|_| trace[value].hoisted);
            let slot = position.map(|position| Slot::INVARIANTS.plus(position as u16));
            let args = args.map(|arg| numbers[arg]);
            let varies = parameter.is_some_and(|slot| slot.varies)
                || args.iter().any(|arg| arg.is_some() && preamble[arg.index() - 1].varies);
            let slot = slot.or(parameter.map(|slot| slot.slot));
            preamble
                .push(PreambleInst {
                    op,
                    ty,
                    args,
                    slot,
                    varies,
                    is_paired: trace[value].has_second_result || op == Op::High,
                })
                .ok()?;
            numbers[value] = Value(preamble.len() as u16);
        }
    }
    Some(())
}
