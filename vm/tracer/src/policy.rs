//! Decides what to record, and what to do about a full cache. It knows no thread, cache or clock.
//!
//! Work is counted in *arrivals* at methods and loop headers. The interpreter takes about 120
//! instructions from one to the next.
//!
//! | Mechanism | Rule |
//! |---|---|
//! | Counters | A head is hot after `threshold` arrivals, and an exit after a sixteenth as many. |
//! | Penalties | Each recording that fails doubles the wait for the next from that place. |
//! | Blacklist | After many failures, the place is left to the interpreter. |
//! | Back-off | A cache that keeps filling is kept ever longer before it is flushed. |
//! | Pauses | While hot code far exceeds the cache, an exit that keeps being taken stops compiled code for a time. |

use fulmar_jit::Reason;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many samples make a loop hot.
const VOTES: u16 = 4;
const HEAD_PER_EXIT_THRESHOLD: u16 = 16;
const HEAD_PER_STORED_EXIT_THRESHOLD: u16 = 4;
/// An exit's heat is one byte.
const MAX_EXIT_THRESHOLD: u16 = 100;
const BLACKLIST_FAILURES: u8 = 15;
/// However low the threshold, a place that cannot be recorded is reported only this often.
const IDLE_ARRIVALS: u16 = 400;

/// Leaving by an exit, and coming back.
const ARRIVALS_PER_EXIT: u16 = 5;
/// Recording and compiling what fills a byte of the cache.
const ARRIVALS_PER_BYTE: u64 = 4;
/// A program whose hot code never fits spends at most one part in this many on refilling, and as
/// much on exits.
const MAX_BACK_OFF: u16 = 32;
/// The departures after which an exit that could not grow is hot again.
pub(crate) const RECOUNT: u8 = 16;
const RECOUNT_ARRIVALS: u16 = ARRIVALS_PER_EXIT * RECOUNT as u16;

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

/// The same for an exit of stored code. Training has shown it to be rare, or it would have a trace.
pub(crate) fn stored_exit_threshold(threshold: u16, reason: Reason) -> Option<i8> {
    let departures = threshold / HEAD_PER_STORED_EXIT_THRESHOLD;
    reason.may_grow().then_some(departures.clamp(1, MAX_EXIT_THRESHOLD) as i8)
}

/// The outcome of a head's being reported.
pub(crate) struct Vote {
    /// Whether to record from there.
    pub is_due: bool,
    /// The arrivals until the next report.
    pub wait: u16,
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
    Filling,
    /// It is flushed once the interpreter has done this much more work.
    Full {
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
    back_off: u16,
    arrivals_per_fill: u64,
    /// Those in the cache.
    traces: usize,
    /// The hot exits that a full cache has had no room for, up to as many as show it to be far too small.
    refused_exits: FxHashSet<u32>,
}

impl Policy {
    pub fn new(threshold: u16, cache_bytes: usize) -> Self {
        Self {
            threshold,
            candidates: FxHashMap::default(),
            cache: CacheState::Filling,
            back_off: 0,
            arrivals_per_fill: cache_bytes as u64 * ARRIVALS_PER_BYTE,
            traces: 0,
            refused_exits: FxHashSet::default(),
        }
    }

    /// A sample has found the thread at the loop header `pc`.
    pub fn loop_is_sampled(&mut self, pc: u32) -> Vote {
        self.vote(pc, 1)
    }

    /// The method that starts at `pc` has been entered `threshold` times more, which is worth all the
    /// votes that a loop needs.
    pub fn method_is_hot(&mut self, pc: u32) -> Vote {
        self.vote(pc, self.threshold.min(VOTES))
    }

    fn vote(&mut self, pc: u32, votes: u16) -> Vote {
        let needed = self.threshold.min(VOTES);
        let share = |arrivals: u16| arrivals.div_ceil(needed).saturating_mul(votes).min(arrivals);
        if !self.may_record(pc) {
            let wait = share(self.threshold.max(IDLE_ARRIVALS));
            self.note_interpreting(wait);
            return Vote { is_due: false, wait };
        }
        let candidate = self.candidates.entry(pc).or_default();
        candidate.votes += votes as i16;
        let is_due = candidate.votes >= needed as i16;
        if is_due {
            candidate.votes = 0;
        }
        Vote { is_due, wait: share(self.threshold) }
    }

    fn may_record(&self, pc: u32) -> bool {
        self.has_room() && self.failures(pc) < BLACKLIST_FAILURES
    }

    /// The exit with this number, which leads to `pc`, has become hot.
    pub fn exit_is_hot(&mut self, exit: u32, pc: u32, reason: Reason) -> Verdict {
        if self.may_record(pc) {
            return Verdict::Record;
        }
        // A trace that stopped for its length has saved more than its exit costs.
        if reason != Reason::Unfinished && self.is_overwhelmed_with(exit) {
            self.note_interpreting(MAX_BACK_OFF * RECOUNT_ARRIVALS);
            return Verdict::Pause(MAX_BACK_OFF * RECOUNT_ARRIVALS);
        }
        self.note_interpreting(RECOUNT_ARRIVALS);
        Verdict::Interpret
    }

