//! Lets the side traces of a loop share its preamble.
//!
//! A side trace replays the preamble, so that it finds the same expressions and knows the same
//! facts, and it hands the hoisted values on in the invariant slots. It may then jump straight to
//! the loop's label. Once it changes anything that the preamble read, it has left the loop, and must
//! come back by the head.

use super::handover::ParentLoop;
use super::registers::Registers;
use crate::ir::*;
use crate::opt::analysis::alias::MemoryRef;
use crate::opt::analysis::memory_contents::MemoryContents;
use crate::opt::forward::emitter::Emitter;
use crate::opt::forward::guard_elimination::ensure;
use crate::opt::forward::state::EnclosingLoop;
use heapless::Vec;

/// What must be so at the label of the enclosing loop.
pub(crate) struct Rejoin {
    pub contract: PlacedList,
    /// `slot condition value`: what the preamble checked of each counter's first value.
    counter_bounds: Vec<(Slot, Condition, Value), 16>,
}

impl Rejoin {
    pub const fn new() -> Self {
        Self { contract: Vec::new(), counter_bounds: Vec::new() }
    }

    /// `snapshot` is that of the exit which the side trace starts at.
    pub(super) fn replay_preamble(
        &mut self,
        registers: &mut Registers<'_>,
        contents: &mut MemoryContents,
        &ParentLoop { extent, preamble, contract }: &ParentLoop<'_>,
        snapshot: &[Placed],
    ) {
        self.counter_bounds.clear();
        self.contract.clear();
        contract.decode(&mut self.contract);
        let carried = || snapshot.iter().filter(|placed| placed.slot.is_invariant());
        let mut enclosing = EnclosingLoop::new(extent, carried().count() as u16);
        let mut values = Vec::<Value, { MAX_PREAMBLE + 1 }>::from_iter([Value::NONE]);
        for step in preamble {
            let args = step.args.map(|arg| values[arg.index()]);
            let placed = snapshot.iter().find(|placed| Some(placed.slot) == step.slot);
            let value = match (step.op, step.slot) {
                (Op::Guard(condition), _) if step.varies => {
                    let slot =
                        preamble[step.args[0].index() - 1].slot.expect("it guards a counter");
                    let pushed = self.counter_bounds.push((slot, condition, args[1]));
                    registers.out.trace.overflowed |= pushed.is_err();
                    Value::NONE
                }
                _ if step.varies => Value::NONE,
                (Op::Param { .. }, Some(slot)) => {
                    _ = enclosing.read_slots.push(slot);
                    placed.inspect(|placed| registers.inherit(placed));
                    registers.read(slot, step.ty)
                }
                _ => replay(registers.out, contents, step, args, placed),
            };
            if let Op::Load(access) = step.op
                && !access.region.is_immutable()
            {
                _ = enclosing.read_regions.push(access.region);
            }
            _ = values.push(value);
        }
        carried().for_each(|placed| registers.inherit(placed));
        registers.state.enclosing = Some(enclosing);
    }

    /// Guards what range-check elimination assumed of the counters as the loop began.
    pub(super) fn check_counters(&self, registers: &mut Registers<'_>) {
        // If one fails, the way back is by the head.
        let enclosing = registers.state.enclosing.take();
        registers.state.discard_snapshot();
        for &(slot, condition, bound) in &self.counter_bounds {
            let value = registers.read(slot, Type::Int);
            ensure(registers.out, registers.state, condition, [value, bound], Reason::Unfinished);
        }
        registers.state.enclosing = enclosing;
        registers.state.discard_snapshot();
    }
}

/// A step whose value the body has not kept is computed again, if the side trace wants it.
fn replay(
    out: &mut Emitter,
    contents: &mut MemoryContents,
    step: &PreambleInst,
    args: Args,
    placed: Option<&Placed>,
) -> Value {
    match step.op {
        Op::Const(bits) => return out.constant(step.ty, bits),
        Op::Guard(condition) => {
            if !args[2].is_some() {
                out.learn(condition, args[0], args[1], GuardSet::EMPTY);
            }
            return Value::NONE;
        }
        _ => {}
    }
    let mut inst = Inst::new(step.op, step.ty, args);
    if step.is_paired {
        return out.append(inst);
    }
    inst.incoming = placed.map_or(Residence::NOWHERE, |placed| placed.residence);
    let value = out.append(inst);
    match step.op {
        Op::Load(access) if !access.region.is_immutable() => {
            if !args[1].is_some() && inst.incoming != Residence::NOWHERE {
                let at = MemoryRef { object: args[0], index: args[1], access };
                contents.remember(at, value, Value::NONE);
            }
        }
        _ => out.share(value),
    }
    value
}
