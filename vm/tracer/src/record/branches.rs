//! Branches and `throw`.

use fulmar_jit::{Condition, Reason, Type};

use super::{Decline, Flow, Outcome, Recorder};

impl Recorder<'_> {
    pub(super) fn target(&self, offset: i32) -> u32 {
        self.pc.wrapping_add_signed(2 * offset)
    }

    pub(super) fn following(&self) -> u32 {
        self.target(self.instruction.units() as i32)
    }

    pub(super) fn branch(&mut self, condition: dexfmt::Condition, has_right: bool) {
        let a = self.operand(0, Type::Int);
        let (b, right) = if has_right {
            (self.operand(1, Type::Int), self.seen_int(1))
        } else {
            (self.builder.int(0), 0)
        };
        if self.is_constant_object(a) && self.is_constant_object(b) {
            return;
        }
        let (holding, other) = match condition.holds(self.seen_int(0), right) {
            true => (condition, self.following()),
            false => (condition.negated(), self.target(self.instruction.offset())),
        };
        let holding = match holding {
            dexfmt::Condition::Eq => Condition::Eq,
            dexfmt::Condition::Ne => Condition::Ne,
            dexfmt::Condition::Lt => Condition::Lt,
            dexfmt::Condition::Ge => Condition::Ge,
            dexfmt::Condition::Gt => Condition::Gt,
            dexfmt::Condition::Le => Condition::Le,
        };
        self.builder.resuming_at(other, |builder| builder.guard(holding, a, b, Reason::Branch));
    }

    /// A handler in one of the trace's own frames is only a jump away.
    pub(super) fn throw(&mut self) -> Outcome {
        let (exception, object) = self.non_null(0)?;
        let class = object.class();
        let depth = self.progress.catcher_depth.ok_or(Decline::Throws)?;
        self.guard_class(exception, class);
        (0..depth).for_each(|_| self.builder.pop_frame());
        self.progress.exception = exception;
        Ok(Flow::Catch)
    }
}
