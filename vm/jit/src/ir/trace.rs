//! A whole trace, in buffers of fixed size. It refers to nothing outside itself.
//!
//! Adding to it never fails. If a buffer is full, the trace is marked, and is never compiled.

use super::condition::Condition;
use super::dependence::{GuardId, GuardSet};
use super::exit::{Exit, ExitIdx, Frame, FrameIdx, Placed, Snapshot, SnapshotEntry};
use super::inst::Inst;
use super::location::{Location, Slot};
use super::op::{Binary, Op, Unary};
use super::origin::Origin;
use super::value::{Type, Value};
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
    pub origin: Origin,
    pub insts: Vec<Inst, MAX_INSTS>,
    pub exits: Vec<Exit, MAX_EXITS>,
    pub entries: Vec<SnapshotEntry, MAX_ENTRIES>,
    pub placed: PlacedList,
    /// How many of the first `placed` are the contract that another trace has proposed for this one.
    pub inherited_contract: usize,
    pub frames: Vec<TraceFrame, MAX_FRAMES>,
    /// The moves that are made, all at once, before `end`.
    pub transfers: Vec<Transfer, MAX_LIVE>,
    pub cases: Vec<ExitIdx, MAX_CASES>,
    pub end: End,
    /// How many bytecodes it stands for, not counting one that `end` performs.
    pub steps: u16,
    /// The state on entry, if other code may come in here or the trace is a loop.
    pub entry_state: Option<ExitIdx>,
    /// If the trace starts at a loop header: the slots that are live there.
    pub loop_slots: Vec<LoopSlot, MAX_LIVE>,
    /// Whether it has a preamble, and a label after that to which its tree jumps back.
    pub has_label: bool,
    /// Whether something did not fit.
    pub overflowed: bool,
    next_guard: GuardId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TraceFrame {
    pub frame: Frame,
    pub parent: Option<FrameIdx>,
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
    /// Back to the preamble of the later version of a loop that this is a side trace of.
    Version,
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
            origin: Origin::NONE,
            insts: Vec::new(),
            exits: Vec::new(),
            entries: Vec::new(),
            placed: Vec::new(),
            inherited_contract: 0,
            frames: Vec::new(),
            transfers: Vec::new(),
            cases: Vec::new(),
            end: End::Exit(ExitIdx(0)),
            steps: 0,
            entry_state: None,
            loop_slots: Vec::new(),
            has_label: false,
            overflowed: false,
            next_guard: GuardId::FIRST,
        }
    }

    pub fn restart(&mut self, origin: Origin) {
        self.origin = origin;
        self.overflowed = false;
        self.insts.clear();
        self.insts.extend([Inst::NOP, Inst::new(Op::Upper, Type::Int, [])]);
        self.exits.clear();
        self.entries.clear();
        self.placed.clear();
        self.inherited_contract = 0;
        self.frames.clear();
        self.transfers.clear();
        self.cases.clear();
        self.steps = 0;
        self.entry_state = None;
        self.loop_slots.clear();
        self.has_label = false;
        self.next_guard = GuardId::FIRST;
    }

    /// Gives `NONE` if there is no room.
    #[inline]
    pub fn push(&mut self, inst: Inst) -> Value {
        if self.insts.is_full() {
            self.overflowed = true;
            return Value::NONE;
        }
        _ = self.insts.push(inst);
        Value(self.insts.len() as u16 - 1)
    }

    pub fn add_exit(&mut self, exit: Exit) -> ExitIdx {
        self.overflowed |= self.exits.push(exit).is_err();
        ExitIdx(self.exits.len() as u16 - 1)
    }

    pub fn add_placed(&mut self, placed: Placed) {
        self.overflowed |= self.placed.push(placed).is_err();
    }

    /// Whether the recording should end now, while there is room to end it.
    #[inline]
    pub fn is_nearly_full(&self) -> bool {
        self.insts.len() > MAX_INSTS * 5 / 8
            || self.exits.len() > MAX_EXITS / 2
            || self.entries.len() > MAX_ENTRIES * 3 / 4
            || self.frames.len() > MAX_FRAMES - 2
    }

    /// A guard with a number of its own, and no exit yet.
    #[inline]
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

    /// Removes a guard, and has what needed it need `replacement`, which must imply it.
    pub fn replace_guard(&mut self, guard: Value, replacement: GuardSet) {
        let removed = std::mem::replace(&mut self[guard], Inst::NOP).checks;
        for inst in self.insts.iter_mut().filter(|it| it.needs.intersects(GuardSet::of(removed))) {
            inst.needs = inst.needs.without(removed) | replacement;
        }
    }

    /// An instruction that would run before a guard that it needs. A correct pass leaves none.
    pub fn first_unguarded(&self) -> Option<Value> {
        let part = |hoisted| self.values().filter(move |&value| self[value].hoisted == hoisted);
        let mut passed = GuardSet::of(Some(GuardId::SHARED));
        part(true).chain(part(false)).filter(|&value| self[value].is_executed()).find(|&value| {
            passed |= GuardSet::of(self[value].checks);
            passed | self[value].needs != passed
        })
    }

    #[inline]
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + Clone + use<> {
        (Value::UPPER.0 + 1..self.insts.len() as u16).map(Value)
    }

    /// [`Inst::hoisted`] for each of its parts, in order: the preamble, if it has one, and the body.
    pub fn parts(&self) -> &'static [bool] {
        if self.has_label { &[true, false] } else { &[false] }
    }

    /// The instructions of one of those parts.
    #[inline]
    pub fn executed(&self, hoisted: bool) -> impl DoubleEndedIterator<Item = (Value, &Inst)> {
        let insts = self.insts.iter().enumerate().map(|(at, inst)| (Value(at as u16), inst));
        insts.filter(move |(_, inst)| inst.is_executed() && inst.hoisted == hoisted)
    }

    /// The instructions that are executed after the label, or all of them if there is none.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.executed(false).map(|(value, _)| value)
    }

    #[inline]
    pub fn constant(&self, value: Value) -> Option<i64> {
        match self[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// The real object, if `value` was virtual and has been allocated since.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        match &self[value] {
            Inst { op: Op::Virtual, args: [_, real, ..], .. } if real.is_some() => *real,
            _ => value,
        }
    }

    /// Whether `value` is an object that has still not been allocated.
    #[inline]
    pub fn is_virtual(&self, value: Value) -> bool {
        matches!(self[value], Inst { op: Op::Virtual, args: [_, Value::NONE, ..], .. })
    }

    /// The operands of `value`, if it is computed by `op`.
    pub fn as_binary(&self, value: Value, op: Binary) -> Option<(Value, Value)> {
        let inst = &self[value];
        matches!(inst.op, Op::Binary(it) if it == op).then_some((inst.args[0], inst.args[1]))
    }

    /// The operands of `value`, if it is computed by `op` with a constant on the right.
    pub fn as_literal_op(&self, value: Value, op: Binary) -> Option<(Value, i64)> {
        let (a, b) = self.as_binary(value, op)?;
        Some((a, self.constant(b)?))
    }

    pub fn as_unary(&self, value: Value, op: Unary) -> Option<Value> {
        matches!(self[value].op, Op::Unary(it) if it == op).then_some(self[value].args[0])
    }

    /// `value` as another plus a constant, which may be zero.
    pub fn as_offset(&self, value: Value) -> (Value, i64) {
        self.as_literal_op(value, Binary::Add).unwrap_or((value, 0))
    }

    /// The second result of `value`, if it has one.
    #[inline]
    pub fn high(&self, value: Value) -> Option<Value> {
        let next = self.insts.get(value.index() + 1)?;
        matches!(next.op, Op::High).then_some(value.next())
    }

    /// The values that `exit` needs.
    #[inline]
    pub fn entries(&self, exit: ExitIdx) -> &[SnapshotEntry] {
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

            #[inline]
            fn index(&self, index: $index) -> &$output {
                &self.$field[usize::from(index.0)]
            }
        }

        impl IndexMut<$index> for Trace {
            #[inline]
            fn index_mut(&mut self, index: $index) -> &mut $output {
                &mut self.$field[usize::from(index.0)]
            }
        }
    };
}

index_by!(Value, insts, Inst);
index_by!(ExitIdx, exits, Exit);
index_by!(FrameIdx, frames, TraceFrame);
