//! Gives each instruction its registers, and emits the loads and spills that this takes.

use super::lifetimes::{Lifetimes, NEVER, Position};
use super::loop_contract::LoopContract;
use super::moves::{self, Move, Moves, Source, USABLE_SPILLS};
use crate::backend::{Code, Machine};
use crate::ir::*;
use std::marker::PhantomData;

/// The allocator's large tables, which are kept off the stack.
pub(crate) struct Tables {
    lifetimes: Lifetimes,
    residences: PerValue<Residence>,
    moves: Moves,
}

impl Tables {
    pub const fn new() -> Self {
        Self { lifetimes: Lifetimes::new(), residences: PerValue::new(), moves: Moves::new() }
    }
}

pub(crate) struct Allocator<'a, M> {
    trace: &'a Trace,
    pub code: &'a mut Code,
    lifetimes: &'a mut Lifetimes,
    residences: &'a mut PerValue<Residence>,
    moves: &'a mut Moves,
    /// The last value that each register held. It may have died since.
    holders: [Value; 64],
    /// The last use of each of those.
    busy_until: [Position; 64],
    spilled: [Value; USABLE_SPILLS],
    position: Position,
    /// Those that the current instruction uses.
    locked: RegisterSet,
    machine: PhantomData<M>,
}

impl<'a, M: Machine> Allocator<'a, M> {
    pub fn new(
        trace: &'a Trace,
        contract: &LoopContract,
        code: &'a mut Code,
        tables: &'a mut Tables,
    ) -> Self {
        let Tables { lifetimes, residences, moves } = tables;
        lifetimes.compute(trace, contract);
        residences.reset(trace, Residence::NOWHERE);
        let mut allocator = Self {
            trace,
            code,
            lifetimes,
            residences,
            moves,
            holders: [Value::NONE; 64],
            busy_until: [0; 64],
            spilled: [Value::NONE; USABLE_SPILLS],
            position: 1,
            locked: RegisterSet::EMPTY,
            machine: PhantomData,
        };
        for value in trace.values() {
            match trace[value] {
                Inst { op: Op::Nop | Op::Upper, .. } => {}
                Inst { op: Op::Const(_), incoming, .. } => {
                    allocator.place(value, Residence { backing: Backing::Constant, ..incoming });
                }
                Inst { incoming, .. } if incoming.is_nowhere() => {}
                Inst { incoming, .. } => allocator.place(value, incoming),
            }
        }
        allocator
    }

    #[inline]
    pub fn residence(&self, value: Value) -> Residence {
        self.residences[value]
    }

    #[inline]
    pub fn advance(&mut self, position: Position) {
        self.position = position;
        self.locked = RegisterSet::EMPTY;
    }

    /// Brings the operands of instruction `value` into registers, and keeps them there.
    pub fn load_operands(&mut self, value: Value, inst: &Inst) {
        let mut are_loaded = true;
        for (_, arg) in inst.register_operands() {
            let register = self.residences[arg].register;
            are_loaded &= register.inspect(|&register| self.locked.insert(register)).is_some();
        }
        if !are_loaded {
            inst.register_operands().for_each(|(_, arg)| _ = self.load(arg));
        }
        self.lifetimes.pass(value, inst);
    }

    pub fn load(&mut self, value: Value) -> Register {
        let register = self.residences[value].register.unwrap_or_else(|| {
            let (ty, source) = (self.trace[value].ty, self.source(value));
            let register = self.choose(value, ty, self.position);
            Move { ty, source, to: Location::Register(register) }.emit::<M>(self.code);
            self.assign(value, register);
            register
        });
        self.locked.insert(register);
        register
    }

    /// Registers for the results of `value`. Unless they are written `early`, they may be those of
    /// operands that die here.
    pub fn define(&mut self, value: Value, early: bool) -> [Option<Register>; 2] {
        let from = self.position + Position::from(!early);
        for register in self.locked.iter() {
            if !early && self.holders[register.index()].is_some() && self.is_free(register, from) {
                self.locked.remove(register);
            }
        }
        let trace = self.trace;
        let mut define = |result| {
            let register = self.choose(result, trace[value].ty, from);
            self.assign(result, register);
            self.locked.insert(register);
            register
        };
        [Some(define(value)), trace.high(value).map(define)]
    }

    /// A general register that the current instruction may overwrite.
    pub fn temporary(&mut self) -> Register {
        let register = self.choose(Value::NONE, Type::Int, self.position);
        self.hold(register, Value::NONE);
        self.locked.insert(register);
        register
    }

    /// Gets ready to call a helper with the operands of `value`, and places its results.
    pub fn prepare_call(&mut self, value: Value) {
        let inst = &self.trace[value];
        self.lifetimes.pass(value, inst);
        let clobbered = M::TARGET.allocatable.without(M::TARGET.preserved);
        for register in clobbered.without(self.free(clobbered, self.position + 1)).iter() {
            self.rescue(self.holders[register.index()], register);
        }
        let (mut general, mut floating) = (0.., 0..);
        let arguments = inst.args.map(|arg| {
            let register = match self.trace[arg].ty.is_floating() {
                true => floating.next().map(Register::floating),
                false => general.next().map(Register::general),
            };
            register
                .filter(|_| arg.is_some())
                .map(|to| Transfer { value: arg, to: Location::Register(to) })
        });
        self.transfer(arguments.into_iter().flatten(), clobbered);
        clobbered.iter().for_each(|register| self.vacate(register));

        self.assign(
            value,
            if inst.ty.is_floating() { Register::floating(0) } else { Register::general(0) },
        );
        self.trace.high(value).inspect(|&high| self.assign(high, Register::general(1)));
    }

