//! Switches of any size.
//!
//! The first traces through a switch each guess that it goes as it does now, which finds the most
//! frequent cases. The next jumps through a table. If no table can hold the cases, they make a trie:
//! a trace jumps by one *digit* of the key, and the traces that grow there each have fewer cases to tell
//! apart. So only the hot parts take room. Digits only sort keys out: whatever follows guards them.

use std::ops::Range;

use dexfmt::Switch;
use fulmar_jit::{
    Binary, Builder, Condition, MAX_SWITCH_CASES, MAX_SWITCH_TARGETS, Reason, Type, Value,
};
use rustc_hash::FxHashSet;

use super::{Decline, Flow, Outcome, Recorder};
use crate::observation::key_of_rank;

/// Fewer cases than these are only ever a chain of guesses.
const MIN_TABLE_CASES: usize = 4;
const MIN_DIGIT_CASES: usize = 6;
/// How sparse a table may be.
const MAX_ENTRIES_PER_CASE: usize = 32;
const MAX_DIGIT_VALUES: usize = 128;
/// An exit's retries count the levels of the trie that lead to it, and the guesses since the last.
const RETRIES_PER_LEVEL: u8 = 16;

impl Recorder<'_> {
    pub(super) fn switch(&mut self) -> Outcome {
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        let payload = self.instruction.target(self.offset);
        let switch = Switch::decode(code, payload).map_err(|_| Decline::Throws)?;
        let key = self.operand(0, Type::Int);
        let seen = match self.seen_int(0) {
            Some(seen) => seen,
            None => key_of_rank(switch, self.observation()?.number),
        };
        let guesses = if switch.is_packed() { 1 } else { 2 };
        let retries = self.builder.retries();
        if retries >= guesses && self.end_with_table(switch, key, seen, retries / RETRIES_PER_LEVEL)
        {
            return Ok(Flow::Ended);
        }
        self.guard_within(key, run_around(switch, seen));
        self.progress.branch_target =
            switch.lookup(seen).map_or(self.following(), |it| self.target(it));
        Ok(Flow::Step)
    }

    /// Ends the trace with a table, if the cases that `seen` is among are worth one. Parent traces have
    /// gone through `depth` levels of the trie.
    fn end_with_table(&mut self, switch: Switch<'_>, key: Value, seen: i32, depth: u8) -> bool {
        let mut cases = 0..switch.cases().len();
        for _ in 0..depth {
            let Some(digit) = Digit::of(switch, cases.clone()) else { return false };
            cases = digit.narrow(switch, cases, seen);
        }
        if let Some(keys @ (first, last)) = table_keys(switch, cases.clone()) {
            if !(first..=last).contains(&seen) {
                return false;
            }
            self.jump_through_table(switch, key, keys);
        } else {
            let Some(Digit { shift, values }) = Digit::of(switch, cases) else { return false };
            let Some(retries) = (depth + 1).checked_mul(RETRIES_PER_LEVEL) else { return false };
            let shifted = self.builder.with_literal(Binary::Shr, key, shift.into());
            let index = self.builder.with_literal(Binary::And, shifted, values as i64 - 1);
            self.builder.end_with_fan_out(index, values, retries);
            self.progress.digit_shift = shift;
        }
        true
    }

    fn guard_within(&mut self, key: Value, (low, high): (i32, i32)) {
        let (condition, value, literal) = match (low, high) {
            _ if low == high => (Condition::Eq, key, low),
            (i32::MIN, _) => (Condition::Le, key, high),
            (_, i32::MAX) => (Condition::Ge, key, low),
            _ => {
                let distance = self.builder.with_literal(Binary::Sub, key, low.into());
                (Condition::BelowOrEq, distance, high.wrapping_sub(low))
            }
        };
        self.builder.guard_literal(condition, value, literal, Reason::Speculation);
    }

    fn jump_through_table(&mut self, switch: Switch<'_>, key: Value, (first, last): (i32, i32)) {
        let (default, pc) = (self.following(), self.pc);
        let has_every_case = switch.cases().all(|(key, _)| (first..=last).contains(&key));
        let index = self.builder.with_literal(Binary::Sub, key, first.into());
        let guard = |builder: &mut Builder, reason| {
            builder.guard_literal(Condition::BelowOrEq, index, last - first, reason)
        };
        if has_every_case {
            self.builder.resuming_at(default, |builder| guard(builder, Reason::Branch));
        } else {
            guard(self.builder, Reason::Speculation);
        }
        let target =
            |key| switch.lookup(key).map_or(default, |offset| pc.wrapping_add_signed(2 * offset));
        self.builder.end_with_switch(index, (first..=last).map(target));
    }
}

/// Some bits of a key.
struct Digit {
    shift: u32,
    /// A power of two.
    values: usize,
}

impl Digit {
    /// The highest that tells apart the cases at these positions, unless they are few.
    fn of(switch: Switch<'_>, cases: Range<usize>) -> Option<Self> {
        let (first, last) = outer_keys(switch, cases.clone(), MIN_DIGIT_CASES)?;
        // Each value should leave one case, or else about as many as the next level can take.
        let values = match cases.len() {
            count @ ..=MAX_DIGIT_VALUES => count,
            count => count.div_ceil(MAX_DIGIT_VALUES / 2).clamp(4, MAX_DIGIT_VALUES),
        }
        .next_power_of_two();
        let shift = (0..i32::BITS)
            .find(|shift| ((last >> shift).abs_diff(first >> shift) as usize) < values)?;
        Some(Self { shift, values })
    }

    /// Those of `cases` that agree with `key` from this digit up.
    fn narrow(&self, switch: Switch<'_>, cases: Range<usize>, key: i32) -> Range<usize> {
        let order = |position| (switch.case(position).0 >> self.shift).cmp(&(key >> self.shift));
        partition_point(cases.clone(), |position| order(position).is_lt())
            ..partition_point(cases, |position| order(position).is_le())
    }
}

pub(crate) fn partition_point(mut range: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if is_before(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

/// The first and last keys of `cases`, if there are `enough` and they do not wrap round.
fn outer_keys(switch: Switch<'_>, cases: Range<usize>, enough: usize) -> Option<(i32, i32)> {
    let keys = || (switch.case(cases.start).0, switch.case(cases.end - 1).0);
    (cases.len() >= enough).then(keys).filter(|(first, last)| first < last)
}

/// The first and last keys of a table for the cases at these positions, if one can hold them.
fn table_keys(switch: Switch<'_>, cases: Range<usize>) -> Option<(i32, i32)> {
    let (first, last) = outer_keys(switch, cases.clone(), MIN_TABLE_CASES)?;
    let max_entries = MAX_SWITCH_CASES.min(MAX_ENTRIES_PER_CASE * cases.len());
    if last.abs_diff(first) as usize >= max_entries {
        return None;
    }
    let mut targets = FxHashSet::default();
    let fits = cases.len() < MAX_SWITCH_TARGETS
        || cases.into_iter().all(|position| {
            targets.insert(switch.case(position).1 as u32);
            targets.len() < MAX_SWITCH_TARGETS
        });
    // Starting from zero saves a subtraction for a few more entries.
    let starts_low = first == switch.case(0).0 && (0..8).contains(&first);
    fits.then_some((if starts_low && last < MAX_SWITCH_CASES as i32 { 0 } else { first }, last))
}

/// The neighbours of `key` that go the same way, from the lowest to the highest.
pub(crate) fn run_around(switch: Switch<'_>, key: i32) -> (i32, i32) {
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
