//! Branches, switches and `throw`.

use dexfmt::Switch;
use fulmar_jit::{Binary, Condition, MAX_SWITCH_CASES, MAX_SWITCH_TARGETS, Reason, Type, Value};

use super::{Decline, Flow, Outcome, Recorder};

/// A switch with fewer cases is only ever a chain of tests, most frequent first.
const MIN_TABLE_CASES: usize = 4;

impl Recorder<'_> {
    fn target(&self, offset: i32) -> u32 {
        self.pc.wrapping_add_signed(2 * offset)
    }

    fn following(&self) -> u32 {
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

    pub(super) fn switch(&mut self) -> Outcome {
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        let payload = self.instruction.target(self.offset);
        let switch = Switch::decode(code, payload).map_err(|_| Decline::Throws)?;
        let key = self.operand(0, Type::Int);
        if self.builder.retries() > u8::from(!switch.is_packed())
            && self.jump_through_table(switch, key)
        {
            return Ok(Flow::Ended);
        }
        let (low, high) = run_around(switch, self.seen_int(0));
        let reason = Reason::Speculation;
        match (low, high) {
            _ if low == high => self.builder.guard_literal(Condition::Eq, key, low, reason),
            (i32::MIN, _) => self.builder.guard_literal(Condition::Le, key, high, reason),
            (_, i32::MAX) => self.builder.guard_literal(Condition::Ge, key, low, reason),
            _ => {
                let distance = self.builder.with_literal(Binary::Sub, key, low.into());
                self.builder.guard_literal(
                    Condition::BelowOrEq,
                    distance,
                    high.wrapping_sub(low),
                    reason,
                );
            }
        }
        Ok(Flow::Step)
    }

    fn jump_through_table(&mut self, switch: Switch<'_>, key: Value) -> bool {
        let (Some((first, _)), Some((last, _))) = (switch.cases().next(), switch.cases().last())
        else {
            return false;
        };
        let mut offsets: Vec<_> = switch.cases().map(|(_, offset)| offset).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let is_compact = first <= last && (last.abs_diff(first) as usize) < MAX_SWITCH_CASES;
        if switch.cases().len() < MIN_TABLE_CASES
            || !is_compact
            || offsets.len() >= MAX_SWITCH_TARGETS
        {
            return false;
        }
        // Starting from zero saves a subtraction for a few more entries.
        let first =
            if (0..8).contains(&first) && last < MAX_SWITCH_CASES as i32 { 0 } else { first };
        let (index, default, pc) =
            (self.builder.with_literal(Binary::Sub, key, first.into()), self.following(), self.pc);
        self.builder.resuming_at(default, |builder| {
            builder.guard_literal(Condition::BelowOrEq, index, last - first, Reason::Branch)
        });
        let target =
            |key| switch.lookup(key).map_or(default, |offset| pc.wrapping_add_signed(2 * offset));
        self.builder.end_with_switch(index, (first..=last).map(target));
        true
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

/// The neighbours of `key` that go the same way, from the lowest to the highest.
fn run_around(switch: Switch<'_>, key: i32) -> (i32, i32) {
    let Some(offset) = switch.lookup(key) else {
        let keys = || switch.cases().map(|(key, _)| key);
        let low = keys().filter(|&other| other < key).max().map_or(i32::MIN, |below| below + 1);
        return (
            low,
            keys().filter(|&other| other > key).min().map_or(i32::MAX, |above| above - 1),
        );
    };
    let furthest = |step| {
        let next =
            |key: &i32| key.checked_add(step).filter(|&key| switch.lookup(key) == Some(offset));
        std::iter::successors(Some(key), next).last().unwrap_or(key)
    };
    (furthest(-1), furthest(1))
}
