//! Decides whether the interpreter enters the code at a head.
//!
//! The way in and out costs as much as interpreting dozens of bytecodes, or hundreds. So a head is
//! *open*, and entered at every arrival, only while that is likely to pay. A closed one is entered
//! when its counter runs out, which is enough for its hot exits to be found.

use std::sync::atomic::Ordering::Relaxed;

use dexfmt::CodeItem;
use fulmar_jit::Head;

use super::compile::Start;
use super::run::Next;
use super::{Jit, Shared, budget, method_at};
use crate::class::Method;
use crate::thread::Thread;

impl Jit {
    pub(super) fn arrive(&self, thread: &Thread, is_method: bool) -> Next {
        thread.poll();
        let frame = thread.frame();
        let pc = frame.instruction_address();
        let method = frame.method().filter(|_| is_method);
        let key = method.map_or(pc, Method::address);
        let is_from_interpreter = frame.return_address() == 0;
        let mut shared = self.shared.lock();
        if shared.hotness.budget.conclude_trial() {
            shared.counts.recompilations += 1;
            drop(shared);
            self.flush(thread, "the trial is over, and code needs no more meters");
            return Next::Interpret;
        }
        let head = shared.compiled_head(key);
        let Some(head) = head.filter(|&head| !shared.avoids(head)) else {
            let (is_hot, epoch) = (shared.hotness.vote(thread, pc), shared.epoch);
            if shared.hotness.budget.wants_flush() {
                drop(shared);
                self.flush(thread, "it is full");
                return Next::Interpret;
            }
            // Its callers are getting hot too, and will inline it.
            let mut is_better_inlined = || {
                let code = method.and_then(Method::code).filter(is_small);
                is_from_interpreter
                    && self.options.is_thrifty()
                    && code.is_some_and(|code| is_leaf(code) || shared.hotness.passes_over())
            };
            return match is_hot && head.is_none() && !is_better_inlined() {
                true => Next::Record(Start::Here { is_method, epoch }),
                false => Next::Interpret,
            };
        };

        thread.jit.entered.set((key, pc));
        let is_brief = self.options.is_thrifty()
            && usize::from(head.length_to_return) < budget::BREAK_EVEN_BYTECODES;
        match method {
            None => thread.jit.arm(pc),
            Some(_) if is_brief => shared.hotness.rest(thread, pc),
            Some(method) => method.is_open.store(true, Relaxed),
        }
        // Compiling the caller would save this crossing, so it counts for the caller too.
        if is_method
            && is_from_interpreter
            && let Some(entry) = frame.caller().and_then(|caller| caller.method()?.entry())
        {
            thread.jit.tick(entry);
        }
        if frame.address() >= thread.stack_limit().load(Relaxed) {
            Next::Interpret
        } else if self.options.verifies {
            Next::Verify(key)
        } else {
            Next::Run { frame: frame.address(), address: self.prepare(thread, &shared, head) }
        }
    }
}

impl Shared {
    /// Whether the code at a head loses, and nothing is about to be compiled that would mend that.
    fn avoids(&self, head: Head) -> bool {
        let budget = &self.hotness.budget;
        match budget.is_full() {
            true => head.is_retired(),
            false => budget.is_on_trial() && !budget.may_compile() && head.is_losing(),
        }
    }

    /// Charges a way out of compiled code, and closes the head that led in if no trace will soon
    /// come to fill the gap. Says whether to go back to compiled code afterwards.
    pub(super) fn settle(&mut self, thread: &Thread, cost: u64, is_gap: bool) -> bool {
        let ((key, pc), steps) = (thread.jit.entered.get(), thread.take_metered_steps());
        let budget = &mut self.hotness.budget;
        budget.ran(steps);
        if !is_gap && !budget.is_full() && !budget.is_on_trial() {
            return true;
        }
        budget.crossed(cost);
        let gain = (u64::from(steps) * budget::BYTECODE) as i64 - cost as i64;
        let is_closed = if budget.is_full() || budget.is_on_trial() {
            self.cache.credit(key, gain).is_some_and(|head| self.avoids(head))
        } else {
            !budget.may_compile()
        };
        if is_closed {
            self.hotness.rest(thread, pc);
            if key != pc {
                method_at(key).is_open.store(false, Relaxed);
            }
        }
        !is_closed
    }
}

fn is_small(code: &CodeItem) -> bool {
    code.insns.len() < 2 * budget::BREAK_EVEN_BYTECODES
}

fn is_leaf(code: CodeItem) -> bool {
    !code.instructions().flatten().any(|(_, it)| it.opcode.op().is_invoke())
}
