//! Lets the side traces of a loop share its preamble.
//!
//! The cache keeps the preamble's IR. A side trace replays it, so that it finds the same
//! expressions and knows the same facts, and it hands the hoisted values on in the invariant
//! slots. It may then jump straight to the loop's label. Once it changes anything that the
//! preamble read, it has left the loop, and must come back by the head.

use super::memory::Place;
use crate::build::Builder;
use crate::cache::{Cache, ExitId};
use crate::ir::*;
use heapless::Vec;

pub(crate) const MAX_PREAMBLE: usize = 160;

/// One step of a preamble. Its operands count from the start of the preamble, from one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Invariant {
    pub op: Op,
    pub ty: Type,
    pub args: Args,
    /// Where the body has its value.
    pub slot: Option<Slot>,
    /// Whether it is the first value of a slot that changes, or a guard on one.
    pub varies: bool,
    /// Whether it is one of two results, which are computed together and so cannot arrive apart.
    pub is_paired: bool,
}

pub(crate) struct Enclosing {
    body: (u32, u32),
    /// The exit whose snapshot is the contract of the loop's label.
    label: ExitId,
    invariant_count: u16,
    read_slots: Vec<Slot, MAX_PREAMBLE>,
    read_regions: Vec<Region, MAX_PREAMBLE>,
    /// `slot condition value` must hold at the label.
    assertions: Vec<(Slot, Condition, Value), 16>,
}

/// Describes the preamble of `trace`, whose body keeps the values `carried` in the invariant slots.
pub(crate) fn describe_preamble(
    trace: &Trace,
    carried: &[Value],
    preamble: &mut Vec<Invariant, MAX_PREAMBLE>,
) -> Option<()> {
    let mut numbers = PerValue::filled(trace, Value::NONE);
    let hoisted =
        trace.values().filter(|&value| trace[value].hoisted && trace[value].op != Op::Nop);
    for value in hoisted {
        for value in trace[value].operands().chain([value]) {
            if numbers[value].is_some() {
                continue;
            }
            let Inst { op, ty, args, .. } = trace[value];
            let parameter = trace.loop_slots.iter().find(|slot| slot.first == value);
            let position =
                carried.iter().position(|&other| other == value).filter(|_| trace[value].hoisted);
            let slot = position.map(|position| Slot::INVARIANTS.plus(position as u16));
            let args = args.map(|arg| numbers[arg]);
            let varies = parameter.is_some_and(|slot| slot.varies)
                || args.iter().any(|arg| arg.is_some() && preamble[arg.index() - 1].varies);
            let slot = slot.or(parameter.map(|slot| slot.slot));
            preamble
                .push(Invariant {
                    op,
                    ty,
                    args,
                    slot,
                    varies,
                    is_paired: trace[value].has_second_result || op == Op::High,
                })
                .ok()?;
            numbers[value] = Value(preamble.len() as u16);
        }
    }
    Some(())
}

impl Builder {
    pub(crate) fn inherit_loop(&mut self, cache: &Cache, exit: ExitId, state: &[Placed]) {
        let Some((record, preamble)) = cache.enclosing_loop(exit) else { return };
        let carried = || {
            state.iter().filter(|placed| {
                placed.slot >= Slot::INVARIANTS && placed.slot.as_field().is_none()
            })
        };
        let mut enclosing = Enclosing {
            body: record.body,
            label: record.exit,
            invariant_count: carried().count() as u16,
            read_slots: Vec::new(),
            read_regions: Vec::new(),
            assertions: Vec::new(),
        };
        let mut values = Vec::<Value, { MAX_PREAMBLE + 1 }>::from_iter([Value::NONE]);
        for step in preamble {
            let args = step.args.map(|arg| values[arg.index()]);
            let placed = state.iter().find(|placed| Some(placed.slot) == step.slot);
            let value = match (step.op, step.slot) {
                (Op::Guard(condition), _) if step.varies => {
                    let slot =
                        preamble[step.args[0].index() - 1].slot.expect("it guards a counter");
                    let pushed = enclosing.assertions.push((slot, condition, args[1]));
                    self.check(pushed);
                    Value::NONE
                }
                _ if step.varies => Value::NONE,
                (Op::Param { .. }, Some(slot)) => {
                    _ = enclosing.read_slots.push(slot);
                    placed.inspect(|placed| self.inherit(placed));
                    self.read(slot, step.ty)
                }
                _ => self.replay(step, args, placed),
            };
            if let Op::Load(access) = step.op
                && !access.region.is_immutable()
            {
                _ = enclosing.read_regions.push(access.region);
            }
            _ = values.push(value);
        }
        carried().for_each(|placed| self.inherit(placed));
        self.enclosing = Some(enclosing);
    }

