//! Decides what to record, and when to flush a full cache. It knows no thread, cache or clock.
//!
//! | Mechanism | Rule |
//! |---|---|
//! | Counters | A head is hot after `threshold` arrivals, and an exit after a sixteenth as many. |
//! | Penalties | Each recording that fails doubles the wait for the next from that place. |
//! | Blacklist | After many failures, the place is left to the interpreter. |
//! | Back-off | A cache that keeps filling is kept ever longer before it is flushed. |
//! | Pauses | While the hot code far exceeds the cache, exits that cannot grow are paid for by interpreting. |

use fulmar_jit::Reason;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many times a counter runs out on the way to the threshold.
const VOTES: u16 = 4;
const HEAD_PER_EXIT_THRESHOLD: u16 = 16;
/// An exit's heat is one byte.
const MAX_EXIT_THRESHOLD: u16 = 100;
const BLACKLIST_FAILURES: u8 = 15;

// Work is counted in arrivals, between two of which the interpreter does about 200 instructions.
/// Leaving by an exit, and coming back.
const ARRIVALS_PER_EXIT: u16 = 2;
/// Recording and compiling a trace.
const ARRIVALS_PER_TRACE: u64 = 1000;
/// A program whose hot code never fits spends at most one part in this many on refilling.
const MAX_BACK_OFF: u64 = 32;
/// The departures after which an exit that could not grow is hot again.
pub(crate) const RECOUNT: u8 = 16;
/// So those departures add at most one part in 32 to the cost of interpreting.
const PAUSE_ARRIVALS: u16 = 32 * ARRIVALS_PER_EXIT * RECOUNT as u16;

pub(crate) fn arrivals_per_vote(threshold: u16) -> u16 {
    threshold.div_ceil(VOTES)
}

/// The departures that make an exit hot, if a trace may start there.
#[inline]
pub(crate) fn exit_threshold(threshold: u16, reason: Reason) -> Option<i8> {
    match reason {
        _ if !reason.may_grow() => None,
        // These are taken whenever their trace runs to its end.
        Reason::Return | Reason::Unfinished => Some(threshold.min(2) as i8),
        _ => Some((threshold / HEAD_PER_EXIT_THRESHOLD).clamp(1, MAX_EXIT_THRESHOLD) as i8),
    }
}

/// What to do at an exit that has become hot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Record,
    /// Interpret as far as the next head.
    Interpret,
    /// Stay out of compiled code for so many arrivals.
    Pause(u16),
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    votes: i16,
    /// How many recordings from here have come to nothing.
    failures: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum CacheState {
    Filling {
        traces: u64,
    },
    /// It is flushed once the interpreter has done this much more work.
    Full {
        traces: u64,
        arrivals_left: u64,
    },
    /// Nothing more will ever be compiled, so what there is must stay.
    Closed,
}

pub(crate) struct Policy {
    threshold: u16,
    /// The places that are on their way to a trace, by address. Each has its own entry, so none can
    /// keep another from getting hot.
    candidates: FxHashMap<u32, Candidate>,
    cache: CacheState,
    /// How many times the work of filling the cache must pass before the next flush.
    back_off: u64,
    /// The hot exits that a full cache has had no room for, up to as many as show it to be far too small.
    refused_exits: FxHashSet<u32>,
}

impl Policy {
    pub fn new(threshold: u16) -> Self {
        Self {
            threshold,
            candidates: FxHashMap::default(),
            cache: CacheState::Filling { traces: 0 },
            back_off: 0,
            refused_exits: FxHashSet::default(),
        }
    }

    /// The counter of `pc` has run out. Says whether to record from there.
    pub fn vote(&mut self, pc: u32) -> bool {
        self.note_interpreting(arrivals_per_vote(self.threshold));
        let (needed, has_room) = (self.threshold.min(VOTES) as i16, self.has_room());
        let candidate = self.candidates.entry(pc).or_default();
        candidate.votes = needed.min(candidate.votes + 1);
        let is_due =
            candidate.votes == needed && has_room && candidate.failures < BLACKLIST_FAILURES;
        if is_due {
            candidate.votes = 0;
        }
        is_due
    }