    /// An exit costs more than a short trace saves. That is no matter while most paths are compiled,
    /// but it is once a third of them have found no room. A refill would then do no better.
    fn is_overwhelmed_with(&mut self, refused_exit: u32) -> bool {
        let CacheState::Full { arrivals_left } = &mut self.cache else { return false };
        if self.refused_exits.len() > self.traces / 2 {
            return true;
        }
        self.refused_exits.insert(refused_exit);
        if self.refused_exits.len() > self.traces / 2 {
            *arrivals_left = u64::from(MAX_BACK_OFF) * self.arrivals_per_fill;
        }
        false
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

    fn has_room(&self) -> bool {
        self.cache == CacheState::Filling
    }

    /// A trace from `pc` has been installed. The next from there, for another exit, starts afresh.
    pub fn note_trace(&mut self, pc: u32) {
        self.candidates.remove(&pc);
        self.traces += 1;
    }

    /// A trace did not fit. The first flush comes at once, since start-up code has filled the cache.
    pub fn note_full(&mut self) {
        if self.has_room() {
            let arrivals_left = u64::from(self.back_off) * self.arrivals_per_fill;
            self.cache = CacheState::Full { arrivals_left };
            self.back_off = (4 * self.back_off).clamp(4, MAX_BACK_OFF);
        }
    }

    /// Counts work that more compiled code could save.
    fn note_interpreting(&mut self, arrivals: u16) {
        if let CacheState::Full { arrivals_left } = &mut self.cache {
            *arrivals_left = arrivals_left.saturating_sub(arrivals.into());
        }
    }

    pub fn wants_flush(&self) -> bool {
        self.cache == CacheState::Full { arrivals_left: 0 }
    }

    pub fn note_flush(&mut self) {
        (self.traces, self.refused_exits) = Default::default();
        if self.cache != CacheState::Closed {
            self.cache = CacheState::Filling;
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
    const CACHE_BYTES: usize = 16 << 10;
    const FILL: u64 = CACHE_BYTES as u64 * ARRIVALS_PER_BYTE;

    /// `None` if it does not become hot.
    fn votes_until_hot(policy: &mut Policy, pc: u32) -> Option<u32> {
        (1..100_000).find(|_| policy.loop_is_sampled(pc).is_due)
    }

    #[test]
    fn a_head_is_hot_at_its_threshold() {
        for threshold in [1, 2, 3, 400, 60_000] {
            let votes = votes_until_hot(&mut Policy::new(threshold, CACHE_BYTES), PC).unwrap();
            assert_eq!(votes * u32::from(arrivals_per_vote(threshold)), threshold.into());
        }
    }

    #[test]
    fn a_method_is_hot_at_its_first_report() {
        for threshold in [1, 3, 400, 65_535] {
            let vote = Policy::new(threshold, CACHE_BYTES).method_is_hot(PC);
            assert_eq!((vote.is_due, vote.wait), (true, threshold));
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
        let mut policy = Policy::new(400, CACHE_BYTES);
        let rounds = [(); 4].map(|()| {
            (0..5000).filter(|head| policy.loop_is_sampled(PC + 64 * head).is_due).count()
        });
        assert_eq!(rounds, [0, 0, 0, 5000]);
    }

    #[test]
    fn a_trace_clears_the_failures_of_its_place() {
        let mut policy = Policy::new(400, CACHE_BYTES);
        policy.penalize(PC, false);
        policy.penalize(PC + 2, false);
        policy.note_trace(PC);
        assert_eq!([PC, PC + 2].map(|pc| policy.failures(pc)), [0, 1]);
    }

    #[test]
    fn failures_double_the_wait_and_end_in_the_blacklist() {
        let mut policy = Policy::new(400, CACHE_BYTES);
        for failure in 1..BLACKLIST_FAILURES {
            policy.penalize(PC, false);
            assert_eq!(votes_until_hot(&mut policy, PC), Some(1 << failure));
        }
        policy.penalize(PC, false);
        assert_eq!(votes_until_hot(&mut policy, PC), None);
        assert_eq!(policy.exit_is_hot(0, PC, Reason::Branch), Verdict::Interpret);
    }

    #[test]
    fn a_cache_that_keeps_filling_is_flushed_ever_later_at_any_threshold() {
        for threshold in [2, 400] {
            let mut policy = Policy::new(threshold, CACHE_BYTES);
            let waits = [(); 5].map(|()| {
                policy.note_full();
                let mut arrivals = 0;
                while !policy.wants_flush() {
                    let vote = policy.method_is_hot(PC);
                    assert_eq!((vote.is_due, vote.wait), (false, IDLE_ARRIVALS));
                    arrivals += u64::from(vote.wait);
                }
                policy.note_flush();
                arrivals / FILL
            });
            assert_eq!(waits, [0, 4, 16, 32, 32]);
        }
    }

    /// One whose cache has filled twice, with so many traces.
    fn full(traces: u32) -> Policy {
        let mut policy = Policy::new(400, CACHE_BYTES);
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
            assert_eq!(policy.exit_is_hot(exit, PC, Reason::Branch), Verdict::Interpret);
        }
        assert!(policy.wants_flush());
    }

    #[test]
    fn many_exits_without_room_bring_pauses_and_put_off_the_flush() {
        let mut policy = full(100);
        let first_pause = (0..100)
            .find(|&exit| policy.exit_is_hot(exit, PC, Reason::Branch) != Verdict::Interpret);
        assert_eq!(first_pause, Some(51));
        assert_eq!(policy.exit_is_hot(0, PC, Reason::Unfinished), Verdict::Interpret);
        let mut arrivals = 0;
        while !policy.wants_flush() {
            let Verdict::Pause(pause) = policy.exit_is_hot(0, PC, Reason::Branch) else { panic!() };
            arrivals += u64::from(pause);
        }
        assert_eq!((arrivals + FILL / 2) / FILL, MAX_BACK_OFF.into());
        policy.note_flush();
        assert_eq!(policy.exit_is_hot(0, PC, Reason::Branch), Verdict::Record);
    }

    #[test]
    fn a_closed_cache_stays_closed() {
        let mut policy = Policy::new(1, CACHE_BYTES);
        policy.close();
        policy.note_flush();
        assert_eq!((votes_until_hot(&mut policy, PC), policy.wants_flush()), (None, false));
    }
}
