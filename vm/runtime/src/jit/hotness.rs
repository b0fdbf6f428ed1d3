//! Decides what is hot.
//!
//! The interpreter counts down a small table that has no keys. Each time an entry runs out, the
//! instruction gets a vote in a second table that has, so that cold code is not compiled for
//! sharing a counter with hot code.

use std::cell::Cell;

use fulmar_jit::Reason;

use super::budget::{self, Budget};
use super::{JIT, Options};
use crate::thread::Thread;

const COUNTER_COUNT: usize = 512;
const CANDIDATE_COUNT: usize = 509;
/// How many times a counter runs out on the way to the threshold.
const VOTES: u16 = 4;
/// On trial there is little credit, and each departure takes some.
const TRIAL_EXIT_THRESHOLD: u16 = 10;
/// Prime, so that it does not keep step with a few methods that take turns.
const SMALL_METHOD_ODDS: u8 = 13;

/// The JIT's part of a thread.
pub struct ThreadData {
    counters: [Cell<i16>; COUNTER_COUNT],
    /// The key and the instruction of the head by which it last entered compiled code.
    pub(super) entered: Cell<(u32, u32)>,
}

fn quantum() -> i16 {
    JIT.get().map_or(i16::MAX, |jit| jit.options.threshold.div_ceil(VOTES) as i16)
}

impl ThreadData {
    pub(crate) fn new() -> Self {
        let start = quantum();
        Self { counters: std::array::from_fn(|_| Cell::new(start)), entered: Cell::new((0, 0)) }
    }

    #[inline(always)]
    fn counter(&self, address: u32) -> &Cell<i16> {
        &self.counters[(address as usize / 2) % COUNTER_COUNT]
    }

    /// Counts an arrival at the instruction at `address`, and tells whether to call the seam.
    #[inline(always)]
    pub fn tick(&self, address: u32) -> bool {
        let counter = self.counter(address);
        counter.set(counter.get().wrapping_sub(1));
        counter.get() <= 0
    }

    /// Has the seam called at the next arrival.
    pub(super) fn arm(&self, address: u32) {
        self.counter(address).set(1);
    }

    pub(super) fn rewind(&self, address: u32) {
        self.counter(address).set(quantum());
    }
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    pc: u32,
    votes: i16,
    /// How many recordings from here have come to nothing.
    failures: u8,
}

pub(super) struct Hotness {
    threshold: u16,
    candidates: Vec<Candidate>,
    small_methods_seen: u8,
    pub budget: Budget,
}

impl Hotness {
    pub fn new(options: &Options) -> Self {
        Self {
            threshold: options.threshold,
            candidates: vec![Candidate::default(); CANDIDATE_COUNT],
            small_methods_seen: 0,
            budget: Budget::new(options),
        }
    }

    fn candidate(&mut self, pc: u32) -> &mut Candidate {
        &mut self.candidates[pc as usize % CANDIDATE_COUNT]
    }

    /// The counter of `pc` has run out. Says whether to record from there.
    pub fn vote(&mut self, thread: &Thread, pc: u32) -> bool {
        thread.jit.rewind(pc);
        let needed = self.threshold.min(VOTES) as i16;
        let line = budget::line_length(pc);
        self.budget.interpreted(u64::from(self.threshold / needed as u16), line);
        let (may_compile, candidate) = (self.budget.may_compile_head(line), self.candidate(pc));
        if candidate.pc != pc {
            // Of two that share an entry, the hotter wins it.
            candidate.votes -= candidate.votes.signum();
            if candidate.votes != 0 {
                return false;
            }
            *candidate = Candidate { pc, ..Candidate::default() };
        }
        candidate.votes = needed.min(candidate.votes + 1);
        let is_due = candidate.votes == needed && may_compile;
        if is_due {
            candidate.votes = 0;
        }
        is_due
    }

    /// Whether to keep scarce credit from a hot method that is too small to repay being entered.
    /// Now and then one must have it, since a recursion may have no other head.
    pub fn passes_over(&mut self) -> bool {
        self.small_methods_seen = (self.small_methods_seen + 1) % SMALL_METHOD_ODDS;
        self.budget.is_on_trial() && self.small_methods_seen != 0
    }

    /// Leaves the head at `pc` to the interpreter for a whole threshold, which counts as done.
    pub fn rest(&mut self, thread: &Thread, pc: u32) {
        let counter = thread.jit.counter(pc);
        let ticks = self.threshold.min(i16::MAX as u16) as i16;
        let added = i32::from(ticks) - i32::from(counter.replace(ticks).max(0));
        self.budget.interpreted(added.max(0) as u64, budget::line_length(pc));
    }

    /// An exit with this `heat` has been taken. Says whether to record from there.
    pub fn warm(&mut self, heat: &mut i8, reason: Reason) -> bool {
        let needed = match reason {
            _ if !reason.may_grow() => return false,
            // These are taken whenever their trace runs to its end.
            Reason::Return | Reason::Unfinished => 2,
            _ if self.budget.is_on_trial() => TRIAL_EXIT_THRESHOLD,
            _ => self.threshold / 16,
        };
        *heat = heat.saturating_add(1);
        i16::from(*heat) >= needed.min(self.threshold).min(100) as i16 && self.budget.may_compile()
    }

    pub fn failures(&mut self, pc: u32) -> u8 {
        Some(self.candidate(pc))
            .filter(|candidate| candidate.pc == pc)
            .map_or(0, |candidate| candidate.failures)
    }

    /// A recording from `pc` came to nothing. Gives the heat that its exit, if any, starts again at.
    pub fn fail(&mut self, pc: u32, retries_at_once: bool) -> i8 {
        let failures = self.failures(pc).saturating_add(1);
        let delay = if retries_at_once { 1 } else { 1i16 << failures.min(14) };
        *self.candidate(pc) = Candidate { pc, votes: VOTES as i16 - delay, failures };
        (2 - delay).max(i8::MIN.into()) as i8
    }
}
