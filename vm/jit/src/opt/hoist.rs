//! Loop-invariant code motion.
//!
//! Peeling an iteration would let the forward passes do this for free, but it doubles the code and
//! the exits, and the cache is small. So invariant instructions are marked to run in a preamble.
//! One moves only with its operands, and with the guards that it needs.
//!
//! A guard that moves there exits to the loop's header. If that happens often, the loop is
//! recorded again from that exit, as a new version with other assumptions, or fewer.

use super::Pass;
use super::memory::clobbers;
use crate::build::Builder;
use crate::ir::*;

/// The first version of a loop that hoists no guard, and so is always entered.
const CAUTIOUS_VERSION: u8 = 4;
/// Leaves some invariant slots for `bounds`, and for constants.
const MAX_HOISTED: usize = 16;

impl Builder {
    /// Ends the trace with a jump to its own label, if it is back at its loop's header.
    pub(crate) fn close_loop(&mut self) -> bool {
        if self.origin.body.is_none_or(|(header, _)| header != self.pc) {
            return false;
        }
        for at in 0..self.trace.loop_slots.len() {
            let LoopSlot { slot, first, .. } = self.trace.loop_slots[at];
            let last = self.peek(slot);
            if last != first && self.trace[last].op != Op::Upper {
                let upper =
                    self.trace.loop_slots.get(at + 1).map_or(Value::NONE, |next| next.first);
                self.settle(first, upper, self.type_of(last));
            }
            if self.trace[first].op != Op::Upper {
                let next = if last == first { first } else { self.read(slot, self.type_of(first)) };
                self.trace.loop_slots[at].next = self.materialize(next);
            }
        }
        self.trace.end = End::Loop;
        true
    }

    /// Splits a trace that starts at a loop header into a preamble and a body.
    pub(crate) fn optimize_loop(&mut self) {
        let may_come_back = matches!(self.trace.end, End::Loop | End::Switch(_) | End::Exit(_));
        self.trace.has_label = self.origin.body.is_some() && may_come_back;
        if !self.trace.has_label {
            return self
                .trace
                .exits
                .iter_mut()
                .for_each(|exit| exit.in_loop &= self.origin.body.is_none());
        }
        let mut invariant = self.hoist();
        if self.is_on(Pass::Bounds) && self.trace.end == End::Loop {
            self.hoist_range_checks(&mut invariant);
        }
    }

    /// Says which values are the same in every iteration.
    fn hoist(&mut self) -> PerValue<bool> {
        let mut invariant = PerValue::filled(&self.trace, false);
        for slot in self.trace.loop_slots.iter().filter(|slot| !slot.varies) {
            invariant[slot.first] = true;
        }
        let mut guards_in_body = GuardSet::EMPTY;
        let mut budget = if self.is_on(Pass::Hoist) { MAX_HOISTED } else { 0 };
        let is_cautious = self.origin.version >= CAUTIOUS_VERSION;

        for value in self.trace.values() {
            let inst = self.trace[value];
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
                    Op::Load(access) => self.is_stable(access),
                    op => op.is_pure(),
                };
            if !moves {
                guards_in_body |= GuardSet::of(inst.checks);
                continue;
            }
            invariant[value] = true;
            self.trace[value].hoisted = true;
            budget = budget.saturating_sub(inst.op.has_result().into());
            if inst.exit.is_some() {
                self.trace[value].exit = Some(self.preamble_exit(Reason::Invariant, 1));
            }
        }
        invariant
    }

    /// Whether every iteration would read the same.
    fn is_stable(&self, access: Access) -> bool {
        // Of a loop that the trace has not closed, too little has been seen.
        access.region.is_immutable()
            || self.trace.end == End::Loop
                && !access.is_ordered()
                && !matches!(access.region, Region::Unknown | Region::Lock)
                && !self.trace.insts.iter().any(|inst| clobbers(inst)(access.region))
    }

    /// An exit to the loop's header, for a version that is `caution` steps less hopeful.
    pub(super) fn preamble_exit(&mut self, reason: Reason, caution: u8) -> ExitIdx {
        let entry = self.trace[self.trace.entry.expect("a loop has one")].clone();
        self.add_exit(Exit { reason, retries: self.origin.version + caution, ..entry })
    }
}
