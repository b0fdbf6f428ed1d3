//! Captures the Java state for an exit.

use super::{Builder, When};
use crate::ir::*;

impl Builder {
    /// A new exit to the current instruction.
    pub(crate) fn exit(&mut self, reason: Reason) -> ExitIdx {
        let snapshot = self.snapshot();
        self.exit_with(reason, snapshot)
    }

    /// Runs `build` with its guards resuming at `pc` instead.
    pub fn resuming_at(&mut self, pc: u32, build: impl FnOnce(&mut Self)) {
        let (current, retries) = (self.pc, self.retries);
        self.advance(pc);
        build(self);
        self.advance(current);
        self.retries = retries;
    }

    pub(super) fn exit_with(&mut self, reason: Reason, snapshot: Snapshot) -> ExitIdx {
        let (pc, frame, retries, in_loop) = (self.pc, self.frame, self.retries, self.is_in_loop());
        let steps = self.trace.steps + u16::from(matches!(reason, Reason::Branch | Reason::Case));
        self.add_exit(Exit { pc, frame, reason, retries, in_loop, steps, snapshot })
    }

    pub(crate) fn add_exit(&mut self, exit: Exit) -> ExitIdx {
        let pushed = self.trace.exits.push(exit);
        self.check(pushed);
        ExitIdx(self.trace.exits.len() as u16 - 1)
    }

    /// The state has changed in a way that slots do not show.
    pub(crate) fn discard_snapshot(&mut self) {
        self.snapshot = None;
    }

    pub(super) fn snapshot(&mut self) -> Snapshot {
        if let Some(snapshot) = &self.snapshot {
            return snapshot.clone();
        }
        let start = self.trace.entries.len();
        let live = self.live(When::Before);
        for slot in (0..live.end.0).map(Slot) {
            if self.slots[slot.index()].is_some() && live.contains(slot) {
                self.add_entry(slot, self.slots[slot.index()]);
            }
        }
        for slot in self.invariant_slots() {
            self.add_entry(slot, self.slots[slot.index()]);
        }
        self.add_virtual_fields(start);
        let snapshot = Snapshot::Values(start as u16..self.trace.entries.len() as u16);
        self.snapshot.insert(snapshot).clone()
    }

    pub(crate) fn add_entry(&mut self, slot: Slot, value: Value) {
        let value = self.resolve(value);
        if self.trace[value].op != Op::Upper {
            let known = self.facts.known_at_exit(value);
            let pushed = self.trace.entries.push(Entry { slot, value, known });
            self.check(pushed);
        }
    }

    /// Lists what `place` adds to `Trace::placed`.
    pub(super) fn placed(&mut self, place: impl FnOnce(&mut Self)) -> Snapshot {
        let start = self.trace.placed.len() as u16;
        place(self);
        Snapshot::Placed(start..self.trace.placed.len() as u16)
    }

    pub(super) fn place(&mut self, placed: Placed) {
        let pushed = self.trace.placed.push(placed);
        self.check(pushed);
    }
}
