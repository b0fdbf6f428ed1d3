//! What is known about each value: its range, or its class.
//!
//! Guards add to it, so a fact holds only once they have passed. The table keeps those guards with
//! each value, and reading its facts *relies* on them. What is built from a fact then needs them.

use std::cell::Cell;

use crate::ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    /// The bounds of an `int`.
    pub min: i32,
    pub max: i32,
    pub known: Known,
    /// Whether this trace allocated it.
    pub is_fresh: bool,
}

impl Facts {
    pub const UNKNOWN: Self = Self::between(i32::MIN, i32::MAX);

    const fn between(min: i32, max: i32) -> Self {
        Self { min, max, known: Known { non_null: false, class: 0 }, is_fresh: false }
    }

    /// Nothing is known of a result that may have wrapped.
    fn exact(min: i64, max: i64) -> Self {
        match (i32::try_from(min), i32::try_from(max)) {
            (Ok(min), Ok(max)) => Self::between(min, max),
            _ => Self::UNKNOWN,
        }
    }

    pub fn of_width(width: Width) -> Self {
        match width {
            Width::Byte => Self::between(i8::MIN.into(), i8::MAX.into()),
            Width::UnsignedByte => Self::between(0, u8::MAX.into()),
            Width::Short => Self::between(i16::MIN.into(), i16::MAX.into()),
            Width::Char => Self::between(0, u16::MAX.into()),
            Width::Full | Width::Reference => Self::UNKNOWN,
        }
    }

    pub fn lies_within(self, other: Self) -> bool {
        self.min >= other.min && self.max <= other.max
    }

    pub fn narrow(&mut self, min: i64, max: i64) {
        self.min = min.clamp(self.min.into(), self.max.into()) as i32;
        self.max = max.clamp(self.min.into(), self.max.into()) as i32;
    }

    fn bounds(self) -> (i64, i64) {
        (self.min.into(), self.max.into())
    }
}

/// A stretch of work whose reads of facts are being noted. [`FactTable::relied_on_since`] ends it.
#[must_use]
pub(crate) struct Reliance {
    outer: GuardSet,
}

pub(crate) struct FactTable {
    entries: PerValue<(Facts, GuardSet)>,
    /// The guards relied on since the innermost [`Reliance`] began.
    relied_on: Cell<GuardSet>,
}

impl FactTable {
    pub const fn new() -> Self {
        Self { entries: PerValue::new(), relied_on: Cell::new(GuardSet::EMPTY) }
    }

    pub fn clear(&mut self, trace: &Trace) {
        self.entries.reset(trace, (Facts::UNKNOWN, GuardSet::EMPTY));
    }

    /// Adds what follows from how `inst`, which is the trace's newest, is computed.
    #[inline]
    pub fn push(&mut self, inst: &Inst) {
        let [a, b, c, d] = inst.args;
        let mut guards = GuardSet::EMPTY;
        let facts = match inst.op {
            _ if inst.ty != Type::Int => Facts::UNKNOWN,
            Op::Const(bits) => Facts::between(bits as i32, bits as i32),
            Op::Load(access) if access.region == Region::Length => Facts::between(0, i32::MAX),
            Op::Load(access) => Facts::of_width(access.width),
            Op::Compare(_) => Facts::between(-1, 1),
            Op::Unary(Unary::SignExtendByte) => Facts::of_width(Width::Byte),
            Op::Unary(Unary::SignExtendShort) => Facts::of_width(Width::Short),
            Op::Select(_) => {
                guards = self.entries[c].1 | self.entries[d].1;
                let (c, d) = (self.of(c), self.of(d));
                Facts::between(c.min.min(d.min), c.max.max(d.max))
            }
            Op::Binary(op) => {
                guards = self.entries[a].1 | self.entries[b].1;
                binary_range(op, self.of(a).bounds(), self.of(b).bounds())
            }
            _ => Facts::UNKNOWN,
        };
        self.entries.push((facts, guards));
    }

    #[inline]
    pub fn of(&self, value: Value) -> &Facts {
        let (facts, guards) = &self.entries[value];
        self.rely_on(*guards);
        facts
    }

    /// For a snapshot, which stays behind every guard that came before it.
    #[inline]
    pub fn known_at_exit(&self, value: Value) -> Known {
        self.entries[value].0.known
    }

    pub fn rely_on_facts_of(&self, value: Value) {
        self.rely_on(self.entries[value].1);
    }

