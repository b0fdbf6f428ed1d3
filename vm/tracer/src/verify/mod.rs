//! `-Xjitverify`: checks compiled code against the interpreter as the program runs.
//!
//! Compiled code first runs as a rehearsal, which is then undone. The interpreter performs as many
//! bytecodes for real, and the two outcomes must agree. Where they could differ for good reason,
//! after a collection or beside a running thread, nothing is compared.

mod compare;
mod journal;

mod rehearse;
mod search;

use dexfmt::Op;

use fulmar_interpreter as interpreter;
use fulmar_memory::fatal;

use fulmar_object::Result;
use fulmar_runtime::Context;

use crate::exit::REBUILT_BYTES;
use crate::next::Next;
use crate::record::is_intrinsic;
use crate::recording::Position;
use crate::tracer::Tracer;
use journal::Journal;
use rehearse::Rehearsal;
use search::Search;

/// The allocation buffer that a rehearsal should start with.
const ROOM: u32 = 4 * REBUILT_BYTES;

impl Tracer {
    /// Says whether a store has only faulted because its page is watched, and can be tried again.
    pub fn absorb_write_fault(&self, address: usize) -> bool {
        self.options.verifies
            && u32::try_from(address).is_ok_and(|it| self.stored_watch.absorb_fault(it))
    }

    /// The thread is at the head with this key.
    #[inline(never)]
    pub(super) fn verify(&self, cx: &mut Context<'_>, key: u32) -> Result<Next> {
        let reach = self.gates.as_ref().and_then(|_| self.stored_watch.arrive(key));
        if self.gates.is_some() && reach.is_none()
            || cx.buffer().room() < ROOM && !cx.refill_buffer(ROOM)
        {
            return Ok(Next::Interpret);
        }
        // Before the stop, since a thread that wakes during it is neither blocked nor yet paused.
        let (start, disturbances) = (Position::of(cx.frame()), self.disturbances(cx));
        let thread = cx.thread();
        let rehearsal = cx.stop_the_world(|world| {
            let is_alone = world.iter().all(|it| std::ptr::eq(it, thread) || !it.was_running());
            let is_compiled = self.cache(world.no_gc()).compiled_head(key).is_some();
            // SAFETY: the world is stopped, and the thread is at the head.
            (is_alone && is_compiled).then(|| unsafe { self.rehearse(thread, key, reach) })
        });
        let Some(rehearsal) = rehearsal else {
            // SAFETY: the thread is at the head.
            let prepare = |head| unsafe { self.prepare(cx, head) };
            let address = self.cache(cx.no_gc()).compiled_head(key).map(prepare);
            let frame = cx.frame().address();
            return Ok(address.map_or(Next::Interpret, |address| Next::Run { frame, address }));
        };

        let (mut journal, mut steps, mut first_difference) = (Journal::default(), 0, None);
        let mut search = reach.map(Search::new);
        loop {
            let is_last = cx.frame().address() < rehearsal.root
                || search.as_mut().map_or(steps == rehearsal.steps, |it| it.is_exhausted(cx));
            let end = rehearsal.state.frames.first().map(|frame| frame.0.pc);
            if is_last || search.is_some() && cx.frame().pc() == end {
                if self.disturbances(cx) != disturbances {
                    return Ok(Next::Interpret);
                }
                let Err(difference) = compare::outcomes(cx, &rehearsal, &mut journal) else {
                    break;
                };
                if is_last {
                    let (difference, steps) = first_difference.unwrap_or((difference, steps));
                    self.fail(&rehearsal, start, &difference, steps);
                } else if steps > 0 {
                    first_difference.get_or_insert((difference, steps));
                }
            }
            // Only running out of memory or of stack may lead where compiled code did not go.
            perform(cx, &rehearsal, &mut journal)?;
            steps = steps.saturating_add(1);
        }
        self.reporter.verified(steps);
        Ok(rehearsal.exit.map_or(Next::Interpret, |exit| self.follow(cx, exit)))
    }

    /// Changes with whatever may make the interpreter see what the rehearsal did not.
    fn disturbances(&self, cx: &Context<'_>) -> impl Eq + use<> {
        (self.cache(cx.no_gc()).epoch(), cx.heap().stats().collections, cx.threads.waking_count())
    }

    fn fail(&self, rehearsal: &Rehearsal, start: Position, difference: &str, steps: u32) -> ! {
        let stored = self.gates.as_ref().map(|_| format!("stored code (entered at {start})"));
        let traces = rehearsal.traces.iter().map(|&index| self.reporter.name_of_trace(index));
        let traces = traces.map(|(number, start)| format!("trace {number} ({start})"));
        let code = stored.into_iter().chain(traces).collect::<Vec<_>>().join(", ");
        fatal(format_args!("-Xjitverify: {difference}, after {steps} bytecodes of {code}"))
    }
}

/// Runs what the recorder counts as one bytecode.
fn perform(cx: &mut Context<'_>, rehearsal: &Rehearsal, journal: &mut Journal) -> Result<()> {
    let (frame, Position { method, pc }) = (cx.frame().address(), Position::of(cx.frame()));
    let instruction = pc.instruction();
    journal.before(cx, &instruction, rehearsal.fresh.start..cx.heap().young_range().end);
    match interpreter::step(cx) {
        Err(fault) if instruction.opcode.op() == Op::Throw => {
            return interpreter::unwind(cx, fault);
        }
        outcome => outcome?,
    }
    // The recorder follows an indirect call into its method, even if that has an intrinsic.
    let is_direct = || {
        method.file.resolved_method(instruction.index()).is_some_and(|it| !it.is_indirect_call())
    };
    if cx.frame().address() > frame && is_intrinsic(Position::of(cx.frame()).method) && is_direct()
    {
        while cx.frame().address() != frame {
            interpreter::step(cx)?;
        }
    }
    Ok(())
}