    /// Moves `value` to a register that helpers keep, or else to memory.
    fn rescue(&mut self, value: Value, from: Register) {
        let ty = self.trace[value].ty;
        let is_worth_keeping = self.lifetimes.of[value].next_use != NEVER;
        match self.free(M::TARGET.preserved.of_type(ty), self.position).lowest() {
            Some(to) if is_worth_keeping || self.residences[value].backing == Backing::None => {
                M::copy(self.code, ty, Location::Register(to), Location::Register(from));
                self.hold(from, Value::NONE);
                self.assign(value, to);
            }
            _ => self.back_up(value),
        }
    }

    /// Makes all of `transfers` at once. Registers in `spare` hold nothing that is needed later.
    pub fn transfer(&mut self, transfers: impl Iterator<Item = Transfer>, mut spare: RegisterSet) {
        self.moves.clear();
        for Transfer { value, to } in transfers {
            if let Location::Register(register) = to {
                spare.remove(register);
            }
            if !self.residences[value].is_at(to) {
                let (ty, source) = (self.trace[value].ty, self.source(value));
                let pushed = self.moves.push(Move { ty, source, to });
                self.code.check(pushed.is_ok());
            }
        }
        moves::resolve::<M>(self.moves, spare, self.code);
    }

    /// Forgets where everything was, and takes it to be where `contract` says.
    pub fn adopt(&mut self, contract: &LoopContract) {
        M::TARGET.allocatable.iter().for_each(|register| self.vacate(register));
        self.spilled.fill(Value::NONE);
        contract.entries.iter().for_each(|entry| self.place(entry.first, entry.residence));
    }

    fn place(&mut self, value: Value, residence: Residence) {
        self.residences[value] = residence;
        if let Some(register) = residence.register {
            self.hold(register, value);
        }
        if let Backing::Spill(slot) = residence.backing {
            self.spilled[usize::from(slot)] = value;
        }
    }

    fn source(&self, value: Value) -> Source {
        match (self.residences[value].quickest(), self.trace.constant(value)) {
            (Some(location), _) => Source::At(location),
            (None, Some(bits)) => Source::Constant(bits),
            (None, None) => unreachable!("{value:?} is used where it is not live"),
        }
    }

    fn assign(&mut self, value: Value, register: Register) {
        self.hold(register, value);
        self.residences[value].register = Some(register);
    }

    #[inline]
    fn hold(&mut self, register: Register, value: Value) {
        self.holders[register.index()] = value;
        self.busy_until[register.index()] = self.lifetimes.of[value].last_use;
    }

    fn vacate(&mut self, register: Register) {
        self.residences[self.holders[register.index()]].register = None;
        self.hold(register, Value::NONE);
    }

    #[inline]
    fn is_free(&self, register: Register, from: Position) -> bool {
        self.busy_until[register.index()] < from
    }

    fn free(&self, among: RegisterSet, from: Position) -> RegisterSet {
        let mut free = RegisterSet::EMPTY;
        among
            .iter()
            .filter(|&register| self.is_free(register, from))
            .for_each(|register| free.insert(register));
        free
    }

    /// A register for `value` that nothing needs at or after position `from`.
    fn choose(&mut self, value: Value, ty: Type, from: Position) -> Register {
        let candidates = M::TARGET.allocatable.of_type(ty).without(self.locked);
        let lifetimes = &self.lifetimes;
        let crosses_call = lifetimes.has_call_between(self.position, lifetimes.of[value].last_use);
        let suitable = if crosses_call { candidates.and(M::TARGET.preserved) } else { candidates };
        let hint = lifetimes.of[value].hint.filter(|&hint| suitable.contains(hint));
        let is_expendable = |register: Register| {
            let holder = self.holders[register.index()];
            lifetimes.of[holder].next_use == NEVER
                && self.residences[holder].backing != Backing::None
        };
        if let Some(hint) = hint.filter(|&hint| self.is_free(hint, from)) {
            return hint;
        }
        let hint = hint.filter(|&hint| is_expendable(hint));
        for choices in [suitable.without(lifetimes.hinted), suitable, candidates] {
            if hint.is_none()
                && let Some(register) =
                    choices.iter().find(|&register| self.is_free(register, from))
            {
                return register;
            }
        }
        let distance = |register: &Register| {
            let holder = self.holders[register.index()];
            (lifetimes.of[holder].next_use, self.residences[holder].backing != Backing::None)
        };
        let victim =
            hint.or(candidates.iter().max_by_key(distance)).expect("no instruction needs them all");
        self.back_up(self.holders[victim.index()]);
        self.vacate(victim);
        victim
    }

    /// Makes sure that `value` can outlive its register.
    fn back_up(&mut self, value: Value) {
        let Residence { register: Some(register), backing: Backing::None } = self.residences[value]
        else {
            return;
        };
        let slot = self
            .spilled
            .iter()
            .position(|&other| self.lifetimes.of[other].last_use < self.position);
        self.code.check(slot.is_some());
        let slot = slot.unwrap_or_default();
        self.spilled[slot] = value;
        self.residences[value].backing = Backing::Spill(slot as u8);
        M::copy(
            self.code,
            self.trace[value].ty,
            Location::Spill(slot as u8),
            Location::Register(register),
        );
    }
}