    pub fn rely_on(&self, guards: GuardSet) {
        self.relied_on.update(|earlier| earlier | guards);
    }

    pub fn relied_on(&self) -> GuardSet {
        self.relied_on.get()
    }

    /// Changes what is known of `value`, on the strength of `guards`.
    pub fn refine(&mut self, value: Value, guards: GuardSet, change: impl FnOnce(&mut Facts)) {
        let earlier = self.entries[value].0;
        change(&mut self.entries[value].0);
        if self.entries[value].0 != earlier {
            self.add_guards(value, guards);
        }
    }

    /// Says that `guards` prove something of `value` that its facts do not show, such as a supertype.
    pub fn add_guards(&mut self, value: Value, guards: GuardSet) {
        self.entries[value].1 |= guards;
    }

    pub fn learn_known(&mut self, value: Value, new: Known, guards: GuardSet) {
        self.refine(value, guards, |Facts { known, .. }| {
            known.non_null |= new.non_null;
            known.class = known.class.max(new.class);
        });
    }

    pub fn start_relying(&self) -> Reliance {
        Reliance { outer: self.relied_on.take() }
    }

    /// The guards that were relied on. The enclosing stretch relies on them too.
    pub fn relied_on_since(&self, start: Reliance) -> GuardSet {
        let inner = self.relied_on();
        self.rely_on(start.outer);
        inner
    }

    /// Asks `question`, and also gives the guards that the answer relies on.
    pub fn relying<T>(&self, question: impl FnOnce() -> T) -> (T, GuardSet) {
        let start = self.start_relying();
        (question(), self.relied_on_since(start))
    }

    /// The bits of `value`, if there is only one thing that it can be.
    pub fn as_constant(&self, trace: &Trace, value: Value) -> Option<i64> {
        let &Facts { min, max, .. } = self.of(value);
        if min == max { Some(min.into()) } else { trace.constant(value) }
    }

    pub fn is_non_negative(&self, trace: &Trace, value: Value) -> bool {
        let Inst { op, ty, args: [a, b, ..], .. } = trace[value];
        match (ty, op) {
            (Type::Int, _) => self.of(value).min >= 0,
            (_, Op::Const(bits)) => bits >= 0,
            (_, Op::Join) => self.is_non_negative(trace, b),
            (_, Op::Unary(Unary::ZeroExtend)) => true,
            (_, Op::Unary(Unary::Convert)) => {
                trace[a].ty == Type::Int && self.is_non_negative(trace, a)
            }
            (_, Op::Binary(Binary::Ushr)) => trace.constant(b).is_some_and(|count| count & 63 != 0),
            (_, Op::Binary(Binary::And)) => trace.constant(b).is_some_and(|mask| mask >= 0),
            _ => false,
        }
    }
}

fn binary_range(op: Binary, (a_min, a_max): (i64, i64), (b_min, b_max): (i64, i64)) -> Facts {
    let are_natural = a_min >= 0 && b_min >= 0;
    let count = (b_min == b_max).then_some(b_min & 31);
    match (op, count) {
        (Binary::Add, _) => Facts::exact(a_min + b_min, a_max + b_max),
        (Binary::Sub, _) => Facts::exact(a_min - b_max, a_max - b_min),
        (Binary::Mul, _) if are_natural => Facts::exact(a_min * b_min, a_max * b_max),
        (Binary::And, _) if are_natural => Facts::exact(0, a_max.min(b_max)),
        (Binary::And, _) if a_min >= 0 => Facts::exact(0, a_max),
        (Binary::And, _) if b_min >= 0 => Facts::exact(0, b_max),
        (Binary::Or | Binary::Xor, _) if are_natural => {
            Facts::exact(0, (a_max.max(b_max) as u64 + 1).next_power_of_two() as i64 - 1)
        }
        (Binary::Shl, Some(count)) => Facts::exact(a_min << count, a_max << count),
        (Binary::Shr, Some(count)) => Facts::exact(a_min >> count, a_max >> count),
        (Binary::Ushr, Some(count)) if a_min >= 0 => Facts::exact(a_min >> count, a_max >> count),
        (Binary::Ushr, Some(count)) => Facts::exact(0, (u32::MAX >> count).into()),
        (Binary::Shr | Binary::Ushr, None) if a_min >= 0 => Facts::exact(0, a_max),
        _ => Facts::UNKNOWN,
    }
}
