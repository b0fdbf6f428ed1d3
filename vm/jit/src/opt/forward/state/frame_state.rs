//! Which value is in each slot, across the frames that have been inlined, and snapshots of that.

use super::enclosing_loop::EnclosingLoop;
use super::liveness::{LiveSlots, Liveness, When};
use super::virtual_objects::{Field, VirtualObjects};
use crate::ir::*;
use crate::opt::forward::emitter::Emitter;
use crate::sort::sort_few_by_key;
use fulmar_core::layout::FrameHeader;

pub(crate) const HEADER_WORDS: u16 = (size_of::<FrameHeader>() / 4) as u16;

pub(crate) struct FrameState {
    liveness: Liveness,
    /// `NONE` stands for whatever the slot's home holds.
    pub slots: [Value; Slot::COUNT],
    pub objects: VirtualObjects,
    /// The loop whose label this side trace may still jump back to.
    pub enclosing: Option<EnclosingLoop>,
    innermost: FrameIdx,
    frame: Frame,
    pc: u32,
    /// How many earlier traces guessed wrongly about the current instruction.
    pub retries: u8,
    /// Of the state before the current instruction, once an exit has needed it.
    snapshot: Option<Snapshot>,
}

impl FrameState {
    pub const fn new(liveness: Liveness) -> Self {
        Self {
            liveness,
            slots: [Value::NONE; Slot::COUNT],
            objects: VirtualObjects::new(),
            enclosing: None,
            innermost: FrameIdx(0),
            frame: Frame::outermost(0),
            pc: 0,
            retries: 0,
            snapshot: None,
        }
    }

    pub fn clear(&mut self) {
        self.slots.fill(Value::NONE);
        self.objects.clear();
        self.enclosing = None;
    }

    pub fn pc(&self) -> u32 {
        self.pc
    }

