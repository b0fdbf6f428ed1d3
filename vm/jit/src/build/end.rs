//! Ends a trace without a call: at an exit, a switch, a return or another head.
//!
//! A head has a contract, which says where each live register is on the way in. The first trace
//! to get there sets it, to suit itself.

use super::slots::{HEADER_WORDS, Live};
use super::{Builder, When};
use crate::cache::Cache;
use crate::ir::*;

/// How many registers of each kind a contract leaves free.
pub(crate) const WORKING_REGISTERS: usize = 3;

impl Builder {
    /// Goes to the interpreter at the current instruction.
    pub fn end_with_exit(&mut self, reason: Reason) {
        self.trace.end = End::Exit(self.exit(reason));
    }

    /// Goes to `targets[index]`. The index must be in range.
    pub fn end_with_switch(&mut self, index: Value, targets: impl Iterator<Item = u32>) {
        let first = self.trace.exits.len();
        for pc in targets {
            let earlier = self.trace.exits[first..].iter().position(|exit| exit.pc == pc);
            let exit = earlier.map(|at| ExitIdx((first + at) as u16)).unwrap_or_else(|| {
                let exit = self.exit(Reason::Case);
                self.trace[exit].pc = pc;
                exit
            });
            let pushed = self.trace.cases.push(exit);
            self.check(pushed);
        }
        self.trace.end = End::Switch(index);
    }

    /// Returns from the frame that the trace started in.
    pub fn end_with_return(&mut self, result: Option<Value>) {
        self.pass(result.as_slice());
        self.trace.end = End::Return;
    }

    /// Goes on at the head for the current instruction, which need not exist yet. `result` is the
    /// type that the current method returns.
    pub fn end_at_head(&mut self, cache: &Cache, result: Option<Type>) {
        if self.is_inlining() {
            self.end_with_call_to_head(cache, result);
        } else if !self.close_loop() && !self.rejoin(cache) {
            self.meet_head(cache);
            self.trace.end = End::Jump { head: self.pc, poll: self.pc <= self.origin.poll_up_to };
        }
    }

    /// Moves the current frame's registers to where the head here expects them.
    #[inline(never)] // Its list is large, and must not add to its caller's frame.
    pub(super) fn meet_head(&mut self, cache: &Cache) {
        let live = self.live(When::Before);
        let mut contract = PlacedList::new();
        match cache.head(self.pc) {
            Some(head) => cache.snapshot(head.exit, &mut contract),
            // This trace will be that head, and started with everything at home.
            None if self.origin.head == Some(self.pc) => {}
            None => self.propose_contract(&live, &mut contract),
        }
        self.meet(&contract);
    }

    /// Registers for the values that are not at home already.
    fn propose_contract(&mut self, live: &Live, contract: &mut PlacedList) {
        let base = self.current_frame().base;
        let mut free = self.target.allocatable;
        for slot in live.registers() {
            let Inst { op, ty, origin, .. } = self.trace[self.peek(slot)];
            let choices = free.of_type(ty);
            if matches!(op, Op::Nop | Op::Upper | Op::Param { untyped: true })
                || origin.backing == Backing::Home(slot)
                || choices.size() <= WORKING_REGISTERS
            {
                continue;
            }
            let present = origin.register.filter(|&register| choices.contains(register));
            let register = present.or(choices.highest()).expect("some were left");
            free.remove(register);
            let placed = Placed::new(Slot(slot.0 - base.0), ty, Location::Register(register));
            contract.push(placed).expect("there are fewer registers than that");
        }

        let snapshot =
            self.placed(|builder| contract.iter().for_each(|&placed| builder.place(placed)));
        let frame = FrameIdx(self.trace.frames.len() as u16);
        let root = Frame { method: self.current_frame().method, call_pc: 0, base: Slot(0) };
        let pushed = self.trace.frames.push(TraceFrame { frame: root, parent: None, stored: None });
        self.check(pushed);
        let (pc, reason) = (self.pc, Reason::Head);
        self.add_exit(Exit { pc, frame, reason, retries: 0, in_loop: false, steps: 0, snapshot });
    }

    /// Moves the current frame's registers to where `contract` has them, and the rest home.
    pub(crate) fn meet(&mut self, contract: &[Placed]) {
        let base = self.current_frame().base;
        let mut live = self.live(When::Before);
        for placed in contract {
            let slot = placed.slot.plus(base.0);
            let value =
                if slot.is_on_stack() { self.read(slot, placed.ty) } else { self.peek(slot) };
            for location in placed.residence.locations() {
                match location {
                    Location::Home(home) if slot.is_on_stack() => {
                        self.transfer(value, Location::Home(home.plus(base.0)));
                    }
                    _ => self.transfer(value, location),
                }
            }
        }
        for placed in contract.iter().filter(|placed| placed.slot.is_on_stack()) {
            (0..placed.ty.words())
                .for_each(|word| live.remove(placed.slot.0 - HEADER_WORDS + word));
        }

        let mut next = live.first_register;
        for slot in live.registers() {
            let value = self.peek(slot);
            if slot < next || !value.is_some() {
                continue;
            }
            let is_whole = self.type_of(value).is_wide() && live.contains(slot.plus(1));
            let value = if is_whole { value } else { self.word(slot) };
            self.transfer(value, Location::Home(slot));
            next = slot.plus(self.type_of(value).words());
        }
    }

    /// Moves arguments or a result to where the calling convention has them.
    pub(super) fn pass(&mut self, values: &[Value]) {
        let target = self.target;
        let types: heapless::Vec<_, { crate::MAX_ARGUMENT_WORDS }> =
            values.iter().map(|&value| self.type_of(value)).collect();
        let mut places = target.convention(types);
        for &value in values {
            for part in self.parts(value) {
                self.transfer(part, places.next().expect("one for each part").location);
            }
        }
    }

    pub(crate) fn transfer(&mut self, value: Value, to: Location) {
        let value = self.materialize(value);
        let pushed = self.trace.transfers.push(Transfer { value, to });
        self.check(pushed);
    }
}