    /// The method that starts at `pc` has been entered `threshold` times more, which is worth all the
    /// votes that a loop needs. Says whether to record from there.
    pub fn method_is_hot(&mut self, pc: u32) -> bool {
        (0..self.threshold.min(VOTES)).any(|_| self.vote(pc))
    }

    /// The exit with this number, which leads to `pc`, has become hot.
    ///
    /// An exit costs more than a short trace saves. That is no matter while most paths are compiled,
    /// but it is once a third of the hot exits have found no room. A refill would do no better.
    pub fn exit_is_hot(&mut self, exit: u32, pc: u32) -> Verdict {
        if self.has_room() && self.failures(pc) < BLACKLIST_FAILURES {
            return Verdict::Record;
        }
        let CacheState::Full { traces, arrivals_left } = &mut self.cache else {
            return Verdict::Interpret;
        };
        let too_many = (*traces / 2 + 1) as usize;
        if self.refused_exits.len() >= too_many {
            self.note_interpreting(PAUSE_ARRIVALS);
            return Verdict::Pause(PAUSE_ARRIVALS);
        }
        self.refused_exits.insert(exit);
        if self.refused_exits.len() == too_many {
            *arrivals_left = MAX_BACK_OFF * *traces * ARRIVALS_PER_TRACE;
        }
        self.note_interpreting(ARRIVALS_PER_EXIT * u16::from(RECOUNT));
        Verdict::Interpret
    }

    pub fn failures(&self, pc: u32) -> u8 {
        self.candidates.get(&pc).map_or(0, |it| it.failures)
    }

    /// A recording from `pc` came to nothing. Gives the heat that its exit, if any, starts again at.
    pub fn penalize(&mut self, pc: u32, retries_at_once: bool) -> i8 {
        let failures = (self.failures(pc) + 1).min(BLACKLIST_FAILURES);
        let delay = if retries_at_once { 1 } else { 1i16 << failures.min(14) };
        self.candidates.insert(pc, Candidate { votes: VOTES as i16 - delay, failures });
        (2 - delay).max(i8::MIN.into()) as i8
    }

    pub fn has_room(&self) -> bool {
        matches!(self.cache, CacheState::Filling { .. })
    }

    /// A trace from `pc` has been installed. The next from there, for another exit, starts afresh.
    pub fn note_trace(&mut self, pc: u32) {
        self.candidates.remove(&pc);
        if let CacheState::Filling { traces } = &mut self.cache {
            *traces += 1;
        }
    }

    /// A trace did not fit. The first flush comes at once, since start-up code has filled the cache.
    pub fn note_full(&mut self) {
        if let CacheState::Filling { traces } = self.cache {
            let arrivals_left = self.back_off * (traces + 1) * ARRIVALS_PER_TRACE;
            self.cache = CacheState::Full { traces, arrivals_left };
            self.back_off = (4 * self.back_off).clamp(2, MAX_BACK_OFF);
        }
    }

    /// Counts work that more compiled code could save.
    pub fn note_interpreting(&mut self, arrivals: u16) {
        if let CacheState::Full { arrivals_left, .. } = &mut self.cache {
            *arrivals_left = arrivals_left.saturating_sub(arrivals.into());
        }
    }

    pub fn wants_flush(&self) -> bool {
        matches!(self.cache, CacheState::Full { arrivals_left: 0, .. })
    }

    pub fn note_flush(&mut self) {
        self.refused_exits = FxHashSet::default();
        if self.cache != CacheState::Closed {
            self.cache = CacheState::Filling { traces: 0 };
        }
    }

