//! What is known about each value: its range, or its class.
//!
//! Guards add to it, so a fact holds from the end of the trace as it then was.

use crate::build::Builder;
use crate::ir::*;

#[derive(Clone, Copy, Debug)]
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

impl Builder {
    /// The bits of `value`, if there is only one thing that it can be.
    pub fn as_constant(&self, value: Value) -> Option<i64> {
        let Facts { min, max, .. } = self.facts[value];
        self.trace.constant(value).or((min == max).then_some(min.into()))
    }

    pub fn class_of(&self, object: Value) -> Option<u32> {
        Some(self.facts[object].known.class).filter(|&class| class != 0)
    }

    pub fn is_non_null(&self, object: Value) -> bool {
        let facts = self.facts[object];
        facts.known.non_null || facts.min > 0 || facts.max < 0
    }

    /// Takes the recorder's word that `object` is of exactly this class.
    pub fn assume_class(&mut self, object: Value, class: u32) {
        self.learn_known(object, Known { non_null: true, class });
    }

    /// Takes the recorder's word for the length of `array`.
    pub fn assume_length(&mut self, array: Value, length: u32) {
        let loaded = self.load_length(array);
        self.facts[loaded].narrow(length.into(), length.into());
    }

    pub fn assume_non_null(&mut self, object: Value) {
        self.learn_known(object, Known { non_null: true, class: 0 });
    }

    pub(crate) fn learn_known(&mut self, value: Value, new: Known) {
        let known = &mut self.facts[value].known;
        known.non_null |= new.non_null;
        known.class = known.class.max(new.class);
    }

    pub(crate) fn is_non_negative(&self, value: Value) -> bool {
        let Inst { op, ty, args: [a, b, ..], .. } = self.trace[value];
        match (ty, op) {
            (Type::Int, _) => self.facts[value].min >= 0,
            (_, Op::Const(bits)) => bits >= 0,
            (_, Op::Join) => self.is_non_negative(b),
            (_, Op::Unary(Unary::ZeroExtend)) => true,
            (_, Op::Unary(Unary::Convert)) => {
                self.type_of(a) == Type::Int && self.is_non_negative(a)
            }
            (_, Op::Binary(Binary::Ushr)) => {
                self.trace.constant(b).is_some_and(|count| count & 63 != 0)
            }
            (_, Op::Binary(Binary::And)) => self.trace.constant(b).is_some_and(|mask| mask >= 0),
            _ => false,
        }
    }

    /// What follows from how a value is computed.
    pub(crate) fn facts_of(&self, inst: &Inst) -> Facts {
        if inst.ty != Type::Int {
            return Facts::UNKNOWN;
        }
        let [a, b, c, d] = inst.args;
        match inst.op {
            Op::Const(bits) => Facts::exact(bits, bits),
            Op::Load(access) if access.region == Region::Length => Facts::between(0, i32::MAX),
            Op::Load(access) => Facts::of_width(access.width),
            Op::Compare(_) => Facts::between(-1, 1),
            Op::Unary(Unary::SignExtendByte) => Facts::of_width(Width::Byte),
            Op::Unary(Unary::SignExtendShort) => Facts::of_width(Width::Short),
            Op::Select(_) => {
                let (c, d) = (self.facts[c], self.facts[d]);
                Facts::between(c.min.min(d.min), c.max.max(d.max))
            }
            Op::Binary(op) => binary_range(op, self.facts[a].bounds(), self.facts[b].bounds()),
            _ => Facts::UNKNOWN,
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
