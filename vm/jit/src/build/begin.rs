//! The three places where a trace can start: a method, a head, or an exit of another trace.

use super::{Builder, When};
use crate::cache::{Cache, ExitId};
use crate::ir::*;
use crate::opt::{Facts, Pass};
use heapless::Vec;

/// How a trace is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The exit that leads here, unless it is the interpreter.
    pub parent: Option<ExitId>,
    /// The method or the bytecode that others find it by, if it is a head.
    pub head: Option<u32>,
    pub is_method: bool,
    /// Every cycle of jumps has one to a head that is not past its tree's. Those poll.
    pub poll_up_to: u32,
    /// The addresses of its loop, if it starts at a loop header.
    pub body: Option<(u32, u32)>,
    /// How many versions of the loop came first, and had their assumptions fail.
    pub version: u8,
}

impl Origin {
    pub const NONE: Self =
        Self { parent: None, head: None, is_method: false, poll_up_to: 0, body: None, version: 0 };
}

/// What the bytecode of a whole loop says about it. It guides choices, and nothing relies on it.
pub struct LoopShape<'a> {
    /// The address of its last instruction.
    pub last_pc: u32,
    pub registers: &'a [LoopRegister],
}

#[derive(Clone, Copy, Default)]
pub struct LoopRegister {
    pub is_written: bool,
    /// How often it is read as an `int` or a reference.
    pub word_uses: u8,
}

impl Builder {
    /// Starts at the entry of `method`, whose arguments fill its registers from `first_argument`.
    pub fn begin_method(
        &mut self,
        method: u32,
        pc: u32,
        first_argument: u16,
        has_receiver: bool,
        types: impl IntoIterator<Item = Type>,
    ) {
        self.reset(Origin { head: Some(method), is_method: true, ..Origin::NONE });
        self.enter_frame(Frame { method, call_pc: 0, base: Slot(0) }, None);
        self.advance(pc);
        let target = self.target;
        for passed in target.convention(types) {
            let slot = self.slot(first_argument + passed.word);
            let mut placed = Placed::new(slot, passed.ty, passed.location);
            placed.known.non_null = has_receiver && passed.word == 0;
            self.inherit(&placed);
        }
        self.trace.entry = Some(self.exit(Reason::Head));
    }

    /// Starts at `pc`, with every register at home.
    pub fn begin_head(&mut self, method: u32, pc: u32) {
        self.reset(Origin { head: Some(pc), poll_up_to: pc, ..Origin::NONE });
        self.enter_frame(Frame { method, call_pc: 0, base: Slot(0) }, None);
        self.advance(pc);
        self.trace.entry = Some(self.exit(Reason::Head));
    }

    /// Starts where `exit` leaves off, with every value where it is there.
    #[inline(never)] // Its list is large, and must not add to its caller's frame.
    pub fn begin_exit(&mut self, cache: &Cache, exit: ExitId) {
        let record = cache.exit(exit);
        let mut origin = Origin { parent: Some(exit), ..Origin::NONE };
        origin.poll_up_to = match record.reason {
            Reason::Head | Reason::Invariant | Reason::Bounds => record.pc,
            Reason::Return => 0,
            _ => cache.polls_up_to(exit),
        };
        match record.reason {
            Reason::Head => origin.head = Some(record.pc),
            Reason::Invariant | Reason::Bounds => origin.version = record.retries,
            _ => {}
        }
        self.reset(origin);

        let frames: Vec<_, MAX_FRAMES> = cache.frames(record.frame).collect();
        for &(stored, frame) in frames.iter().rev() {
            self.enter_frame(frame, Some(stored));
        }
        self.advance(record.pc);
        if record.reason == Reason::Speculation {
            self.retries = record.retries.saturating_add(1);
        }

        let mut state = PlacedList::new();
        cache.snapshot(exit, &mut state);
        if record.in_loop {
            self.inherit_loop(cache, exit, &state);
        }
        // An object may be mentioned only by a field that is listed after its own.
        for placed in
            state.iter().filter(|placed| matches!(placed.residence.backing, Backing::Object(_)))
        {
            self.arrival(placed);
        }
        for placed in &state {
            if placed.slot < Slot::INVARIANTS || placed.slot.as_field().is_some() {
                self.inherit(placed);
            }
        }
    }

    /// Says that the trace has begun at the header of a loop. Call it before recording anything.
    pub fn begin_loop(&mut self, shape: &LoopShape<'_>) {
        if !self.is_on(Pass::Loops) {
            return;
        }
        self.origin.body = Some((self.pc, shape.last_pc));
        let live = self.live(When::Before);
        for slot in live.registers() {
            let register = shape.registers[usize::from(slot.0 - live.first_register.0)];
            // Each gets its parameter now, so that even the first guard knows of them all.
            let first = self.touch(slot);
            // What was known on entry may not hold in the next iteration.
            self.facts.refine(first, GuardSet::EMPTY, |facts| *facts = Facts::UNKNOWN);
            let (varies, weight) = (register.is_written, register.word_uses);
            let slot = LoopSlot { slot, first, next: Value::NONE, varies, weight };
            let pushed = self.trace.loop_slots.push(slot);
            self.check(pushed);
        }
        self.advance(self.pc);
        let entry = self.exit(Reason::Head);
        self.trace[entry].in_loop = false;
        self.trace.entry = Some(entry);
    }

    fn reset(&mut self, origin: Origin) {
        self.origin = origin;
        self.overflowed = false;
        self.trace.clear();
        self.slots.fill(Value::NONE);
        self.enclosing = None;
        self.facts.clear(&self.trace);
        self.expressions.clear(&self.trace);
        self.guards.clear();
        self.memory.clear();
        self.objects.clear();
    }

    pub(crate) fn inherit(&mut self, placed: &Placed) {
        let value = self.arrival(placed);
        match placed.slot.as_field() {
            Some((object, offset, width)) => self.inherit_field(object, offset, width, value),
            None => self.put(placed.slot, value),
        }
    }

    /// The value that is in the place given. Slots that shared a value still do.
    pub(crate) fn arrival(&mut self, placed: &Placed) -> Value {
        let Placed { ty, residence: origin, .. } = *placed;
        let value = match origin.backing {
            Backing::Object(number) => self.inherit_object(number, placed.bits as u32),
            Backing::Constant => {
                let value = self.constant(ty, placed.bits);
                if origin.register.is_some() {
                    self.trace[value].origin = origin;
                }
                return value;
            }
            _ => {
                let is_there = |inst: &Inst| inst.origin == origin && inst.ty == ty;
                let earlier = self.trace.values().find(|&value| is_there(&self.trace[value]));
                let untyped = ty == Type::Int && origin.register.is_none();
                let inst = Inst { origin, ..Inst::new(Op::Param { untyped }, ty, []) };
                earlier.unwrap_or_else(|| self.append(inst))
            }
        };
        self.learn_known(value, placed.known, GuardSet::EMPTY);
        value
    }
}
