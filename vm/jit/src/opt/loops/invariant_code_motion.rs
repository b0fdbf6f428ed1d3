//! Loop-invariant code motion.
//!
//! Peeling an iteration would let the forward passes do this for free, but it doubles the code and
//! the exits, and the cache is small. So invariant instructions are marked to run in a preamble.
//! One moves only with its operands, and with the guards that it needs.
//!
//! A guard that moves there exits to the loop's header. If that happens often, the loop is
//! recorded again from that exit, as a new version with other assumptions, or fewer.

use super::preamble::exit_to_header;
use crate::ir::*;
use crate::opt::passes::{Pass, Passes};

/// A version of a loop that is this cautious hoists no guard, and so is always entered.
const MAX_CAUTION: u8 = 16;
/// What a failed guard adds to the next version's caution. A shared loop meets many classes, one at a
/// time, and each gains much from a version. Versions for branches would multiply, and gain little.
const SPECULATION_CAUTION: u8 = 1;
const OTHER_CAUTION: u8 = 4;
/// Leaves some invariant slots for range-check elimination, and for constants.
const MAX_HOISTED: usize = 16;

/// Gives the trace a label if it may come back to its header, and marks what is to run ahead of
/// that. Says which values are the same in every iteration.
pub(crate) fn hoist_invariants(trace: &mut Trace, passes: Passes) -> Option<PerValue<bool>> {
    trace.origin.own_loop?;
    trace.has_label = matches!(trace.end, End::Loop | End::Switch(_) | End::Exit(_));
    if !trace.has_label {
        trace.exits.iter_mut().for_each(|exit| exit.in_loop = false);
        return None;
    }
    let mut invariant = PerValue::filled(trace, false);
    for slot in trace.loop_slots.iter().filter(|slot| !slot.varies) {
        invariant[slot.first] = true;
    }
    let mut guards_in_body = GuardSet::EMPTY;
    let mut budget = if passes.has(Pass::Hoist) { MAX_HOISTED } else { 0 };
    let is_cautious = trace.origin.caution >= MAX_CAUTION;

    for value in trace.values() {
        let inst = trace[value];
        let moves = inst.operands().all(|arg| invariant[arg])
            && !inst.needs.intersects(guards_in_body)
            && match inst.op {
                Op::Const(_) => {
                    invariant[value] = true;
                    continue;
                }
                Op::High => true,
                _ if budget == 0 => false,
                Op::Guard(_) | Op::Load(_) | Op::Call(_) if is_cautious => false,
                Op::Guard(_) => true,
                Op::Load(access) => is_stable(trace, access),
                op => op.is_pure(),
            };
        if !moves {
            guards_in_body |= GuardSet::of(inst.checks);
            continue;
        }
        invariant[value] = true;
        trace[value].hoisted = true;
        budget = budget.saturating_sub(inst.op.has_result().into());
        if let Some(exit) = inst.exit {
            let is_speculation = trace[exit].reason == Reason::Speculation;
            let caution = if is_speculation { SPECULATION_CAUTION } else { OTHER_CAUTION };
            let hoisted = exit_to_header(trace, Reason::Invariant, caution);
            trace[hoisted].hoisted_from = Some(exit);
            trace[value].exit = Some(hoisted);
        }
    }
    Some(invariant)
}

/// Whether every iteration would read the same.
fn is_stable(trace: &Trace, access: Access) -> bool {
    // Of a loop that the trace has not closed, too little has been seen.
    access.region.is_immutable()
        || trace.end == End::Loop
            && !access.is_ordered()
            && !matches!(access.region, Region::Unknown | Region::Lock)
            && !trace.insts.iter().any(|inst| inst.op.clobbers(access.region))
}
