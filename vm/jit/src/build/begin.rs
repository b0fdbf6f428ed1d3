//! The state in which a trace starts: at a method, at a head, or at an exit of another trace.

use super::handover::{LoopShape, ParentExit};
use super::registers::Registers;
use super::rejoin::Rejoin;
use crate::ir::*;
use crate::opt::analysis::facts::Facts;
use crate::opt::analysis::memory_contents::MemoryContents;
use crate::opt::forward::state::When;

/// The arguments, of `types`, arrive where the calling convention has them.
pub(super) fn receive_arguments(
    mut registers: Registers<'_>,
    first_argument: u16,
    has_receiver: bool,
    types: impl IntoIterator<Item = Type>,
) {
    let target = registers.out.target;
    for passed in target.convention(types) {
        let slot = registers.state.slot(first_argument + passed.word);
        let mut placed = Placed::new(slot, passed.ty, passed.location);
        placed.known.non_null = has_receiver && passed.word == 0;
        registers.inherit(&placed);
    }
}

/// Notes that the slots are now as others must have them to come in here.
pub(super) fn note_entry_state(Registers { out, state }: Registers<'_>) {
    state.discard_snapshot();
    let entry = state.exit(out, Reason::Head);
    out.trace[entry].in_loop = false;
    out.trace.entry_state = Some(entry);
}

pub(super) fn origin_after(parent: &ParentExit<'_>) -> Origin {
    let ParentExit { id, pc, reason, retries, .. } = *parent;
    let origin = Origin { parent: Some(id), ..Origin::NONE };
    match reason {
        Reason::Head => Origin { head: Some(pc), poll_up_to: pc, ..origin },
        Reason::Invariant | Reason::Bounds => Origin { caution: retries, poll_up_to: pc, ..origin },
        Reason::Return => origin,
        _ => Origin { poll_up_to: parent.poll_up_to, ..origin },
    }
}

/// Takes over the frames of `parent`, with every value where it is there.
#[inline(never)] // Its list is large, and must not add to its caller's frame.
pub(super) fn inherit_state(
    mut registers: Registers<'_>,
    contents: &mut MemoryContents,
    rejoin: &mut Rejoin,
    parent: &ParentExit<'_>,
) {
    for &frame in parent.frames.iter().rev() {
        registers.state.enter_frame(&mut registers.out.trace, frame);
    }
    registers.state.advance(parent.pc);
    if matches!(parent.reason, Reason::Speculation | Reason::Case) {
        registers.state.retries = parent.retries;
    }

    let mut snapshot = PlacedList::new();
    parent.snapshot.decode(&mut snapshot);
    if parent.reason == Reason::Head {
        let trace = &mut registers.out.trace;
        snapshot.iter().for_each(|&placed| trace.add_placed(placed));
        trace.inherited_contract = trace.placed.len();
    }
    if let Some(enclosing) = &parent.enclosing {
        rejoin.replay_preamble(&mut registers, contents, enclosing, &snapshot);
    }
    // An object may be mentioned only by a field that is listed after its own.
    for placed in snapshot.iter().filter(|it| matches!(it.residence.backing, Backing::Object(_))) {
        registers.incoming_value(placed);
    }
    for placed in snapshot.iter().filter(|placed| !placed.slot.is_invariant()) {
        registers.inherit(placed);
    }
}

/// Gives each live register a parameter that stands for it at the top of any iteration.
pub(super) fn enter_loop(mut registers: Registers<'_>, shape: &LoopShape<'_>) {
    let extent = LoopExtent { header: registers.state.pc(), last: shape.last_pc };
    registers.out.trace.origin.own_loop = Some(extent);
    let live = registers.state.live(When::Before);
    for slot in live.registers() {
        let register = shape.registers[usize::from(slot.0 - live.first_register.0)];
        // Each gets its parameter now, so that even the first guard knows of them all.
        let first = registers.untyped(slot);
        let out = &mut *registers.out;
        // What was known on entry may not hold in the next iteration.
        out.facts.refine(first, GuardSet::EMPTY, |facts| *facts = Facts::UNKNOWN);
        let (varies, weight) = (register.is_written, register.word_uses);
        let slot = LoopSlot { slot, first, next: Value::NONE, varies, weight };
        out.trace.overflowed |= out.trace.loop_slots.push(slot).is_err();
    }
    note_entry_state(registers);
}
