//! Branches and `throw`.

use fulmar_jit::{Condition, Reason, Type, Value};

use fulmar_object::Class;

use super::{Decline, Flow, Outcome, Recorder};

use crate::witness::{Seen, Witness};

fn condition_of(condition: dexfmt::Condition) -> Condition {
    match condition {
        dexfmt::Condition::Eq => Condition::Eq,
        dexfmt::Condition::Ne => Condition::Ne,
        dexfmt::Condition::Lt => Condition::Lt,
        dexfmt::Condition::Ge => Condition::Ge,
        dexfmt::Condition::Gt => Condition::Gt,
        dexfmt::Condition::Le => Condition::Le,
    }
}

impl Recorder<'_> {
    pub(super) fn target(&self, offset: i32) -> u32 {
        self.pc.wrapping_add_signed(2 * offset)
    }

    pub(super) fn following(&self) -> u32 {
        self.target(self.instruction.units() as i32)
    }

    pub(super) fn branch(&mut self, condition: dexfmt::Condition, has_right: bool) -> Outcome<()> {
        let a = self.operand(0, Type::Int);
        let b = if has_right { self.operand(1, Type::Int) } else { self.builder.int(0) };
        let right = if has_right { self.seen_operand(1, b) } else { Some(0) };
        let is_taken = match self.seen_operand(0, a).zip(right) {
            Some((left, right)) => condition.holds(left, right),
            None => match self.builder.decide(condition_of(condition), a, b) {
                Some(is_taken) => is_taken,
                None => self.observation()?.number != 0,
            },
        };
        let (target, following) = (self.target(self.instruction.offset()), self.following());
        let (holding, next, other) = match is_taken {
            true => (condition, target, following),
            false => (condition.negated(), following, target),
        };
        self.progress.branch_target = next;
        if !(self.is_constant_object(a) && self.is_constant_object(b)) {
            let holding = condition_of(holding);
            self.builder.resuming_at(other, |it| it.guard(holding, a, b, Reason::Branch));
        }
        Ok(())
    }

    /// The bits of a number or a reference, if they are known.
    fn seen_operand(&mut self, operand: usize, value: Value) -> Option<i32> {
        match self.scene.witness {
            Witness::Training(_, forecast) if self.is_constant_object(value) => {
                Some(forecast.recall(value)?.object?.address() as i32)
            }
            _ => self.seen_int(operand),
        }
    }

    /// At a `throw`: the class that it will be recorded for.
    pub fn thrown_class(&mut self) -> Option<&'static Class> {
        Some(self.seen_object(0).ok()??.class)
    }

    /// A handler in one of the trace's own frames is only a jump away.
    pub(super) fn throw(&mut self) -> Outcome {
        let (exception, Seen { class, .. }) = self.seen_non_null(0)?;
        let depth = self.progress.catcher_depth.ok_or(Decline::Throws)?;
        self.guard_class(exception, class);
        (0..depth).for_each(|_| self.builder.pop_frame());
        self.progress.exception = exception;
        Ok(Flow::Catch)
    }
}
