//! A whole trace, in buffers of fixed size.

use super::*;
use crate::cache::FrameId;
use heapless::Vec;
use std::ops::{Index, IndexMut};

pub(crate) const MAX_INSTS: usize = 1024;
pub(crate) const MAX_EXITS: usize = 384;
pub(crate) const MAX_ENTRIES: usize = 6144;
pub(crate) const MAX_FRAMES: usize = 128;
pub(crate) const MAX_CASES: usize = 512;
/// Of one snapshot.
pub(crate) const MAX_LIVE: usize = 256;

pub(crate) type PlacedList = Vec<Placed, MAX_LIVE>;

pub(crate) struct Trace {
    pub insts: Vec<Inst, MAX_INSTS>,
    pub exits: Vec<Exit, MAX_EXITS>,
    pub entries: Vec<Entry, MAX_ENTRIES>,
    pub placed: PlacedList,
    pub frames: Vec<TraceFrame, MAX_FRAMES>,
    /// The moves that are made, all at once, before `end`.
    pub transfers: Vec<Transfer, MAX_LIVE>,
    pub cases: Vec<ExitIdx, MAX_CASES>,
    pub end: End,
    /// How many bytecodes it stands for, not counting one that `end` performs.
    pub steps: u16,
    /// The state on entry, if other code may come in here or the trace is a loop.
    pub entry: Option<ExitIdx>,
    /// If the trace starts at a loop header: the slots that are live there.
    pub loop_slots: Vec<LoopSlot, MAX_LIVE>,
    /// Whether it has a preamble, and a label after that to which its tree jumps back.
    pub has_label: bool,
    next_guard: GuardId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TraceFrame {
    pub frame: Frame,
    pub parent: Option<FrameIdx>,
    /// Its record, if the cache has one.
    pub stored: Option<FrameId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub value: Value,
    pub to: Location,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopSlot {
    pub slot: Slot,
    /// The `Param` that stands for the slot at the top of each iteration.
    pub first: Value,
    /// The slot's value at the back edge, if the trace gets there.
    pub next: Value,
    /// Whether any path through the loop writes it.
    pub varies: bool,
    /// How much the loop's other paths would gain from its having a register.
    pub weight: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(ExitIdx),
    /// Back to this trace's own label.
    Loop,
    /// Back to the label of the loop that this is a side trace of.
    Rejoin,
    /// To the head at this address of bytecode. It polls if that may close a cycle.
    Jump {
        head: u32,
        poll: bool,
    },
    /// Through `cases`, by an index that is known to be in range.
    Switch(Value),
    Return,
    Call {
        callee: Callee,
        frame: Slot,
        continuation: ExitIdx,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Method(u32),
    /// The code whose address is in `Target::callee`.
    Indirect,
    /// The rest of a method whose start was inlined.
    Head(u32),
    /// The interpreter, for one instruction.
    Interpreter,
}

impl Trace {
    pub const fn new() -> Self {
        Self {
            insts: Vec::new(),
            exits: Vec::new(),
            entries: Vec::new(),
            placed: Vec::new(),
            frames: Vec::new(),
            transfers: Vec::new(),
            cases: Vec::new(),
            end: End::Exit(ExitIdx(0)),
            steps: 0,
            entry: None,
            loop_slots: Vec::new(),
            has_label: false,
            next_guard: GuardId::FIRST,
        }
    }

    pub fn clear(&mut self) {
        self.insts.clear();
        self.insts.extend([Inst::NOP, Inst::new(Op::Upper, Type::Int, [])]);
        self.exits.clear();
        self.entries.clear();
        self.placed.clear();
        self.frames.clear();
        self.transfers.clear();
        self.cases.clear();
        self.steps = 0;
        self.entry = None;
        self.loop_slots.clear();
        self.has_label = false;
        self.next_guard = GuardId::FIRST;
    }

    /// A guard with a number of its own, and no exit yet.
    pub fn new_guard<const N: usize>(
        &mut self,
        condition: Condition,
        ty: Type,
        args: [Value; N],
    ) -> Inst {
        let id = self.next_guard;
        self.next_guard = id.next();
        Inst { checks: Some(id), ..Inst::new(Op::Guard(condition), ty, args) }
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + use<> {
        (Value::UPPER.0 + 1..self.insts.len() as u16).map(Value)
    }

    pub fn constant(&self, value: Value) -> Option<i64> {
        match self[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// The operands of `value`, if it is computed by `op`.
    pub fn as_binary(&self, value: Value, op: Binary) -> Option<(Value, Value)> {
        let inst = &self[value];
        (inst.op == Op::Binary(op)).then_some((inst.args[0], inst.args[1]))
    }

    /// The operands of `value`, if it is computed by `op` with a constant on the right.
    pub fn as_literal_op(&self, value: Value, op: Binary) -> Option<(Value, i64)> {
        let (a, b) = self.as_binary(value, op)?;
        Some((a, self.constant(b)?))
    }

    pub fn as_unary(&self, value: Value, op: Unary) -> Option<Value> {
        (self[value].op == Op::Unary(op)).then_some(self[value].args[0])
    }

    /// `value` as another plus a constant, which may be zero.
    pub fn as_offset(&self, value: Value) -> (Value, i64) {
        self.as_literal_op(value, Binary::Add).unwrap_or((value, 0))
    }

    /// The second result of `value`, if it has one.
    pub fn high(&self, value: Value) -> Option<Value> {
        let next = self.insts.get(value.index() + 1)?;
        (next.op == Op::High).then_some(value.next())
    }

    /// The values that `exit` needs.
    pub fn entries(&self, exit: ExitIdx) -> &[Entry] {
        match &self[exit].snapshot {
            Snapshot::Values(range) => &self.entries[range.start.into()..range.end.into()],
            Snapshot::Placed(_) => &[],
        }
    }

    /// The exits that are taken at the end, with the values where they then are.
    pub fn final_exits(&self) -> impl Iterator<Item = ExitIdx> {
        let only = match self.end {
            End::Exit(exit) => Some(exit),
            _ => None,
        };
        only.into_iter().chain(self.cases.iter().copied())
    }

    /// Calls `visit` with each value that the end of the trace needs.
    pub fn for_each_final_use(&self, mut visit: impl FnMut(Value)) {
        self.transfers.iter().for_each(|transfer| visit(transfer.value));
        // The cases of a switch share one snapshot.
        if let Some(exit) = self.final_exits().next() {
            self.entries(exit).iter().for_each(|entry| visit(entry.value));
        }
        match self.end {
            End::Switch(index) => visit(index),
            End::Loop => self.loop_slots.iter().for_each(|slot| visit(slot.next)),
            _ => {}
        }
    }
}

macro_rules! index_by {
    ($index:ty, $field:ident, $output:ty) => {
        impl Index<$index> for Trace {
            type Output = $output;

            fn index(&self, index: $index) -> &$output {
                &self.$field[usize::from(index.0)]
            }
        }

        impl IndexMut<$index> for Trace {
            fn index_mut(&mut self, index: $index) -> &mut $output {
                &mut self.$field[usize::from(index.0)]
            }
        }
    };
}

index_by!(Value, insts, Inst);
index_by!(ExitIdx, exits, Exit);
index_by!(FrameIdx, frames, TraceFrame);

/// A table with an entry for each value, of which a short trace touches only the start.
pub(crate) struct PerValue<T>(Vec<T, MAX_INSTS>);

impl<T: Clone> PerValue<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn filled(trace: &Trace, fill: T) -> Self {
        let mut table = Self::new();
        table.reset(trace, fill);
        table
    }

    pub fn reset(&mut self, trace: &Trace, fill: T) {
        self.0.clear();
        self.extend_to(trace, fill);
    }

    pub fn extend_to(&mut self, trace: &Trace, fill: T) {
        self.0.resize(trace.insts.len(), fill).expect("both have the same capacity");
    }
}

impl<T> Index<Value> for PerValue<T> {
    type Output = T;

    fn index(&self, value: Value) -> &T {
        &self.0[value.index()]
    }
}

impl<T> IndexMut<Value> for PerValue<T> {
    fn index_mut(&mut self, value: Value) -> &mut T {
        &mut self.0[value.index()]
    }
}
