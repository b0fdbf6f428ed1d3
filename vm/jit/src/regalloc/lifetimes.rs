//! When each value is used, and where it would best be.

use super::loop_contract::LoopContract;
use crate::ir::*;
use heapless::Vec;

/// The order of execution: the preamble, the label, the body, the end.
pub(crate) type Position = u16;

pub(crate) const LABEL: Position = MAX_INSTS as Position;
pub(crate) const END: Position = 2 * LABEL;
pub(super) const NEVER: Position = Position::MAX;

#[inline]
pub(crate) fn position_of(value: Value, inst: &Inst) -> Position {
    if inst.hoisted { value.0 } else { LABEL + value.0 }
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Lifetime {
    /// By an instruction or a snapshot. Zero if there is none.
    pub last_use: Position,
    /// The next use that needs a register.
    pub next_use: Position,
    /// The next use of each of its operands after it.
    following: [Position; 4],
    pub hint: Option<Register>,
}

pub(super) struct Lifetimes {
    pub of: PerValue<Lifetime>,
    pub hinted: RegisterSet,
    calls: Vec<Position, 32>,
}

impl Lifetimes {
    pub const fn new() -> Self {
        Self { of: PerValue::new(), hinted: RegisterSet::EMPTY, calls: Vec::new() }
    }

    pub fn compute(&mut self, trace: &Trace, contract: &LoopContract) {
        self.of.reset(
            trace,
            Lifetime { last_use: 0, next_use: NEVER, following: [NEVER; 4], hint: None },
        );
        self.hinted = RegisterSet::EMPTY;
        self.calls.clear();

        trace.for_each_final_use(|value| self.of[value].last_use = END);
        if let End::Switch(index) = trace.end {
            self.of[index].next_use = END;
        }
        let back_edge = contract.back_edge().filter(|_| trace.end == End::Loop);
        for Transfer { value, to } in trace.transfers.iter().copied().chain(back_edge) {
            if let Location::Register(register) = to {
                self.of[value].next_use = END;
                self.hint(value, register);
            }
        }
        for entry in &contract.entries {
            let is_carried = !entry.slot.is_on_stack();
            self.used_at(entry.first, if is_carried { END } else { LABEL });
            entry.residence.register.inspect(|&register| self.hint(entry.first, register));
        }
        for &hoisted in trace.parts().iter().rev() {
            for (value, inst) in trace.executed(hoisted).rev() {
                self.visit(trace, value, inst);
            }
        }
        self.of[Value::NONE].last_use = 0;
    }

    fn visit(&mut self, trace: &Trace, value: Value, inst: &Inst) {
        let (position, mut following) = (position_of(value, inst), [NEVER; 4]);
        for (at, arg) in inst.register_operands() {
            let operand = &mut self.of[arg];
            following[at] = std::mem::replace(&mut operand.next_use, position);
            operand.last_use = operand.last_use.max(position);
            if matches!(inst.op, Op::Call(_)) && operand.last_use == position {
                let floating = trace[arg].ty.is_floating();
                operand.hint =
                    Some(if floating { Register::floating } else { Register::general }(at as u8));
            }
        }
        self.of[value].following = following;
        for entry in inst.exit.map_or(&[][..], |exit| trace.entries(exit)) {
            self.used_at(entry.value, position);
        }
        if let Op::Call(_) = inst.op {
            // An unlisted call only costs a move.
            _ = self.calls.push(position);
        }
    }

    #[inline]
    fn used_at(&mut self, value: Value, position: Position) {
        self.of[value].last_use = self.of[value].last_use.max(position);
    }

    fn hint(&mut self, value: Value, register: Register) {
        self.of[value].hint = Some(register);
        self.hinted.insert(register);
    }

    /// Moves past the uses that `inst` makes.
    #[inline]
    pub fn pass(&mut self, value: Value, inst: &Inst) {
        for (at, arg) in inst.register_operands() {
            // An operand that is repeated is followed by this very use.
            self.of[arg].next_use = self.of[arg].next_use.max(self.of[value].following[at]);
        }
    }

    #[inline]
    pub fn has_call_between(&self, after: Position, before: Position) -> bool {
        self.calls.iter().any(|&call| after < call && call < before)
    }
}
