//! Decides where a trace ends, and what it inlines.
//!
//! A side trace that runs on past a merge point copies code that others have too. That is what
//! makes traces fast, and on branchy code it is exponential. So as a tree spreads, its traces
//! inline less, and then stop at merge points, where they share a head.

use fulmar_jit::{MAX_ARGUMENT_WORDS, Reason, Slot};

use fulmar_object::Method;

use super::{Recorder, calls};
use crate::recording::Abort;

const MAX_LENGTH: usize = 600;
/// How many recordings of a loop may meet its last iteration, before that is taken for its way.
const LOOP_ATTEMPTS: u8 = 3;
const MAX_DEPTH: usize = 12;
/// The most code units of a method that is inlined into a young tree, a spreading one, and one
/// that has spread.
const INLINE_LIMITS: [usize; 3] = [250, 80, 24];
/// The exits of a tree at which it counts as spreading, and as having spread.
const TREE_LIMITS: [u16; 2] = [150, 400];
/// The same for the failed guards that lead to one trace.
const GENERATION_LIMITS: [u8; 2] = [3, 6];
/// A loop this short is entered as if it might not repeat.
const PEELED_UNITS: u32 = 40;

/// Each failure halves the length, in case that was its cause.
pub(super) fn max_length(failures: u8) -> usize {
    MAX_LENGTH >> failures.saturating_sub(LOOP_ATTEMPTS).min(10)
}

impl Recorder<'_> {
    /// An index into `INLINE_LIMITS`.
    fn spread(&self) -> usize {
        let by_size =
            TREE_LIMITS.iter().filter(|&&limit| self.progress.growth.tree_exits >= limit).count();
        by_size.max(
            GENERATION_LIMITS
                .iter()
                .filter(|&&limit| self.progress.growth.generation >= limit)
                .count(),
        )
    }

    /// Ends the trace before the current instruction, if it should.
    pub(super) fn end_here(&mut self, has_gone_back: bool) -> Result<bool, Abort> {
        let has_left_loop = !self.builder.is_inlining() && self.builder.passes_loop_end(self.pc);
        if has_left_loop && self.progress.failures < LOOP_ATTEMPTS {
            return Err(Abort::LeftLoop);
        }
        let (analysis, offset) = (self.analysis, self.offset);
        if self.progress.ends_at_entry || analysis.is_merge_point(offset) {
            let cache = self.jit.cache(self.cx.no_gc());
            if cache.epoch() != self.progress.epoch {
                return Err(Abort::Flushed);
            }
            let head = cache.head(self.pc);
            let is_own_head =
                self.pc == self.progress.recording.start.pc.address() && self.builder.length() > 0;
            let ends = if analysis.is_loop_header(offset) {
                has_gone_back || head.is_some() && !self.is_worth_peeling()
            } else {
                is_own_head && has_gone_back || self.should_merge(head.is_some())
            };
            if ends || self.progress.ends_at_entry {
                self.progress.recording.has_compiled_successor =
                    is_own_head || head.is_some_and(|head| head.is_compiled());
                let contract = head.map(|head| cache.contract(head));
                self.builder.end_at_head(contract, calls::result_type(self.method));
                return Ok(true);
            }
        }
        // Most of what transparent methods do is folded away, so they count for a quarter.
        let length = self.builder.length() - self.progress.transparent_length * 3 / 4;
        let is_long = length > self.progress.max_length;
        let must_end = is_long || self.builder.length() > 0 && self.builder.is_nearly_full();
        if must_end {
            self.builder.end_with_exit(Reason::Unfinished);
        }
        Ok(must_end)
    }

    fn is_worth_peeling(&self) -> bool {
        self.builder.is_inlining()
            && self.spread() == 0
            && self.loop_end().is_some_and(|last| last - self.pc < 2 * PEELED_UNITS)
    }

    fn should_merge(&self, has_head: bool) -> bool {
        // Leaving an inlined frame for a head costs a call.
        match (self.spread(), self.builder.is_inlining()) {
            // A head would need the lists of arguments, and forget what is known of the handle.
            _ if self.method.is_transparent() => false,
            (0, _) | (1, true) => false,
            (1, false) => has_head,
            (_, false) => true,
            (_, true) => self.method.code().is_some_and(|code| code.insns.len() > INLINE_LIMITS[2]),
        }
    }

    /// Whether a trace can hold a frame of `method` at `base`.
    pub(super) fn is_suitable(&self, method: &Method, base: Slot) -> bool {
        let excluded = &self.jit.options.excluded;
        u32::from(base.0) + method.frame_size / 4 < Slot::STACK_WORDS.into()
            && usize::from(method.ins) <= MAX_ARGUMENT_WORDS
            && (excluded.is_empty() || !excluded.contains(&method.to_string()))
    }

    pub(super) fn should_inline(&self, callee: &Method) -> bool {
        let size = callee.code().map_or(usize::MAX, |code| code.insns.len());
        let activations =
            self.builder.frames().filter(|frame| frame.method == callee.address()).count();
        let limit = match activations {
            0 => INLINE_LIMITS[self.spread()],
            1 if self.spread() == 0 => INLINE_LIMITS[1] / 2,
            _ => 0,
        };
        let depth = || self.methods().filter(|method| !method.is_transparent()).count();
        (callee.is_transparent() || size <= limit && depth() < MAX_DEPTH)
            && self.is_suitable(callee, self.builder.current_frame().base.plus(self.frame_words()))
    }
}
