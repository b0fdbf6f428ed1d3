//! The ends of a trace that are no call: a switch, a return, or a jump to a label or a head.

use super::contracts::{meet, meet_head};
use super::transfers::{pass, registers};
use crate::build::rejoin::Rejoin;
use crate::ir::*;
use crate::opt::forward::emitter::Emitter;
use crate::opt::forward::escape_analysis::materialize;
use crate::opt::forward::heap_emitter::HeapEmitter;
use crate::opt::forward::state::FrameState;
use crate::snapshot_encoding::EncodedSnapshot;

/// Cases with the same target share an exit.
pub(crate) fn switch(
    out: &mut Emitter,
    state: &mut FrameState,
    index: Value,
    targets: impl Iterator<Item = u32>,
) -> End {
    let first = out.trace.exits.len();
    for pc in targets {
        let earlier = out.trace.exits[first..].iter().position(|exit| exit.pc == pc);
        let exit = earlier.map(|at| ExitIdx((first + at) as u16)).unwrap_or_else(|| {
            let exit = state.exit(out, Reason::Case);
            out.trace[exit].pc = pc;
            exit
        });
        out.trace.overflowed |= out.trace.cases.push(exit).is_err();
    }
    End::Switch(index)
}

/// A table whose exits all resume at the current instruction, so that each can grow its own trace.
pub(crate) fn fan_out(
    out: &mut Emitter,
    state: &mut FrameState,
    index: Value,
    count: usize,
    retries: u8,
) -> End {
    for _ in 0..count {
        let exit = state.exit(out, Reason::Case);
        (out.trace[exit].retries, out.trace[exit].steps) = (retries, out.trace.steps);
        out.trace.overflowed |= out.trace.cases.push(exit).is_err();
    }
    End::Switch(index)
}

pub(crate) fn to_caller(heap: &mut HeapEmitter<'_>, result: Option<Value>) -> End {
    pass(heap, result.as_slice());
    End::Return
}

/// Goes on at the current instruction: by a label if that is allowed, and otherwise by the head.
pub(crate) fn to_label_or_head(
    heap: &mut HeapEmitter<'_>,
    rejoin: &Rejoin,
    contract: Option<EncodedSnapshot<'_>>,
) -> End {
    let (pc, origin) = (heap.state.pc(), heap.out.trace.origin);
    if origin.own_loop.is_some_and(|extent| extent.header == pc) {
        close_loop(heap);
        End::Loop
    } else if may_rejoin(heap.state) {
        to_enclosing_label(heap, rejoin)
    } else {
        meet_head(heap, contract);
        End::Jump { head: pc, poll: pc <= origin.poll_up_to }
    }
}

/// The same in a later version of a loop, whose preamble is entered by `contract`.
pub(crate) fn to_label_or_version(
    heap: &mut HeapEmitter<'_>,
    rejoin: &Rejoin,
    contract: EncodedSnapshot<'_>,
) -> End {
    if may_rejoin(heap.state) {
        return to_enclosing_label(heap, rejoin);
    }
    // A version has no stub for a poll to go to.
    heap.state.append_exiting(heap.out, Inst::new(Op::CheckStack, Type::Int, []), Reason::Poll);
    meet_head(heap, Some(contract));
    End::Version
}

fn may_rejoin(state: &FrameState) -> bool {
    state.enclosing.as_ref().is_some_and(|it| it.extent.header == state.pc())
}

fn to_enclosing_label(heap: &mut HeapEmitter<'_>, rejoin: &Rejoin) -> End {
    rejoin.check_counters(&mut registers(heap));
    meet(heap, &rejoin.contract);
    End::Rejoin
}

/// Notes the value that each of the loop's slots has for the next iteration.
fn close_loop(heap: &mut HeapEmitter<'_>) {
    for at in 0..heap.out.trace.loop_slots.len() {
        let trace = &heap.out.trace;
        let LoopSlot { slot, first, .. } = trace.loop_slots[at];
        let last = heap.state.peek(trace, slot);
        if last != first && trace[last].op != Op::Upper {
            let upper = trace.loop_slots.get(at + 1).map_or(Value::NONE, |next| next.first);
            let ty = trace[last].ty;
            registers(heap).infer_type(first, upper, ty);
        }
        let Inst { op, ty, .. } = heap.out.trace[first];
        if op != Op::Upper {
            let next = if last == first { first } else { registers(heap).read(slot, ty) };
            heap.out.trace.loop_slots[at].next = materialize(heap, next);
        }
    }
}
