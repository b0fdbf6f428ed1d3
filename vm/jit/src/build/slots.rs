//! Which value is in each Java register, across the frames that have been inlined.

use super::Builder;
use crate::ir::*;
use fulmar_core::layout::FrameHeader;

pub(crate) const HEADER_WORDS: u16 = (size_of::<FrameHeader>() / 4) as u16;

/// A bit for each register of a method.
#[derive(Clone, Copy, Default)]
pub struct LiveSet(pub [u64; Slot::STACK_WORDS as usize / 64]);

impl LiveSet {
    pub(crate) fn contains(&self, register: u16) -> bool {
        self.0[usize::from(register / 64)] >> (register % 64) & 1 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Before,
    /// While the call at that address runs: needed after it, or by a handler.
    During,
}

/// Takes a method and a pc. Gives the number of registers, and sets the bits of those that are live.
pub type Liveness = &'static (dyn Fn(u32, u32, When, &mut LiveSet) -> u16 + Sync);

/// The slots that matter at one point. Dead slots of outer frames were emptied at their calls.
pub(super) struct Live {
    pub first_register: Slot,
    pub end: Slot,
    registers: LiveSet,
}

impl Live {
    pub fn contains(&self, slot: Slot) -> bool {
        let register = slot.0.checked_sub(self.first_register.0);
        slot < self.end && register.is_none_or(|register| self.registers.contains(register))
    }

    pub fn registers(&self) -> impl Iterator<Item = Slot> {
        (self.first_register.0..self.end.0).map(Slot).filter(|&slot| self.contains(slot))
    }

    pub fn remove(&mut self, register: u16) {
        self.registers.0[usize::from(register / 64)] &= !(1 << (register % 64));
    }

    /// Only the outer frames.
    pub fn outer(&self) -> Self {
        Self { end: self.first_register, ..*self }
    }
}

impl Builder {
    pub fn current_frame(&self) -> Frame {
        self.trace[self.frame].frame
    }

    /// From the innermost outwards.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        std::iter::successors(Some(self.frame), |&frame| self.trace[frame].parent)
            .map(|frame| self.trace[frame].frame)
    }

    pub fn is_inlining(&self) -> bool {
        self.trace[self.frame].parent.is_some()
    }

    pub fn get(&mut self, register: u16, ty: Type) -> Value {
        self.read(self.slot(register), ty)
    }

    pub fn set(&mut self, register: u16, value: Value) {
        self.write(self.slot(register), value);
    }

    /// Moves one word or two, without needing to know their type.
    pub fn copy(&mut self, to: u16, from: u16, words: u16) {
        let (to, from) = (self.slot(to), self.slot(from));
        let values = [self.touch(from), self.touch(from.plus(words - 1))];
        (0..words).for_each(|word| self.forget(to.plus(word)));
        self.slots[to.index()..][..words.into()].copy_from_slice(&values[..words.into()]);
    }

    /// Holds a call's result for `take_result`. No guard may come between the two.
    pub fn set_result(&mut self, value: Value) {
        self.write(Slot::RESULT, value);
    }

    pub fn take_result(&mut self, register: u16, words: u16) {
        self.copy(register, Slot::RESULT.0 - self.slot(0).0, words);
    }

    /// Inlines a call of `method`, whose frame starts `distance` words above the current one.
    /// The words of `arguments` go to its registers from `first_argument` up.
    pub fn push_frame(
        &mut self,
        method: u32,
        distance: u16,
        first_argument: u16,
        arguments: impl Iterator<Item = u16>,
    ) {
        let base = self.current_frame().base.plus(distance);
        for (to, from) in (base.0 + HEADER_WORDS + first_argument..).zip(arguments) {
            self.slots[usize::from(to)] = self.touch(self.slot(from));
        }
        let live = self.live(When::During);
        for slot in (live.first_register.0..live.end.0).map(Slot) {
            if !live.contains(slot) {
                self.slots[slot.index()] = Value::NONE;
            }
        }
        self.enter_frame(Frame { method, call_pc: self.pc, base }, None);
    }

    pub fn pop_frame(&mut self) {
        let TraceFrame { frame, parent, .. } = self.trace[self.frame];
        let end = self.live(When::Before).end;
        self.slots[frame.base.index()..end.index()].fill(Value::NONE);
        self.frame = parent.expect("the outermost frame is left by ending the trace");
        self.advance(frame.call_pc);
    }

