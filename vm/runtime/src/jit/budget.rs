//! Weighs compiling against interpreting, in rough counts of machine instructions.
//!
//! Compiling is paid for by the interpreting that came before it, so a short program loses little
//! and a long one is charged at most twice its interpreting. Nothing here reads a clock, so a run
//! repeats exactly.

use dexfmt::Opcode;

use super::Options;
use crate::memory::pointer;

/// Leaving compiled code by an exit, and coming back.
pub(super) const EXIT: u64 = 3000;
/// A call and its return, between compiled code and the interpreter.
pub(super) const CROSSING: u64 = 900;
/// What compiled code saves on a bytecode.
pub(super) const SAVING: u64 = 14;
/// A method must run about this many to be worth entering from the interpreter.
pub(super) const BREAK_EVEN_BYTECODES: usize = 32;
const TRACE: u64 = 60_000;
const RECORDED_BYTECODE: u64 = 3000;

/// A program that has just begun may compile for one part in this many of its interpreting.
const FIRST_SHARE: u64 = 16;
/// What comes before any counter runs out.
const START_UP: u64 = 4_000_000;
/// After this much interpreting the share starts to rise, and over as much again it reaches a half.
const YOUTH: u64 = 20_000_000;
/// At no time has the JIT cost more than this many times the interpreting.
const MAX_RATIO: u64 = 2;
/// A program whose hot code never fits spends at most one part in this many on refilling.
const MAX_PATIENCE: u64 = 32;

/// What the interpreter is likely to do from the head at `pc` to the next tick of a counter, going
/// by the instructions that follow it in a line.
pub(super) fn tick_cost(pc: u32) -> u64 {
    // SAFETY: in verified code, an instruction that can continue is followed by another.
    let opcode = |pc| Opcode::from_byte(unsafe { *pointer::<u8>(pc) });
    let next = |&pc: &u32| {
        opcode(pc).filter(|it| it.op().can_continue()).map(|it| pc + 2 * it.units() as u32)
    };
    50 + 16 * std::iter::successors(Some(pc), next).take(128).count() as u64
}

pub(super) struct Budget {
    is_capped: bool,
    interpreting: u64,
    compiling: u64,
    /// What `compiling` was when the cache was last empty.
    compiling_at_flush: u64,
    /// While the cache is full: the `interpreting` that would justify a flush.
    flush_at: Option<u64>,
    patience: u64,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        let is_capped = options.is_thrifty();
        Self {
            is_capped,
            interpreting: START_UP,
            compiling: 0,
            compiling_at_flush: 0,
            flush_at: None,
            patience: 0,
        }
    }

    pub fn interpreted(&mut self, cost: u64) {
        self.interpreting += cost;
    }

    /// Compiled code has given control back through a gap. That is part of the price of the trace
    /// that is about to fill it, or if none is, a reason to allow one.
    pub fn crossed(&mut self, cost: u64) {
        *if self.may_compile() { &mut self.compiling } else { &mut self.interpreting } += cost;
    }

    pub fn recorded(&mut self, bytecodes: usize) {
        self.compiling += TRACE + RECORDED_BYTECODE * bytecodes as u64;
    }

    pub fn may_compile(&self) -> bool {
        let done = self.interpreting;
        let mature = done.saturating_sub(YOUTH);
        let allowance =
            (done / FIRST_SHARE + mature.saturating_mul(mature) / YOUTH).min(MAX_RATIO * done);
        !self.is_full() && (!self.is_capped || self.compiling + TRACE <= allowance)
    }

    pub fn is_full(&self) -> bool {
        self.flush_at.is_some()
    }

    /// The cache is full. What is in it stays until enough has been interpreted for want of room.
    pub fn fill(&mut self) {
        let refill = if self.is_capped { self.compiling - self.compiling_at_flush } else { TRACE };
        self.flush_at = Some(self.interpreting + self.patience * refill);
        self.patience = (4 * self.patience).clamp(2, MAX_PATIENCE);
    }

    /// Nothing more will ever be compiled.
    pub fn stop(&mut self) {
        self.flush_at = Some(u64::MAX);
    }

    pub fn wants_flush(&self) -> bool {
        self.flush_at.is_some_and(|due| self.interpreting >= due)
    }

    pub fn note_flush(&mut self) {
        self.flush_at = self.flush_at.filter(|&due| due == u64::MAX);
        self.compiling_at_flush = self.compiling;
    }

    /// Whether the cache has ever been too small.
    pub fn has_filled(&self) -> bool {
        self.patience > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compiles whatever is allowed while `total` is interpreted, into a cache of `room` traces.
    fn share(total: u64, room: u32) -> f64 {
        let (mut budget, mut traces) = (Budget::new(&Options::default()), 0);
        while budget.interpreting < total {
            budget.interpreted(10_000);
            if budget.wants_flush() {
                budget.note_flush();
                traces = 0;
            }
            while budget.may_compile() {
                budget.recorded(20);
                traces += 1;
                if traces == room {
                    budget.fill();
                }
            }
        }
        budget.compiling as f64 / total as f64
    }

    #[test]
    fn the_share_of_compiling_starts_small_and_is_capped() {
        assert!((0.05..0.08).contains(&share(10_000_000, u32::MAX)));
        assert!((1.9..2.01).contains(&share(1_000_000_000, u32::MAX)));
    }

    #[test]
    fn a_cache_that_keeps_filling_is_refilled_seldom() {
        assert!((0.02..0.05).contains(&share(5_000_000_000, 30)));
    }
}
