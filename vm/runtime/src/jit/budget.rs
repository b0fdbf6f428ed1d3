//! Weighs compiling against interpreting, in rough counts of machine instructions.
//!
//! The JIT starts *on trial*: it may spend a small share of the interpreting, and whatever its code
//! has saved, which that code meters. So a program that gains nothing loses little, and one that
//! gains reinvests. Once the savings are large or the run is long, the code is compiled again
//! without meters, and the share rises.
//!
//! Nothing here reads a clock, so a run repeats exactly.

use dexfmt::Opcode;

use super::Options;
use crate::memory::pointer;

/// Leaving compiled code by an exit, and coming back.
pub(super) const EXIT: u64 = 3000;
/// A call and its return, between compiled code and the interpreter.
pub(super) const CROSSING: u64 = 900;
/// Interpreting a bytecode, nearly all of which compiled code saves.
pub(super) const BYTECODE: u64 = 16;
/// What the interpreter does between two ticks of a counter, besides its bytecodes.
const TICK: u64 = 50;
/// A method must run about this many bytecodes to be worth entering from the interpreter.
pub(super) const BREAK_EVEN_BYTECODES: usize = 32;

// The price of a trace, fitted to counts on ARMv7.
const TRACE: u64 = 10_000;
const RECORDED_BYTECODE: u64 = 3000;
const IR_INSTRUCTION: u64 = 4500;
/// A pessimistic guess at it before recording, for each bytecode in a line from its head.
const FORESEEN_BYTECODE: u64 = 20_000;

/// What comes before any counter runs out.
const START_UP: u64 = 2_000_000;
/// On trial, the JIT earns one part in this many of the interpreting.
const TRIAL_SHARE: u64 = 16;
/// The savings that end the trial.
const PROOF: u64 = 15_000_000;
/// The interpreting that ends it too: some code saves nothing until much of it is compiled.
const LONGEST_TRIAL: u64 = 300_000_000;
/// After that, it earns this many times the interpreting.
const PROVEN_RATIO: u64 = 4;
/// The credit that ends a debt. With less, exits would use it up before any of them got hot.
const RESERVE: i64 = 300_000;
/// A program whose hot code never fits spends at most one part in this many on refilling.
const MAX_PATIENCE: u64 = 32;
/// What refilling is taken to cost, where costs do not count.
const TOKEN_REFILL: u64 = 60_000;

/// How many instructions follow the head at `pc` in a line: a guess at how many run each time.
pub(super) fn line_length(pc: u32) -> u64 {
    // SAFETY: in verified code, an instruction that can continue is followed by another.
    let opcode = |pc| Opcode::from_byte(unsafe { *pointer::<u8>(pc) });
    let next = |&pc: &u32| {
        opcode(pc).filter(|it| it.op().can_continue()).map(|it| pc + 2 * it.units() as u32)
    };
    std::iter::successors(Some(pc), next).take(128).count() as u64
}

#[derive(Clone, Copy, PartialEq)]
enum Terms {
    Trial {
        saved: u64,
    },
    Proven,
    /// The user has asked for compiled code, whatever it costs.
    Unlimited,
}

