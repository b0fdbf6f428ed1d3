//! Decides whether the interpreter enters the code at a head.
//!
//! The way in and out costs as much as interpreting dozens of bytecodes, or hundreds. So a head is
//! *open*, and entered at every arrival, only while that is likely to pay. A closed one is entered
//! when its counter runs out, which is enough for its hot exits to be found.

use std::sync::atomic::Ordering::Relaxed;

use dexfmt::CodeItem;

use fulmar_interpreter::counters::tick;
use fulmar_object::Method;
use fulmar_threads::{Mutator, Thread};

use crate::addresses::method_at;
use crate::counters::{arm, postpone};
use crate::next::{Next, Start};
use crate::policy::INSTRUCTIONS_PER_ARRIVAL;
use crate::recording::Position;
use crate::tracer::{Shared, Tracer};

/// A method must run about this many bytecodes to be worth entering from the interpreter.
const BREAK_EVEN_BYTECODES: usize = 32;
/// How long a head that loses stays closed.
const CLOSED_ARRIVALS: u16 = 400;

// In machine instructions.
/// Leaving compiled code by an exit, and coming back.
pub(super) const EXIT_COST: u16 = 3000;
/// A call and its return, between compiled code and the interpreter.
pub(super) const CROSSING_COST: u16 = 900;
/// Interpreting a bytecode, nearly all of which compiled code saves.
const BYTECODE_COST: i64 = 16;

impl Tracer {
    pub(super) fn arrive(&self, thread: &mut Mutator<'_>, is_method: bool) -> Next {
        thread.poll();
        let frame = thread.frame();
        let pc = Position::of(frame).pc.address();
        let method = frame.method().filter(|_| is_method);
        let key = method.map_or(pc, Method::address);
        let is_from_interpreter = frame.return_address() == 0;
        let mut shared = self.shared.lock();
        let head = shared.compiled_head(key);
        let Some(head) = head.filter(|head| shared.policy.has_room() || !head.is_retired()) else {
            self.rewind(thread, pc);
            let (is_hot, epoch) = (shared.policy.vote(pc), shared.epoch);
            if shared.policy.wants_flush() {
                drop(shared);
                self.flush(thread, "it is full");
                return Next::Interpret;
            }
            // Its callers are getting hot too, and will inline it.
            let is_better_inlined =
                || is_from_interpreter && method.and_then(Method::code).is_some_and(is_small_leaf);
            return match is_hot && !is_better_inlined() {
                true => Next::Record(Start::Here { is_method, epoch }),
                false => Next::Interpret,
            };
        };

        // SAFETY: only the thread itself uses the field.
        unsafe { (*thread.state()).entered = [key, pc] };
        let is_brief = usize::from(head.length_to_return) < BREAK_EVEN_BYTECODES;
        match method {
            None => arm(thread, pc),
            Some(_) if is_brief => shared.close_for(thread, pc, self.options.threshold),
            Some(method) => method.state.is_open.store(true, Relaxed),
        }
        // Compiling the caller would save this crossing, so it counts for the caller too.
        if is_method
            && is_from_interpreter
            && let Some(entry) = thread.caller_of(frame).and_then(|caller| caller.method()?.entry())
        {
            tick(thread, entry.address());
        }
        if frame.address() >= thread.stack_limit() {
            Next::Interpret
        } else if self.options.verifies {
            Next::Verify(key)
        } else {
            // SAFETY: the head was found by where the frame is.
            let address = unsafe { self.prepare(thread, frame, &shared, head) };
            Next::Run { frame: frame.address(), address }
        }
    }
}

impl Shared {
    /// Compiled code has come back, at this cost. While the cache is full no trace can mend that, so a
    /// head that has cost more than its meters say it saved is closed. Says whether it is still open.
    pub(super) fn weigh_entry(&mut self, thread: &Thread, cost: u16) -> bool {
        let state = thread.state();
        // SAFETY: only the thread itself uses the fields.
        let ([key, pc], steps) =
            unsafe { ((*state).entered, (&raw mut (*state).metered_steps).replace(0)) };
        if self.policy.has_room() {
            return true;
        }
        self.policy.note_interpreting(cost / INSTRUCTIONS_PER_ARRIVAL);
        let gain = i64::from(steps) * BYTECODE_COST - i64::from(cost);
        if !self.cache.credit(key, gain).is_some_and(|head| head.is_retired()) {
            return true;
        }
        self.close_for(thread, pc, CLOSED_ARRIVALS);
        if key != pc {
            // SAFETY: a key is an instruction's address, or a method's.
            unsafe { method_at(key) }.state.is_open.store(false, Relaxed);
        }
        false
    }

    /// Leaves the next arrivals at `pc` to the interpreter, which counts as done.
    fn close_for(&mut self, thread: &Thread, pc: u32, arrivals: u16) {
        self.policy.note_interpreting(postpone(thread, pc, arrivals));
    }
}

fn is_small_leaf(code: CodeItem) -> bool {
    code.insns.len() < 2 * BREAK_EVEN_BYTECODES
        && !code.instructions().flatten().any(|(_, it)| it.opcode.op().is_invoke())
}