    pub(super) fn enter_frame(&mut self, frame: Frame, stored: Option<crate::cache::FrameId>) {
        let index = FrameIdx(self.trace.frames.len() as u16);
        let parent = (index.0 > 0).then_some(self.frame);
        let pushed = self.trace.frames.push(TraceFrame { frame, parent, stored });
        pushed.expect("a trace ends when it is nearly full");
        self.frame = index;
    }

    pub(super) fn live(&self, when: When) -> Live {
        let mut registers = LiveSet::default();
        let count = (self.liveness)(self.current_frame().method, self.pc, when, &mut registers);
        Live { first_register: self.slot(0), end: self.slot(count), registers }
    }

    pub(crate) fn slot(&self, register: u16) -> Slot {
        self.current_frame().base.plus(HEADER_WORDS + register)
    }

    /// What is in `slot`, or `NONE` if that is simply what its home holds.
    pub(crate) fn peek(&self, slot: Slot) -> Value {
        self.resolve(self.slots[slot.index()])
    }

    pub(crate) fn put(&mut self, slot: Slot, value: Value) {
        self.slots[slot.index()] = value;
        if self.type_of(value).is_wide() && slot < Slot::INVARIANTS {
            self.slots[slot.index() + 1] = Value::UPPER;
        }
    }

    /// Whether any register holds `value`.
    pub(crate) fn holds(&self, value: Value) -> bool {
        self.slots[..self.live(When::Before).end.index()].contains(&value)
    }

    pub(super) fn touch(&mut self, slot: Slot) -> Value {
        if self.slots[slot.index()] == Value::NONE {
            let inst = Inst::new(Op::Param { untyped: true }, Type::Int, []);
            self.slots[slot.index()] =
                self.append(Inst { origin: Location::Home(slot).into(), ..inst });
        }
        self.peek(slot)
    }

    pub(crate) fn read(&mut self, slot: Slot, ty: Type) -> Value {
        let value = self.touch(slot);
        if !ty.is_wide() {
            self.settle(value, Value::NONE, ty);
            let word = self.word(slot);
            return self.reinterpret(word, ty);
        }
        if !self.type_of(value).is_wide() {
            let upper = self.touch(slot.plus(1));
            self.settle(value, upper, ty);
        }
        if self.type_of(value).is_wide() {
            return self.reinterpret(value, ty);
        }
        let (low, high) = (self.read(slot, Type::Int), self.read(slot.plus(1), Type::Int));
        self.join(ty, low, high)
    }

    /// Gives an untyped parameter the type of its first use. A wide type takes in `upper` too.
    pub(crate) fn settle(&mut self, value: Value, upper: Value, ty: Type) {
        let untyped_home =
            |value: Value| match (self.trace[value].op, self.trace[value].origin.backing) {
                (Op::Param { untyped: true }, Backing::Home(home)) => Some(home),
                _ => None,
            };
        let Some(home) = untyped_home(value) else { return };
        if ty.is_wide() {
            let is_halved = ty == Type::Long && self.target.halves_longs;
            if is_halved || untyped_home(upper) != Some(home.plus(1)) {
                return;
            }
            self.trace[upper].op = Op::Upper;
        }
        self.trace[value].op = Op::Param { untyped: false };
        self.trace[value].ty = ty;
    }

    /// The 32 bits in `slot`, even if they are half of a value.
    pub(super) fn word(&mut self, slot: Slot) -> Value {
        let value = self.touch(slot);
        match self.trace[value] {
            Inst { op: Op::Upper, .. } => self.halves(self.peek(Slot(slot.0 - 1))).1,
            Inst { ty, .. } if ty.is_wide() => self.halves(value).0,
            _ => value,
        }
    }

    pub(crate) fn write(&mut self, slot: Slot, value: Value) {
        let ty = self.type_of(value);
        (0..ty.words()).for_each(|word| self.forget(slot.plus(word)));
        if self.is_halved(ty) {
            let (low, high) = self.halves(value);
            self.put(slot, low);
            self.put(slot.plus(1), high);
        } else {
            self.put(slot, value);
        }
    }

    /// Prepares to overwrite `slot`, which kills any 64-bit value that it is half of.
    fn forget(&mut self, slot: Slot) {
        if self.trace[self.slots[slot.index()]].op == Op::Upper
            && self.type_of(self.slots[slot.index() - 1]).is_wide()
        {
            self.slots[slot.index() - 1] = Value::NONE;
        }
        self.snapshot = None;
        self.note_write(slot);
    }
}