    pub fn close(&mut self) {
        self.cache = CacheState::Closed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PC: u32 = 0x1000;

    /// `None` if it does not become hot.
    fn votes_until_hot(policy: &mut Policy, pc: u32) -> Option<u32> {
        (1..100_000).find(|_| policy.vote(pc))
    }

    #[test]
    fn a_head_is_hot_at_its_threshold() {
        for threshold in [1, 2, 3, 400, 60_000] {
            let votes = votes_until_hot(&mut Policy::new(threshold), PC).unwrap();
            assert_eq!(votes * u32::from(arrivals_per_vote(threshold)), threshold.into());
        }
    }

    #[test]
    fn an_exit_is_hot_sooner() {
        assert_eq!(exit_threshold(400, Reason::Branch), Some(25));
        assert_eq!(exit_threshold(400, Reason::Return), Some(2));
        assert_eq!(exit_threshold(1, Reason::Branch), Some(1));
        assert_eq!(exit_threshold(400, Reason::Poll), None);
    }

    #[test]
    fn thousands_of_heads_that_take_turns_all_get_hot() {
        let mut policy = Policy::new(400);
        let rounds = [(); 4].map(|()| (0..5000).filter(|head| policy.vote(PC + 64 * head)).count());
        assert_eq!(rounds, [0, 0, 0, 5000]);
    }

    #[test]
    fn a_trace_clears_the_failures_of_its_place() {
        let mut policy = Policy::new(400);
        policy.penalize(PC, false);
        policy.penalize(PC + 2, false);
        policy.note_trace(PC);
        assert_eq!([PC, PC + 2].map(|pc| policy.failures(pc)), [0, 1]);
    }

    #[test]
    fn failures_double_the_wait_and_end_in_the_blacklist() {
        let mut policy = Policy::new(400);
        for failure in 1..BLACKLIST_FAILURES {
            policy.penalize(PC, false);
            assert_eq!(votes_until_hot(&mut policy, PC), Some(1 << failure));
        }
        policy.penalize(PC, false);
        assert_eq!(votes_until_hot(&mut policy, PC), None);
        assert_eq!(policy.exit_is_hot(0, PC), Verdict::Interpret);
    }

    #[test]
    fn a_cache_that_keeps_filling_is_flushed_ever_later_at_any_threshold() {
        for threshold in [2, 400] {
            let mut policy = Policy::new(threshold);
            let waits = [(); 5].map(|()| {
                (0..9).for_each(|_| policy.note_trace(PC));
                policy.note_full();
                let mut arrivals = 0;
                while !policy.wants_flush() {
                    assert!(!policy.vote(PC));
                    arrivals += u64::from(arrivals_per_vote(threshold));
                }
                policy.note_flush();
                arrivals / (10 * ARRIVALS_PER_TRACE)
            });
            assert_eq!(waits, [0, 2, 8, 32, 32]);
        }
    }

    /// One whose cache has filled twice, with so many traces.
    fn full(traces: u32) -> Policy {
        let mut policy = Policy::new(400);
        policy.note_full();
        policy.note_flush();
        (0..traces).for_each(|_| policy.note_trace(PC));
        policy.note_full();
        policy
    }

    #[test]
    fn a_few_exits_without_room_bring_a_flush_and_no_pause() {
        let mut policy = full(100);
        for exit in (0..50).cycle().take(7000) {
            assert_eq!(policy.exit_is_hot(exit, PC), Verdict::Interpret);
        }
        assert!(policy.wants_flush());
    }

    #[test]
    fn many_exits_without_room_bring_pauses_and_put_off_the_flush() {
        let mut policy = full(100);
        let first_pause = (0..100).find(|&exit| policy.exit_is_hot(exit, PC) != Verdict::Interpret);
        assert_eq!(first_pause, Some(51));
        let mut arrivals = 0;
        while !policy.wants_flush() {
            let Verdict::Pause(pause) = policy.exit_is_hot(0, PC) else { panic!() };
            arrivals += u64::from(pause);
        }
        assert_eq!(arrivals.div_ceil(100 * ARRIVALS_PER_TRACE), MAX_BACK_OFF);
        policy.note_flush();
        assert_eq!(policy.exit_is_hot(0, PC), Verdict::Record);
    }

    #[test]
    fn a_closed_cache_stays_closed() {
        let mut policy = Policy::new(1);
        policy.close();
        policy.note_flush();
        assert_eq!((votes_until_hot(&mut policy, PC), policy.wants_flush()), (None, false));
    }
}
