//! A contract says where each live register is on the way into a head or to a loop's label.
//!
//! The first trace to reach a head sets its contract, to suit itself.

use super::transfers::{registers, transfer};
use crate::ir::*;
use crate::opt::forward::emitter::Emitter;
use crate::opt::forward::heap_emitter::HeapEmitter;
use crate::opt::forward::state::{FrameState, HEADER_WORDS, When};
use crate::snapshot_encoding::EncodedSnapshot;
use crate::target::WORKING_REGISTERS;

/// Moves the current frame's registers to where the head here expects them, if it exists.
#[inline(never)] // Its list is large, and must not add to its caller's frame.
pub(super) fn meet_head(heap: &mut HeapEmitter<'_>, existing: Option<EncodedSnapshot<'_>>) {
    let mut contract = PlacedList::new();
    match existing {
        Some(existing) => existing.decode(&mut contract),
        // This trace will be that head, and started with everything at home.
        None if heap.out.trace.origin.head == Some(heap.state.pc()) => {}
        None => propose(heap.out, heap.state, &mut contract),
    }
    meet(heap, &contract);
}

/// Chooses registers for the values that are not at home already.
fn propose(out: &mut Emitter, state: &FrameState, contract: &mut PlacedList) {
    let (trace, Frame { method, base, .. }) = (&mut out.trace, state.frame());
    let mut free = out.target.allocatable;
    for slot in state.live(When::Before).registers() {
        let Inst { op, ty, incoming, .. } = trace[state.peek(trace, slot)];
        let choices = free.of_type(ty);
        if matches!(op, Op::Nop | Op::Upper | Op::Param { untyped: true })
            || incoming.backing == Backing::Home(slot)
            || choices.size() <= WORKING_REGISTERS
        {
            continue;
        }
        let present = incoming.register.filter(|&register| choices.contains(register));
        let register = present.or(choices.highest()).expect("some were left");
        free.remove(register);
        let placed = Placed::new(Slot(slot.0 - base.0), ty, Location::Register(register));
        contract.push(placed).expect("there are fewer registers than that");
    }

    let start = trace.placed.len() as u16;
    contract.iter().for_each(|&placed| trace.add_placed(placed));
    let snapshot = Snapshot::Placed(start..trace.placed.len() as u16);
    let frame = FrameIdx(trace.frames.len() as u16);
    let outermost = TraceFrame { frame: Frame::outermost(method), parent: None };
    trace.overflowed |= trace.frames.push(outermost).is_err();
    let (pc, reason) = (state.pc(), Reason::Head);
    trace.add_exit(Exit {
        pc,
        frame,
        reason,
        retries: 0,
        in_loop: false,
        steps: 0,
        hoisted_from: None,
        snapshot,
    });
}

/// Moves the current frame's registers to where `contract` has them, and the rest home.
pub(super) fn meet(heap: &mut HeapEmitter<'_>, contract: &[Placed]) {
    let base = heap.state.frame().base;
    let mut live = heap.state.live(When::Before);
    for placed in contract {
        let slot = placed.slot.plus(base.0);
        let value = if slot.is_on_stack() {
            registers(heap).read(slot, placed.ty)
        } else {
            heap.state.peek(&heap.out.trace, slot)
        };
        for location in placed.residence.locations() {
            match location {
                Location::Home(home) if slot.is_on_stack() => {
                    transfer(heap, value, Location::Home(home.plus(base.0)));
                }
                _ => transfer(heap, value, location),
            }
        }
    }
    for placed in contract.iter().filter(|placed| placed.slot.is_on_stack()) {
        (0..placed.ty.words()).for_each(|word| live.remove(placed.slot.0 - HEADER_WORDS + word));
    }

    let mut next = live.first_register;
    for slot in live.registers() {
        let value = heap.state.peek(&heap.out.trace, slot);
        if slot < next || !value.is_some() {
            continue;
        }
        let is_whole = heap.out.type_of(value).is_wide() && live.contains(slot.plus(1));
        let value = if is_whole { value } else { registers(heap).word(slot) };
        transfer(heap, value, Location::Home(slot));
        next = slot.plus(heap.out.type_of(value).words());
    }
}
