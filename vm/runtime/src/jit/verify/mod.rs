//! `-Xjitverify`: checks compiled code against the interpreter as the program runs.
//!
//! Compiled code first runs as a rehearsal, which is then undone. The interpreter performs as many
//! bytecodes for real, and the two outcomes must agree. Where they could differ for good reason,
//! after a collection or beside a running thread, nothing is compared.

mod compare;
mod journal;
mod rehearse;

use std::fmt::Write;

use dexfmt::Op;

use super::record::is_intrinsic;
use super::report::Place;
use super::run::{Next, REBUILT_BYTES};
use super::{Jit, instruction_at};
use crate::fault::Result;
use crate::launch::fatal;
use crate::thread::safepoint::waking_count;
use crate::thread::{Thread, stop_the_world};
use crate::{heap, interpreter};
use journal::Journal;
use rehearse::Rehearsal;

/// The allocation buffer that a rehearsal should start with.
const ROOM: u32 = 4 * REBUILT_BYTES;

impl Jit {
    /// The thread is at the head with this key.
    #[inline(never)]
    pub(super) fn verify(&self, thread: &Thread, key: u32) -> Result<Next> {
        let (top, end) = thread.buffer();
        if end.get() - top.get() < ROOM && !thread.refill_buffer(ROOM) {
            return Ok(Next::Interpret);
        }
        // Before the stop, since a thread that wakes during it is neither blocked nor yet paused.
        let disturbances = self.disturbances();
        let rehearsal = stop_the_world(Some(thread), |threads| {
            let is_alone = threads.iter().all(|it| std::ptr::eq(it, thread) || !it.was_running());
            let is_compiled = self.shared.lock().compiled_head(key).is_some();
            (is_alone && is_compiled).then(|| self.rehearse(thread, key))
        });
        let Some(rehearsal) = rehearsal else {
            let shared = self.shared.lock();
            let address = shared.compiled_head(key).map(|head| self.prepare(thread, &shared, head));
            let frame = thread.frame().address();
            return Ok(address.map_or(Next::Interpret, |address| Next::Run { frame, address }));
        };

        let mut journal = Journal::default();
        for _ in 0..rehearsal.steps {
            if thread.frame().address() < rehearsal.root.address() {
                break;
            }
            // Only running out of memory or of stack may lead where compiled code did not go.
            perform(thread, &rehearsal, &mut journal)?;
        }
        if self.disturbances() != disturbances {
            return Ok(Next::Interpret);
        }
        if let Err(difference) = compare::outcomes(thread, &rehearsal, &mut journal) {
            self.fail(&rehearsal, &difference);
        }
        let mut shared = self.shared.lock();
        shared.counts.verified_bytecodes += u64::from(rehearsal.steps);
        Ok(rehearsal.exit.map_or(Next::Interpret, |exit| shared.follow(exit, thread.frame())))
    }

    /// Changes with whatever may make the interpreter see what the rehearsal did not.
    fn disturbances(&self) -> impl Eq + use<> {
        (self.shared.lock().epoch, heap::stats().collections, waking_count())
    }

    fn fail(&self, rehearsal: &Rehearsal, difference: &str) -> ! {
        let shared = self.shared.lock();
        let mut message =
            format!("-Xjitverify: {difference}, after {} bytecodes of", rehearsal.steps);
        for (at, &index) in rehearsal.traces.iter().enumerate() {
            let (number, start) = shared.traces[index];
            _ = write!(message, "{} trace {number} ({start})", if at > 0 { "," } else { "" });
        }
        drop(shared);
        fatal(message)
    }
}

/// Runs what the recorder counts as one bytecode.
fn perform(thread: &Thread, rehearsal: &Rehearsal, journal: &mut Journal) -> Result<()> {
    let frame = thread.frame();
    let instruction = instruction_at(frame.instruction_address());
    journal.before(frame, &instruction, rehearsal.fresh.start);
    match interpreter::step(thread) {
        Err(thrown) if instruction.opcode.op() == Op::Throw => {
            return interpreter::unwind(thread, thrown);
        }
        outcome => outcome?,
    }
    if thread.frame().address() > frame.address() && is_intrinsic(Place::of(thread.frame()).method)
    {
        while thread.frame() != frame {
            interpreter::step(thread)?;
        }
    }
    Ok(())
}