    /// A step whose value the body has not kept is computed again, if the side trace wants it.
    fn replay(&mut self, step: &Invariant, args: Args, placed: Option<&Placed>) -> Value {
        match step.op {
            Op::Const(bits) => return self.constant(step.ty, bits),
            Op::Guard(condition) => {
                if !args[2].is_some() {
                    self.learn(condition, args[0], args[1], GuardSet::EMPTY);
                }
                return Value::NONE;
            }
            _ => {}
        }
        let mut inst = Inst::new(step.op, step.ty, args);
        if step.is_paired {
            return self.append(inst);
        }
        inst.origin = placed.map_or(Residence::NOWHERE, |placed| placed.residence);
        let value = self.append(inst);
        match step.op {
            Op::Load(access) if !access.region.is_immutable() => {
                if !args[1].is_some() && inst.origin != Residence::NOWHERE {
                    self.memory.remember(
                        Place { object: args[0], index: args[1], access },
                        value,
                        Value::NONE,
                    );
                }
            }
            _ => self.expressions.insert(&self.trace, value),
        }
        value
    }

    /// Jumps to the enclosing loop's label, if this is its header and its preamble still holds.
    #[inline(never)] // Its list is large, and must not add to its caller's frame.
    pub(crate) fn rejoin(&mut self, cache: &Cache) -> bool {
        let Some(enclosing) =
            self.enclosing.as_ref().filter(|enclosing| enclosing.body.0 == self.pc)
        else {
            return false;
        };
        let label = enclosing.label;
        let assertions = enclosing.assertions.clone();
        // If one fails, the way back is by the head.
        let enclosing = self.enclosing.take();
        self.discard_snapshot();
        for (slot, condition, bound) in assertions {
            let value = self.read(slot, Type::Int);
            self.guard(condition, value, bound, Reason::Unfinished);
        }
        self.enclosing = enclosing;
        self.discard_snapshot();
        let mut contract = PlacedList::new();
        cache.snapshot(label, &mut contract);
        self.meet(&contract);
        self.trace.end = End::Rejoin;
        true
    }

    /// Says that the outermost frame has come to `pc`, and whether that is outside the loop.
    pub fn passes_loop_end(&mut self, pc: u32) -> bool {
        let is_outside = |(header, last): (u32, u32)| !(header..=last).contains(&pc);
        if self.enclosing.as_ref().is_some_and(|enclosing| is_outside(enclosing.body)) {
            self.leave_loop();
        }
        self.origin.body.is_some_and(is_outside)
    }

    fn leave_loop(&mut self) {
        self.enclosing = None;
        self.discard_snapshot();
    }

    pub(crate) fn is_in_loop(&self) -> bool {
        self.enclosing.as_ref().is_some() || self.origin.body.is_some()
    }

    pub(crate) fn invariant_slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let count = self.enclosing.as_ref().map_or(0, |enclosing| enclosing.invariant_count);
        (0..count).map(|position| Slot::INVARIANTS.plus(position))
    }

    pub(crate) fn note_write(&mut self, slot: Slot) {
        if self.enclosing.as_ref().is_some_and(|enclosing| enclosing.read_slots.contains(&slot)) {
            self.leave_loop();
        }
        if let Some(written) = self.trace.loop_slots.iter_mut().find(|other| other.slot == slot) {
            written.varies = true;
        }
    }

    pub(super) fn note_clobber(&mut self, is_stale: impl Fn(Region) -> bool) {
        if self
            .enclosing
            .as_ref()
            .is_some_and(|enclosing| enclosing.read_regions.iter().any(|&read| is_stale(read)))
        {
            self.leave_loop();
        }
    }
}
