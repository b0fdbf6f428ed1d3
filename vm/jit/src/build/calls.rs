//! Ends a trace with a real call.
//!
//! The callee may collect or throw, so whatever is live goes home first. The call's return is an
//! exit like any other, and grows a side trace. Its snapshot doubles as the description of the
//! suspended frames, which is how their headers get filled in without the code writing them.

use super::slots::Live;
use super::{Builder, When};
use crate::cache::Cache;
use crate::ir::*;

impl Builder {
    /// Calls `method`, whose frame starts `distance` words above the current one.
    pub fn end_with_call(
        &mut self,
        method: u32,
        distance: u16,
        arguments: &[Value],
        result: Option<Type>,
    ) {
        self.pass(arguments);
        self.call_from_here(Callee::Method(method), distance, result);
    }

    /// Calls the code at `entry`, as read from a method's metadata.
    pub fn end_with_indirect_call(
        &mut self,
        entry: Value,
        distance: u16,
        arguments: &[Value],
        result: Option<Type>,
    ) {
        self.pass(arguments);
        self.transfer(entry, Location::Register(self.target.callee));
        self.call_from_here(Callee::Indirect, distance, result);
    }

    /// Has the interpreter run the current instruction, which reads or writes `operands`.
    pub fn end_with_interpreter(
        &mut self,
        operands: impl Iterator<Item = u16> + Clone,
        distance: u16,
        result: Option<Type>,
    ) {
        let mut live = self.live(When::Before);
        for register in operands.clone() {
            let slot = self.slot(register);
            let is_moved = |transfer: &Transfer| transfer.to == Location::Home(slot);
            if live.contains(slot)
                && self.peek(slot).is_some()
                && !self.trace.transfers.iter().any(is_moved)
            {
                let value = self.word(slot);
                self.transfer(value, Location::Home(slot));
            }
        }
        operands.for_each(|register| live.remove(register));
        let continuation = self.suspend(&live, result);
        let frame = self.current_frame().base.plus(distance);
        self.trace.end = End::Call { callee: Callee::Interpreter, frame, continuation };
    }

    /// Makes the inlined frame a real one, and lets the head at the current instruction finish it.
    pub(super) fn end_with_call_to_head(&mut self, cache: &Cache, result: Option<Type>) {
        // A method's entry would check this, and recursion must not get round it.
        self.append_exiting(Inst::new(Op::CheckStack, Type::Int, []), Reason::Poll);
        self.meet_head(cache);
        let TraceFrame { frame, parent, .. } = self.trace[self.frame];
        let continuation = self.suspend(&self.live(When::Before).outer(), result);
        self.trace[continuation].pc = frame.call_pc;
        self.trace[continuation].frame = parent.expect("the frame is inlined");
        self.trace.end =
            End::Call { callee: Callee::Head(self.pc), frame: frame.base, continuation };
    }

    fn call_from_here(&mut self, callee: Callee, distance: u16, result: Option<Type>) {
        let continuation = self.suspend(&self.live(When::During), result);
        let frame = self.current_frame().base.plus(distance);
        self.trace.end = End::Call { callee, frame, continuation };
    }

    fn suspend(&mut self, live: &Live, result: Option<Type>) -> ExitIdx {
        let mut held = heapless::Vec::<_, MAX_LIVE>::new();
        for slot in (0..live.end.0).map(Slot).filter(|&slot| live.contains(slot)) {
            if !matches!(self.trace[self.peek(slot)].op, Op::Nop | Op::Upper) {
                let pushed = held.push((slot, self.materialize(self.peek(slot))));
                self.check(pushed);
            }
        }
        let snapshot = self.placed(|builder| {
            held.iter().for_each(|&(slot, value)| builder.keep(slot, value, &held));
            let target = builder.target;
            for passed in target.convention(result) {
                builder.place(Placed::new(
                    Slot::RESULT.plus(passed.word),
                    passed.ty,
                    passed.location,
                ));
            }
        });
        let continuation = self.exit_with(Reason::Return, snapshot);
        self.trace[continuation].in_loop = false;
        continuation
    }

    /// Constants, and copies of a value, are not stored: the snapshot can supply them.
    fn keep(&mut self, slot: Slot, value: Value, held: &[(Slot, Value)]) {
        let Inst { ty, origin, .. } = self.trace[value];
        if let Some(bits) = self.trace.constant(value) {
            return self.place(Placed {
                bits,
                ..Placed::new(slot, ty, Residence::backed(Backing::Constant))
            });
        }
        let copies = || held.iter().filter(|other| other.1 == value).map(|other| other.0);
        let at_home = copies().find(|&copy| origin.backing == Backing::Home(copy));
        let home = at_home.or(copies().next()).unwrap_or(slot);
        if home == slot {
            self.transfer(value, Location::Home(slot));
        }
        let known = self.facts.known_at_exit(value);
        if known != Known::default() || copies().count() > 1 {
            self.place(Placed { known, ..Placed::new(slot, ty, Location::Home(home)) });
        }
    }
}
