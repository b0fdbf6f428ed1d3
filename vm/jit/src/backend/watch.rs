//! Code that reports to the runtime as it runs, so that the runtime can check it.
//!
//! It counts the bytecodes that it stands for, and stops before each write. Reports go through spill
//! slots of their own and keep every register, so the code between them is the usual code.

use super::code::{Code, Label};
use super::machine::{Machine, Operand};
use super::routine::Routine;
use crate::ir::*;
use fulmar_core::layout::{CompiledState, SPILL_SLOTS};

/// The first of the slots that are the watch's.
pub(crate) const WATCH_SPILLS: usize = SPILL_SLOTS - 4;
const STEPS: usize = WATCH_SPILLS;
const SHAPE: usize = WATCH_SPILLS + 1;
const BASE: usize = WATCH_SPILLS + 2;
const COUNT: usize = WATCH_SPILLS + 3;

/// What compiled code has stopped to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// It has come to a trace or to a loop's label, this many bytecodes after the last arrival.
    Arrival(u16),
    Write {
        address: usize,
        size: usize,
    },
}

/// A write of `size` bytes at `base + offset`. The count, shifted, adds to the one or the other.
#[derive(Clone, Copy, Default)]
struct Shape {
    offset: u32,
    size: u8,
    shift: u8,
    counts_size: bool,
}

impl Shape {
    fn pack(self) -> i64 {
        let rest = u32::from_le_bytes([self.size, self.shift, self.counts_size.into(), 0]);
        i64::from(rest) << 32 | i64::from(self.offset)
    }

    fn unpack(bits: u64) -> Self {
        let [.., size, shift, counts_size, _] = bits.to_le_bytes();
        Self { offset: bits as u32, size, shift, counts_size: counts_size != 0 }
    }
}

impl Report {
    pub fn read(saved: &CompiledState) -> Self {
        let Shape { offset, size, shift, counts_size } = Shape::unpack(saved.spills[SHAPE]);
        let start = saved.spills[BASE] as usize + offset as usize;
        let scaled = (saved.spills[COUNT] as u32 as usize) << shift;
        match (counts_size, size) {
            (true, _) => Self::Write { address: start, size: scaled },
            (_, 0) => Self::Arrival(Self::steps(saved)),
            _ => Self::Write { address: start + scaled, size: size.into() },
        }
    }

    /// The bytecodes from the last arrival to where the code has left.
    pub fn steps(saved: &CompiledState) -> u16 {
        saved.spills[STEPS] as u16
    }

    pub fn clear(saved: &mut CompiledState) {
        saved.spills[STEPS] = 0;
    }
}

fn slot(number: usize) -> Location {
    Location::Spill(number as u8)
}

fn report<M: Machine>(code: &mut Code, shape: Shape) {
    M::constant(code, Type::Double, slot(SHAPE), shape.pack());
    M::call(code, Label::Routine(Routine::Report));
}

pub(crate) fn count_steps<M: Machine>(code: &mut Code, steps: u16) {
    M::constant(code, Type::Int, slot(STEPS), steps.into());
}

pub(crate) fn arrival<M: Machine>(code: &mut Code) {
    report::<M>(code, Shape::default());
}

/// Reports what `inst`, whose operands are `args`, is about to write.
pub(crate) fn write<M: Machine>(code: &mut Code, inst: &Inst, args: [Operand; 4]) {
    let sized = |size| Shape { size, ..Shape::default() };
    let (shape, count) = match inst.op {
        Op::Store(access) => {
            let shift = access.width.shift(inst.ty) as u8;
            let size = (1 + u8::from(inst.args[3].is_some())) << shift;
            (Shape { offset: access.offset, shift, ..sized(size) }, args[1])
        }
        Op::CompareAndSwap => (sized(inst.ty.bits() as u8 / 8), Operand::Absent),
        Op::Call(Helper { effect: Effect::Atomic, .. }) => (sized(8), Operand::Absent),
        Op::Call(&Helper { effect: Effect::Fills(shift), .. }) => {
            (Shape { shift, counts_size: true, ..sized(0) }, args[2])
        }
        _ => return,
    };
    let pointer = if M::TARGET.convention.halves_longs { Type::Int } else { Type::Long };
    for (operand, to) in [(args[0], BASE), (count, COUNT)] {
        match operand {
            Operand::Register(from) => M::copy(code, pointer, slot(to), Location::Register(from)),
            _ => M::constant(code, pointer, slot(to), 0),
        }
    }
    report::<M>(code, shape);
}
