//! When each value is used, and where it would best be.

use super::loop_contract::LoopContract;
use crate::ir::*;
use heapless::Vec;

/// The order of execution: the preamble, the label, the body, the end.
pub(crate) type Position = u16;

pub(crate) const LABEL: Position = MAX_INSTS as Position;
pub(crate) const END: Position = 2 * LABEL;
pub(super) const NEVER: Position = Position::MAX;

pub(crate) fn position_of(trace: &Trace, value: Value) -> Position {
    if trace[value].hoisted { value.0 } else { LABEL + value.0 }
}

pub(super) struct Lifetimes {
    /// By an instruction or a snapshot. Zero if there is none.
    pub last_use: PerValue<Position>,
    /// The next use that needs a register.
    pub next_use: PerValue<Position>,
    /// For each instruction, the next use of each operand after it.
    following: PerValue<[Position; 4]>,
    pub hints: PerValue<Option<Register>>,
    pub hinted: RegisterSet,
    calls: Vec<Position, 32>,
}

impl Lifetimes {
    pub const fn new() -> Self {
        Self {
            last_use: PerValue::new(),
            next_use: PerValue::new(),
            following: PerValue::new(),
            hints: PerValue::new(),
            hinted: RegisterSet::EMPTY,
            calls: Vec::new(),
        }
    }

    pub fn compute(&mut self, trace: &Trace, contract: &LoopContract) {
        self.last_use.reset(trace, 0);
        self.next_use.reset(trace, NEVER);
        self.following.reset(trace, [NEVER; 4]);
        self.hints.reset(trace, None);
        self.hinted = RegisterSet::EMPTY;
        self.calls.clear();

        trace.for_each_final_use(|value| self.last_use[value] = END);
        if let End::Switch(index) = trace.end {
            self.next_use[index] = END;
        }
        let back_edge = contract.back_edge().filter(|_| trace.end == End::Loop);
        for Transfer { value, to } in trace.transfers.iter().copied().chain(back_edge) {
            if let Location::Register(register) = to {
                self.next_use[value] = END;
                self.hint(value, register);
            }
        }
        for entry in &contract.entries {
            let is_carried = !entry.slot.is_on_stack();
            self.used_at(entry.first, if is_carried { END } else { LABEL });
            entry.residence.register.inspect(|&register| self.hint(entry.first, register));
        }
        for in_preamble in [false, true] {
            let values = trace.values().rev().filter(|&value| trace[value].hoisted == in_preamble);
            values
                .filter(|&value| trace[value].is_executed())
                .for_each(|value| self.visit(trace, value));
        }
        self.last_use[Value::NONE] = 0;
    }

    fn visit(&mut self, trace: &Trace, value: Value) {
        let (inst, position) = (&trace[value], position_of(trace, value));
        for (at, arg) in inst.register_operands() {
            self.following[value][at] = self.next_use[arg];
        }
        for (at, arg) in inst.register_operands() {
            self.next_use[arg] = position;
            self.used_at(arg, position);
            if matches!(inst.op, Op::Call(_)) && self.last_use[arg] == position {
                let floating = trace[arg].ty.is_floating();
                self.hints[arg] =
                    Some(if floating { Register::floating } else { Register::general }(at as u8));
            }
        }
        for entry in inst.exit.map_or(&[][..], |exit| trace.entries(exit)) {
            self.used_at(entry.value, position);
        }
        if let Op::Call(_) = inst.op {
            // An unlisted call only costs a move.
            _ = self.calls.push(position);
        }
    }

    fn used_at(&mut self, value: Value, position: Position) {
        self.last_use[value] = self.last_use[value].max(position);
    }

    fn hint(&mut self, value: Value, register: Register) {
        self.hints[value] = Some(register);
        self.hinted.insert(register);
    }

    /// Moves past the uses that `inst` makes.
    pub fn pass(&mut self, value: Value, inst: &Inst) {
        for (at, arg) in inst.register_operands() {
            self.next_use[arg] = self.following[value][at];
        }
    }

    pub fn has_call_between(&self, after: Position, before: Position) -> bool {
        self.calls.iter().any(|&call| after < call && call < before)
    }
}
