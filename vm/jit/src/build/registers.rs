//! Reads and writes Java registers, which have no types, as values, which do.

use crate::ir::*;
use crate::opt::forward::emitter::Emitter;
use crate::opt::forward::fold::fold;
use crate::opt::forward::state::{Field, FrameState, HEADER_WORDS, When};

pub(super) struct Registers<'a> {
    pub out: &'a mut Emitter,
    pub state: &'a mut FrameState,
}

impl Registers<'_> {
    #[inline]
    pub fn read(&mut self, slot: Slot, ty: Type) -> Value {
        let value = self.state.slots[slot.index()];
        match self.out.trace[value] {
            Inst { op: Op::Nop | Op::Upper | Op::Param { untyped: true }, .. } => {}
            Inst { op: Op::Virtual, .. } => return self.out.trace.resolve(value),
            Inst { ty: held, .. } if held == ty => return value,
            _ => {}
        }
        self.read_as(slot, ty)
    }

    /// For a slot that is still at home, or that holds another type.
    #[inline(never)]
    fn read_as(&mut self, slot: Slot, ty: Type) -> Value {
        let value = self.untyped(slot);
        if !ty.is_wide() {
            self.infer_type(value, Value::NONE, ty);
            let word = self.word(slot);
            return fold(self.out).reinterpret(word, ty);
        }
        if !self.out.type_of(value).is_wide() {
            let upper = self.untyped(slot.plus(1));
            self.infer_type(value, upper, ty);
        }
        if self.out.type_of(value).is_wide() {
            return fold(self.out).reinterpret(value, ty);
        }
        let (low, high) = (self.read(slot, Type::Int), self.read(slot.plus(1), Type::Int));
        fold(self.out).join(ty, low, high)
    }

    pub fn write(&mut self, slot: Slot, value: Value) {
        let ty = self.out.type_of(value);
        self.state.note_write(&mut self.out.trace, slot);
        if !ty.is_wide() {
            self.state.slots[slot.index()] = value;
            return;
        }
        self.state.note_write(&mut self.out.trace, slot.plus(1));
        if self.out.target.is_halved(ty) {
            let (low, high) = fold(self.out).halves(value);
            self.state.put(&self.out.trace, slot, low);
            self.state.put(&self.out.trace, slot.plus(1), high);
        } else {
            self.state.put(&self.out.trace, slot, value);
        }
    }

    /// Moves one word or two, without needing to know their type.
    pub fn copy(&mut self, to: Slot, from: Slot, words: u16) {
        let low = self.untyped(from);
        let high = if words == 2 { self.untyped(from.plus(1)) } else { low };
        (0..words).for_each(|word| self.state.note_write(&mut self.out.trace, to.plus(word)));
        self.state.slots[to.index()] = low;
        self.state.slots[to.plus(words - 1).index()] = high;
    }

    /// Enters `callee`, whose registers from `first_argument` up get the words of `arguments`.
    pub fn push_frame(
        &mut self,
        callee: Frame,
        first_argument: u16,
        arguments: impl Iterator<Item = u16>,
    ) {
        for (to, from) in (callee.base.0 + HEADER_WORDS + first_argument..).zip(arguments) {
            self.state.slots[usize::from(to)] = self.untyped(self.state.slot(from));
        }
        let live = self.state.live(When::During);
        let registers = &mut self.state.slots[live.first_register.index()..live.end.index()];
        for (register, value) in registers.iter_mut().enumerate() {
            if value.is_some() && !live.contains(live.first_register.plus(register as u16)) {
                *value = Value::NONE;
            }
        }
        self.state.enter_frame(&mut self.out.trace, callee);
    }

    /// Whatever is in `slot`. If that is still at home, it becomes a parameter of the trace.
    pub fn untyped(&mut self, slot: Slot) -> Value {
        if self.state.slots[slot.index()] == Value::NONE {
            let param = Inst::param(Type::Int, Location::Home(slot).into());
            self.state.slots[slot.index()] = self.out.append(param);
        }
        self.state.peek(&self.out.trace, slot)
    }

    /// The 32 bits in `slot`, even if they are half of a value.
    pub fn word(&mut self, slot: Slot) -> Value {
        let value = self.untyped(slot);
        match self.out.trace[value] {
            Inst { op: Op::Upper, .. } => {
                let whole = self.state.peek(&self.out.trace, Slot(slot.0 - 1));
                fold(self.out).halves(whole).1
            }
            Inst { ty, .. } if ty.is_wide() => fold(self.out).halves(value).0,
            _ => value,
        }
    }

    /// Gives an untyped parameter the type of its first use. A wide type takes in `upper` too.
    pub fn infer_type(&mut self, value: Value, upper: Value, ty: Type) {
        let Emitter { trace, target, .. } = self.out;
        let untyped_home = |value: Value| match (trace[value].op, trace[value].incoming.backing) {
            (Op::Param { untyped: true }, Backing::Home(home)) => Some(home),
            _ => None,
        };
        let Some(home) = untyped_home(value) else { return };
        if ty.is_wide() {
            if target.is_halved(ty) || untyped_home(upper) != Some(home.plus(1)) {
                return;
            }
            trace[upper].op = Op::Upper;
        }
        trace[value].op = Op::Param { untyped: false };
        trace[value].ty = ty;
    }

    /// Fills a slot, or a virtual object's field, with what the trace finds there as it starts.
    pub fn inherit(&mut self, placed: &Placed) {
        let value = self.incoming_value(placed);
        let Some((number, offset, width)) = placed.slot.as_field() else {
            return self.state.put(&self.out.trace, placed.slot, value);
        };
        let region = if offset == Access::CLASS.offset { Region::Class } else { Region::Unknown };
        let (objects, access) = (&mut self.state.objects, Access::new(region, width, offset));
        objects
            .push(&mut self.out.trace, Field { object: objects.numbered(number), access, value });
    }

    /// The value that is in the place given. Slots that shared a value still do.
    pub fn incoming_value(&mut self, placed: &Placed) -> Value {
        let (out, Placed { ty, residence, .. }) = (&mut *self.out, *placed);
        let value = match residence.backing {
            Backing::Object(number) => match self.state.objects.numbered(number) {
                Value::NONE => {
                    let size = out.address(placed.bits as u32);
                    self.state.objects.add(out, number, size)
                }
                object => object,
            },
            Backing::Constant => {
                let value = out.constant(ty, placed.bits);
                if residence.register.is_some() {
                    out.trace[value].incoming = residence;
                }
                return value;
            }
            _ => {
                let is_there = |inst: &Inst| inst.incoming == residence && inst.ty == ty;
                let earlier = out.trace.insts.iter().position(is_there).map(|at| Value(at as u16));
                earlier.unwrap_or_else(|| out.append(Inst::param(ty, residence)))
            }
        };
        out.facts.learn_known(value, placed.known, GuardSet::EMPTY);
        value
    }
}