pub(super) struct Budget {
    terms: Terms,
    credit: i64,
    is_in_debt: bool,
    interpreting: u64,
    /// What has been spent since the cache was last empty.
    spent_on_cache: u64,
    /// While the cache is full: the `interpreting` that would justify a flush.
    flush_at: Option<u64>,
    patience: u64,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        let terms = match options {
            _ if !options.is_thrifty() => Terms::Unlimited,
            // A rehearsal saves nothing.
            Options { verifies: true, .. } => Terms::Proven,
            _ => Terms::Trial { saved: 0 },
        };
        let mut budget = Self {
            terms,
            credit: 0,
            is_in_debt: false,
            interpreting: 0,
            spent_on_cache: 0,
            flush_at: None,
            patience: 0,
        };
        budget.note_interpreting(START_UP);
        budget
    }

    fn adjust_credit(&mut self, change: i64) {
        self.credit += change;
        let needed = if self.is_in_debt { RESERVE } else { 0 };
        self.is_in_debt = self.credit < needed && self.terms != Terms::Unlimited;
    }

    fn note_interpreting(&mut self, cost: u64) {
        self.interpreting += cost;
        let earned = if self.is_on_trial() { cost / TRIAL_SHARE } else { cost * PROVEN_RATIO };
        self.adjust_credit(earned as i64);
    }

    fn spend(&mut self, cost: u64) {
        self.spent_on_cache += cost;
        self.adjust_credit(-(cost as i64));
    }

    /// The interpreter has come `ticks` times to a head with this [`line_length`].
    pub fn interpreted(&mut self, ticks: u64, line: u64) {
        self.note_interpreting(ticks * (TICK + BYTECODE * line));
    }

    /// Metered code has run in place of this many bytecodes.
    pub fn ran(&mut self, steps: u32) {
        if let Terms::Trial { saved } = &mut self.terms {
            let saving = u64::from(steps) * BYTECODE;
            *saved += saving;
            self.adjust_credit(saving as i64);
        }
    }

    /// Compiled code has given control back. That is part of the JIT's price, unless only more
    /// credit or more room could mend it: then, after the trial, it is a reason to allow them.
    pub fn crossed(&mut self, cost: u64) {
        match !self.is_full() && (self.is_on_trial() || !self.is_in_debt) {
            true => self.spend(cost),
            false => self.note_interpreting(cost),
        }
    }

    pub fn recorded(&mut self, bytecodes: usize, instructions: usize) {
        self.spend(
            TRACE + RECORDED_BYTECODE * bytecodes as u64 + IR_INSTRUCTION * instructions as u64,
        );
    }

    pub fn may_compile(&self) -> bool {
        !self.is_full() && !self.is_in_debt
    }

    /// The same for a head with this [`line_length`]. One long trace could double a short run.
    pub fn may_compile_head(&self, line: u64) -> bool {
        self.may_compile()
            && (!self.is_on_trial() || self.credit >= (line * FORESEEN_BYTECODE) as i64)
    }

    /// How long a trace may get, in bytecodes, before it would run up a large debt.
    pub fn affordable_length(&self) -> usize {
        match self.is_on_trial() {
            true => ((self.credit.max(0) + RESERVE) as u64 / (FORESEEN_BYTECODE / 2)) as usize,
            false => usize::MAX,
        }
    }

    pub fn is_on_trial(&self) -> bool {
        matches!(self.terms, Terms::Trial { .. })
    }

    /// Ends the trial if it is time to, and says whether it did so.
    pub fn conclude_trial(&mut self) -> bool {
        let Terms::Trial { saved } = self.terms else { return false };
        let is_over = saved >= PROOF || self.interpreting >= LONGEST_TRIAL;
        if is_over {
            self.terms = Terms::Proven;
        }
        is_over
    }

    /// Whether code is to count its bytecodes: on trial, and once the cache has proved too small.
    pub fn wants_meters(&self) -> bool {
        self.is_on_trial() || self.patience > 0
    }

    pub fn is_full(&self) -> bool {
        self.flush_at.is_some()
    }

    /// The cache is full. What is in it stays until enough has been interpreted for want of room.
    pub fn fill(&mut self) {
        let refill = match self.terms {
            Terms::Unlimited => TOKEN_REFILL,
            _ => self.spent_on_cache,
        };
        self.flush_at = Some(self.interpreting + self.patience * refill);
        self.patience = (4 * self.patience).clamp(2, MAX_PATIENCE);
    }

    /// Nothing more will ever be compiled, so what there is must stay.
    pub fn stop(&mut self) {
        (self.terms, self.flush_at) = (Terms::Proven, Some(u64::MAX));
    }

    pub fn wants_flush(&self) -> bool {
        self.flush_at.is_some_and(|due| self.interpreting >= due)
    }

    pub fn note_flush(&mut self) {
        self.flush_at = self.flush_at.filter(|&due| due == u64::MAX);
        self.spent_on_cache = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compiles whatever is allowed while `total` is interpreted, into a cache of `room` traces.
    /// Each saves `steps` bytecodes. Gives what that cost, as a share of the interpreting.
    fn share(total: u64, room: u32, steps: u32) -> f64 {
        let (mut budget, mut traces, mut spent) = (Budget::new(&Options::default()), 0, 0);
        while budget.interpreting < total {
            budget.interpreted(100, 10);
            if budget.conclude_trial() || budget.wants_flush() {
                budget.note_flush();
                traces = 0;
            }
            while budget.may_compile_head(10) {
                let before = budget.credit;
                budget.recorded(20, 30);
                spent += before - budget.credit;
                budget.ran(steps);
                traces += 1;
                if traces == room {
                    budget.fill();
                }
            }
        }
        spent as f64 / total as f64
    }

    #[test]
    fn code_that_saves_nothing_gets_a_small_share() {
        for total in [10_000_000, LONGEST_TRIAL] {
            assert!((0.04..0.07).contains(&share(total, u32::MAX, 0)));
        }
    }

    #[test]
    fn savings_are_reinvested_and_then_the_share_is_capped() {
        assert!((0.11..0.14).contains(&share(100_000_000, u32::MAX, 6400)));
        assert!((3.5..4.01).contains(&share(5_000_000_000, u32::MAX, 6400)));
    }

    #[test]
    fn a_cache_that_keeps_filling_is_refilled_seldom() {
        assert!((0.02..0.05).contains(&share(5_000_000_000, 30, 6400)));
    }
}
