//! Decides where a trace ends, and what it inlines.
//!
//! A side trace that runs on past a merge point copies code that others have too. That is what
//! makes traces fast, and on branchy code it is exponential. So as a tree spreads, its traces
//! inline less, and then stop at merge points and after calls, where they share a head. The tree
//! of such a *shared tail* counts as having spread from the start.

use dexfmt::Op;
use fulmar_jit::{Cache, Reason, Slot};

use fulmar_object::Method;

use super::{Recorder, calls};
use crate::recording::{Abort, Anchor};

const MAX_LENGTH: usize = 600;
/// With more live registers, a trace could not hold all that it changes. So the code is cut into short
/// traces, and a loop gets no label.
const CROWDED_REGISTERS: usize = 110;
const MAX_CROWDED_LENGTH: usize = 128;
/// How many recordings of a loop may meet its last iteration, before that is taken for its way.
pub(crate) const LOOP_ATTEMPTS: u8 = 3;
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
/// So few instructions, before a return or a loop's next iteration, are cheaper to copy than to share.
const COPIED_TAIL: usize = 6;

impl Recorder<'_> {
    /// Sets the length of a trace that is beginning. Each failure halves it, in case that was its cause.
    pub(super) fn limit_length(&mut self) {
        let is_crowded = usize::from(self.method.registers()) > CROWDED_REGISTERS
            && self.analysis.live_in(self.offset).iter().count() > CROWDED_REGISTERS;
        let halvings = self.progress.failures.saturating_sub(LOOP_ATTEMPTS).min(10);
        self.progress.is_crowded = is_crowded;
        self.progress.max_length =
            if is_crowded { MAX_CROWDED_LENGTH } else { MAX_LENGTH } >> halvings;
    }

    pub(super) fn begin_shared_tail(&mut self) {
        self.progress.growth.generation = GENERATION_LIMITS[1];
        self.builder.set_generation(GENERATION_LIMITS[1]);
    }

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
        let cache = self.scene.cache;
        if cache.epoch() != self.progress.epoch {
            return Err(Abort::Flushed);
        }
        // Most of what transparent methods do is folded away, so they count for a quarter.
        let length = self.builder.length() - self.progress.transparent_length * 3 / 4;
        let is_long = length > self.progress.max_length
            || self.builder.length() > 0 && self.builder.is_nearly_full();
        // A head has the registers go home, where the trace after an exit would inherit them all.
        let needs_head = self.progress.ends_at_entry || is_long && self.progress.is_crowded;
        if needs_head || self.stops_at_merge_point(cache, has_gone_back) {
            self.end_at_head(cache);
        } else if is_long {
            self.builder.end_with_exit(Reason::Unfinished);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn is_back_at_start(&self) -> bool {
        self.pc == self.progress.recording.start.pc.address() && self.builder.length() > 0
    }

    fn stops_at_merge_point(&self, cache: &Cache, has_gone_back: bool) -> bool {
        if !self.analysis.is_merge_point(self.offset) {
            // Each trace that makes a call has its own way back from it, so those merge here.
            return self.progress.recording.anchor == Anchor::Exit(Reason::Return)
                && self.builder.length() <= 1
                && !self.builder.is_inlining()
                && self.should_merge(false);
        }
        let has_head = cache.head(self.pc).is_some();
        if self.analysis.is_loop_header(self.offset) {
            has_gone_back || has_head && !self.is_worth_peeling()
        } else {
            self.is_back_at_start() && has_gone_back || self.should_merge(has_head)
        }
    }

    fn end_at_head(&mut self, cache: &Cache) {
        let head = cache.head(self.pc);
        self.progress.recording.has_compiled_successor =
            self.is_back_at_start() || head.is_some_and(|head| head.is_compiled());
        let parent = self.progress.parent.filter(|_| !self.builder.is_inlining());
        if let Some(version) = parent.and_then(|exit| cache.version_contract(exit, self.pc)) {
            self.builder.end_at_version(version);
        } else {
            let contract = head.map(|head| cache.contract(head));
            self.builder.end_at_head(contract, calls::result_type(self.method));
        }
    }

    fn is_at_short_tail(&self) -> bool {
        let is_transfer =
            |op: Op| op.can_branch() || op.is_switch() || op.is_invoke() || !op.can_continue();
        let last = self.remainder().take(COPIED_TAIL).find(|(_, it)| is_transfer(it.opcode.op()));
        last.is_some_and(|(distance, last)| match last.opcode.op() {
            Op::Return(_) | Op::ReturnVoid => true,
            Op::Goto => last.target(self.offset + distance) < self.offset,
            _ => false,
        })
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
            (_, false) if self.is_at_short_tail() => false,
            (1, false) => has_head,
            (_, false) => true,
            (_, true) => self.method.code().is_some_and(|code| code.insns.len() > INLINE_LIMITS[2]),
        }
    }

    /// Whether a trace can hold a frame of `method` at `base`.
    pub(super) fn is_suitable(&self, method: &Method, base: Slot) -> bool {
        let excluded = &self.scene.options.excluded;
        u32::from(base.0) + method.frame_size / 4 < Slot::STACK_WORDS.into()
            && (excluded.is_empty() || !excluded.contains(&method.to_string()))
    }

    pub(super) fn should_inline(&self, callee: &Method) -> bool {
        let size = callee.code().map_or(usize::MAX, |code| code.insns.len());
        let (mut frames, mut activations) = (0, 0);
        for frame in self.builder.frames() {
            frames += 1;
            activations += usize::from(frame.method == callee.address());
        }
        let limit = match activations {
            0 => INLINE_LIMITS[self.spread()],
            1 if self.spread() == 0 => INLINE_LIMITS[1] / 2,
            _ => 0,
        };
        let depth = || self.methods().filter(|method| !method.is_transparent()).count();
        (callee.is_transparent() || size <= limit && (frames < MAX_DEPTH || depth() < MAX_DEPTH))
            && self.is_suitable(callee, self.builder.current_frame().base.plus(self.frame_words()))
    }
}
