//! Decides where each value is at the top of a loop.
//!
//! The most used get registers, leaving enough for the body's own values that none of them has to
//! be stored and loaded again on every iteration.

use crate::ir::*;
use crate::target::{Target, WORKING_REGISTERS};
use heapless::Vec;

/// The worth of a use in the recorded path, against one somewhere in the loop's bytecode.
const RECORDED_USE: u16 = 4;

#[derive(Clone, Copy)]
pub(crate) struct ContractEntry {
    pub slot: Slot,
    pub first: Value,
    next: Value,
    pub residence: Residence,
    score: u16,
}

/// Empty, for a trace that has no label.
pub(crate) struct LoopContract {
    pub entries: Vec<ContractEntry, { MAX_LIVE + Slot::MAX_INVARIANTS as usize }>,
}

impl LoopContract {
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Fills in an empty contract.
    pub fn choose(&mut self, trace: &Trace, carried: &[Value], target: &Target) {
        let mut uses = PerValue::filled(trace, 0u16);
        for value in trace.body() {
            trace[value].register_operands().for_each(|(_, arg)| uses[arg] += RECORDED_USE);
        }
        let mut add = |slot, first, next, backing, score| {
            _ = self.entries.push(ContractEntry {
                slot,
                first,
                next,
                residence: Residence::backed(backing),
                score,
            });
        };
        for &LoopSlot { slot, first, next, varies, weight } in &trace.loop_slots {
            let Inst { op, incoming, .. } = trace[first];
            let next = if next.is_some() { next } else { first };
            let is_untouched = op == Op::Param { untyped: true };
            // An invariant that only the preamble has read is likely to be needed only there.
            let elsewhere =
                if varies || is_untouched || trace.end != End::Loop { weight.into() } else { 0 };
            let moves =
                u16::from(next != first) * RECORDED_USE + u16::from(incoming.register.is_some());
            if op != Op::Upper {
                add(slot, first, next, Backing::Home(slot), uses[first] + elsewhere + moves);
            }
        }
        let constants =
            trace.values().filter(|&value| trace.constant(value).is_some() && uses[value] > 0);
        let hidden = carried.iter().copied().chain(constants.filter(|_| trace.end == End::Loop));
        for (position, value) in (0..Slot::MAX_INVARIANTS).zip(hidden) {
            let backing = if trace[value].hoisted {
                Backing::Spill(position as u8)
            } else {
                Backing::Constant
            };
            add(Slot::INVARIANTS.plus(position), value, value, backing, uses[value]);
        }
        [Type::Int, Type::Double].into_iter().for_each(|ty| self.hand_out(trace, target, ty));
    }

    /// Gives out the registers that can hold `class`.
    fn hand_out(&mut self, trace: &Trace, target: &Target, class: Type) {
        let mut free = target.allocatable.of_type(class);
        let reserved = self.pressure(trace, class).max(WORKING_REGISTERS).min(free.size() * 2 / 3);
        let has_calls = trace.body().any(|value| matches!(trace[value].op, Op::Call(_)));
        while free.size() > reserved {
            let waiting = self.entries.iter_mut().filter(|entry| {
                entry.score > 0
                    && entry.residence.register.is_none()
                    && trace[entry.first].ty.is_floating() == class.is_floating()
            });
            let Some(entry) = waiting.max_by_key(|entry| entry.score) else { break };
            let incoming = trace[entry.first].incoming;
            let suitable = if has_calls { free.and(target.preserved) } else { free };
            let present = incoming.register.filter(|&register| suitable.contains(register));
            let Some(register) = present.or(suitable.highest()) else { break };
            free.remove(register);

            // Memory keeps a copy only if that is free.
            let varies =
                trace.loop_slots.iter().any(|slot| slot.first == entry.first && slot.varies);
            let backing = entry.residence.backing;
            let is_kept = backing == Backing::Constant
                || backing == incoming.backing && !varies && entry.slot.is_on_stack();
            entry.residence = Residence {
                register: Some(register),
                backing: if is_kept { backing } else { Backing::None },
            };
        }
    }

    /// The most registers that the body's own values need at once. A slot's next value can mostly
    /// have the register of its first.
    fn pressure(&self, trace: &Trace, class: Type) -> usize {
        let mut is_live = PerValue::filled(trace, false);
        let mut is_counted = PerValue::filled(trace, false);
        for value in trace.body().flat_map(|value| [Some(value), trace.high(value)]).flatten() {
            is_counted[value] = trace[value].ty.is_floating() == class.is_floating();
        }
        self.entries.iter().for_each(|entry| is_counted[entry.next] = false);
        let (mut live, mut most) = (0, 0);
        for value in trace.body().rev() {
            for result in [Some(value), trace.high(value)].into_iter().flatten() {
                live -= usize::from(std::mem::take(&mut is_live[result]));
            }
            for arg in trace[value].operands().filter(|&arg| is_counted[arg]) {
                live += usize::from(!std::mem::replace(&mut is_live[arg], true));
            }
            most = most.max(live);
        }
        // One more, for an operand that has to be loaded.
        most + 1
    }

    /// Has a head that is new take what changes in the loop in the registers that the loop uses.
    pub fn receive_in_registers(&self, trace: &mut Trace) {
        for entry in self.entries.iter().filter(|entry| entry.slot.is_on_stack()) {
            if entry.residence.backing == Backing::None {
                trace[entry.first].incoming = entry.residence;
            }
        }
    }

    /// The moves from the preamble to the label.
    pub fn entrance(&self) -> impl Iterator<Item = Transfer> {
        self.transfers(|entry| entry.first)
    }

    pub fn back_edge(&self) -> impl Iterator<Item = Transfer> {
        self.transfers(|entry| entry.next)
    }

    fn transfers(&self, value: fn(&ContractEntry) -> Value) -> impl Iterator<Item = Transfer> {
        self.entries.iter().flat_map(move |entry| {
            entry.residence.locations().map(move |to| Transfer { value: value(entry), to })
        })
    }
}
