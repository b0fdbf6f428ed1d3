//! Asks the witness about the current instruction.
//!
//! A training run's word is only good for choosing. Nothing here may be relied on without a guard.

use fulmar_jit::{Access, Condition, Reason, Region, Type, Value, Width};
use fulmar_object::Method;

use super::{Decline, Outcome, Recorder};
use crate::addresses::known_class;
use crate::observation::{self, MIRROR, Observation};
use crate::stored::Gate;
use crate::witness::{Premise, Seen, Witness};

impl<'a> Recorder<'a> {
    pub(super) fn observation(&self) -> Outcome<Observation> {
        match self.scene.witness {
            Witness::Thread(cx, _) => Observation::of(cx).ok_or(Decline::Throws),
            Witness::Training(observation, _) => observation.ok_or(Decline::NotReady),
        }
    }

    /// The flags of the observation, or none.
    pub(super) fn observed_flags(&self) -> u32 {
        self.observation().map_or(0, |it| it.number)
    }

    /// What the operand holds, if that is known.
    pub(super) fn seen_int(&mut self, operand: usize) -> Option<i32> {
        if let Witness::Thread(cx, _) = self.scene.witness {
            return Some(cx.frame().get(self.register(operand)) as i32);
        }
        let value = self.operand(operand, Type::Int);
        self.builder.as_constant(value).map(|bits| bits as i32)
    }

    pub(super) fn seen_long(&mut self, operand: usize) -> Option<i64> {
        if let Witness::Thread(cx, _) = self.scene.witness {
            return Some(cx.frame().get_wide(self.register(operand)) as i64);
        }
        let value = self.operand(operand, Type::Long);
        self.builder.as_constant(value)
    }

    /// `None` is null.
    pub(super) fn seen_object(&mut self, operand: usize) -> Outcome<Option<Seen<'a>>> {
        let forecast = match self.scene.witness {
            Witness::Training(_, forecast) => forecast,
            Witness::Thread(cx, _) => {
                return Ok(cx.reference_operand(operand).map(|object| Seen {
                    class: object.class(),
                    mirrored: cx.vm.known.mirrored_class(object),
                    object: Some(object),
                }));
            }
        };
        let value = self.operand(operand, Type::Int);
        if let Some(seen) = forecast.recall(value) {
            return Ok(Some(seen));
        }
        let observed = self.observed_object(operand);
        match known_class(self.builder, value) {
            None if self.builder.as_constant(value) == Some(0) => Ok(None),
            None => observed.ok_or(Decline::NotReady),
            Some(class) => {
                let agreeing = observed.flatten().filter(|seen| seen.class == class);
                Ok(agreeing.or(Some(Seen { class, mirrored: None, object: None })))
            }
        }
    }

    fn observed_object(&self, operand: usize) -> Option<Option<Seen<'a>>> {
        let (seen, op) = (self.observation().ok()?, self.instruction.opcode.op());
        let is_of = |native: &Method| seen.method == Some(native) || super::takes_method(native);
        let at = match self.native {
            None if op.is_invoke() => (operand == 0).then_some(0)?,
            None => {
                observation::observed_operands(op).iter().position(|&it| it == Some(operand))?
            }
            Some(native) if !is_of(native) => return None,
            Some(native) => observation::observed_arguments(native).position(|it| it == operand)?,
        };
        Some(seen.classes[at].map(|class| match seen.number & MIRROR << at {
            0 => Seen { class, mirrored: None, object: None },
            _ => Seen { class: self.scene.mirrors.0, mirrored: Some(class), object: None },
        }))
    }

    /// A reference that the instruction goes through.
    pub(super) fn non_null(&mut self, operand: usize) -> Outcome<Value> {
        if let Witness::Thread(cx, _) = self.scene.witness
            && cx.frame().get(self.register(operand)) == 0
        {
            return Err(Decline::Throws);
        }
        let value = self.operand(operand, Type::Int);
        self.builder.guard_literal(Condition::Ne, value, 0, Reason::Null);
        self.check_possible().map(|()| value)
    }

    /// The same, with what it refers to.
    pub(super) fn seen_non_null(&mut self, operand: usize) -> Outcome<(Value, Seen<'a>)> {
        let seen = self.seen_object(operand)?.ok_or(Decline::Throws)?;
        Ok((self.non_null(operand)?, seen))
    }

    /// The length of the array in the operand, if that is known.
    pub(super) fn seen_length(&mut self, operand: usize) -> Option<u32> {
        Some(self.seen_object(operand).ok()??.object?.length())
    }

    /// Stops before whatever would count on a guard that cannot pass.
    pub(super) fn check_possible(&self) -> Outcome<()> {
        if self.builder.is_impossible() { Err(Decline::Throws) } else { Ok(()) }
    }

    /// Says whether the trace may take this for granted. All that a running program has not brought
    /// about yet, the interpreter must.
    pub(super) fn rely_on(&mut self, premise: Premise) -> bool {
        let forecast = match (self.scene.witness, premise) {
            (Witness::Training(_, forecast), _) => forecast,
            (Witness::Thread(_, made), Premise::Assumed(it)) => return made.make(it),
            (Witness::Thread(..), Premise::Unwatched) => return !self.scene.options.verifies,
            (Witness::Thread(..), _) => return false,
        };
        if let Some(gate) = forecast.rely_on(premise) {
            self.progress.gate_exit = Some(self.builder.exits().len());
            let (access, base) =
                (Access::new(Region::Constant, Width::UnsignedByte, gate), self.builder.int(0));
            let state = self.builder.load(Type::Int, access, base);
            self.builder.guard_literal(
                Condition::Eq,
                state,
                Gate::Open as i32,
                Reason::Speculation,
            );
        }
        true
    }
}