    /// Moves on to the instruction at `pc`, where later exits resume.
    pub fn advance(&mut self, pc: u32) {
        self.pc = pc;
        self.retries = 0;
        self.snapshot = None;
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    pub fn innermost(&self) -> FrameIdx {
        self.innermost
    }

    pub fn enter_frame(&mut self, trace: &mut Trace, frame: Frame) {
        let index = FrameIdx(trace.frames.len() as u16);
        let parent = (index.0 > 0).then_some(self.innermost);
        trace
            .frames
            .push(TraceFrame { frame, parent })
            .expect("a trace ends when it is nearly full");
        (self.innermost, self.frame) = (index, frame);
    }

    /// Goes back to the call that made the current frame.
    pub fn leave_frame(&mut self, trace: &Trace) {
        let end = self.live(When::Never).end;
        self.slots[self.frame.base.index()..end.index()].fill(Value::NONE);
        self.advance(self.frame.call_pc);
        self.innermost =
            trace[self.innermost].parent.expect("the outermost frame is left by ending the trace");
        self.frame = trace[self.innermost].frame;
    }

    pub fn live(&self, when: When) -> LiveSlots {
        let registers = (self.liveness)(self.frame.method, self.pc, when);
        LiveSlots { first_register: self.slot(0), end: self.slot(registers.registers()), registers }
    }

    /// The slot of a register of the current frame.
    #[inline]
    pub fn slot(&self, register: u16) -> Slot {
        self.frame.base.plus(HEADER_WORDS + register)
    }

    /// What is in `slot`, or `NONE` if that is simply what its home holds.
    #[inline]
    pub fn peek(&self, trace: &Trace, slot: Slot) -> Value {
        trace.resolve(self.slots[slot.index()])
    }

    #[inline]
    pub fn put(&mut self, trace: &Trace, slot: Slot, value: Value) {
        self.slots[slot.index()] = value;
        if trace[value].ty.is_wide() && slot < Slot::INVARIANTS {
            self.slots[slot.index() + 1] = Value::UPPER;
        }
    }

    /// Prepares to overwrite `slot`, which kills any 64-bit value that it is half of.
    pub fn note_write(&mut self, trace: &mut Trace, slot: Slot) {
        if matches!(trace[self.slots[slot.index()]].op, Op::Upper)
            && trace[self.slots[slot.index() - 1]].ty.is_wide()
        {
            self.slots[slot.index() - 1] = Value::NONE;
        }
        self.snapshot = None;
        self.leave_loop_if(|enclosing| enclosing.read_slots.contains(&slot));
        if let Some(written) = trace.loop_slots.iter_mut().find(|other| other.slot == slot) {
            written.varies = true;
        }
    }

    /// Says that `op` has been emitted, and may have changed the heap.
    pub fn note_effect(&mut self, op: Op) {
        self.leave_loop_if(|enclosing| enclosing.is_clobbered_by(op));
    }

    /// Gives up the right to jump to the enclosing loop's label. The way back is then by its head.
    pub fn leave_loop_if(&mut self, is_broken: impl FnOnce(&EnclosingLoop) -> bool) {
        if self.enclosing.as_ref().is_some_and(is_broken) {
            self.enclosing = None;
            self.snapshot = None;
        }
    }

    /// A number for another virtual object, which may be that of one that has died.
    pub fn free_object_number(&mut self, trace: &Trace) -> Option<u8> {
        self.objects.free_number().or_else(|| {
            self.objects.collect(trace, &self.slots[..self.live(When::Never).end.index()]);
            self.objects.free_number()
        })
    }

    /// Adds an instruction that may exit to the current bytecode.
    #[inline]
    pub fn append_exiting(&mut self, out: &mut Emitter, mut inst: Inst, reason: Reason) -> Value {
        inst.exit = Some(self.exit(out, reason));
        out.append(inst)
    }

    /// A new exit to the current instruction.
    pub fn exit(&mut self, out: &mut Emitter, reason: Reason) -> ExitIdx {
        let snapshot = self.snapshot.clone().unwrap_or_else(|| self.take_snapshot(out));
        self.snapshot = Some(snapshot.clone());
        self.exit_with(&mut out.trace, reason, snapshot)
    }

    pub fn exit_with(&self, trace: &mut Trace, reason: Reason, snapshot: Snapshot) -> ExitIdx {
        let retries =
            if reason == Reason::Speculation { self.retries.saturating_add(1) } else { 0 };
        let in_loop = self.enclosing.is_some() || trace.origin.own_loop.is_some();
        let steps = trace.steps + u16::from(matches!(reason, Reason::Branch | Reason::Case));
        let (pc, frame) = (self.pc, self.innermost);
        trace.add_exit(Exit {
            pc,
            frame,
            reason,
            retries,
            in_loop,
            steps,
            hoisted_from: None,
            snapshot,
        })
    }

    /// The state has changed in a way that slots do not show.
    pub fn discard_snapshot(&mut self) {
        self.snapshot = None;
    }

    fn take_snapshot(&self, out: &mut Emitter) -> Snapshot {
        let start = out.trace.entries.len();
        let live = self.live(When::Before);
        for (slot, &value) in self.slots[..live.end.index()].iter().enumerate() {
            if value.is_some() && live.contains(Slot(slot as u16)) {
                add_entry(out, Slot(slot as u16), value);
            }
        }
        for position in 0..self.enclosing.as_ref().map_or(0, |it| it.invariant_count) {
            let slot = Slot::INVARIANTS.plus(position);
            add_entry(out, slot, self.slots[slot.index()]);
        }
        if !self.objects.fields().is_empty() {
            self.add_virtual_fields(out, start);
        }
        Snapshot::Values(start as u16..out.trace.entries.len() as u16)
    }

    /// Completes the snapshot that starts at entry `start`.
    fn add_virtual_fields(&self, out: &mut Emitter, start: usize) {
        let first_field = out.trace.entries.len();
        let roots = out.trace.entries[start..].iter().map(|entry| entry.value);
        let group = self.objects.reachable_from(&out.trace, roots);
        for &Field { object, access, value } in self.objects.fields() {
            if let Backing::Object(number) = out.trace[object].incoming.backing
                && group.contains(&object)
            {
                add_entry(out, Slot::field(number, access.offset, access.width), value);
            }
        }
        sort_few_by_key(&mut out.trace.entries[first_field..], |entry| entry.slot);
    }
}

fn add_entry(out: &mut Emitter, slot: Slot, value: Value) {
    if !matches!(out.trace[value].op, Op::Upper) {
        let value = out.trace.resolve(value);
        let entry = SnapshotEntry { slot, value, known: out.facts.known_at_exit(value) };
        if out.trace.entries.push(entry).is_err() {
            out.trace.overflowed = true;
        }
    }
}
