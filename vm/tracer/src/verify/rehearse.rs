//! Runs compiled code, notes what comes of it, and undoes it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use dexfmt::{Op, VReg};
use fulmar_jit::{Departure, ExitId, NULL_PAGE, Report};

use super::journal::Journal;

use fulmar_memory::pointer;
use fulmar_object::{NoGc, Object};
use fulmar_runtime::Context;
use fulmar_threads::Thread;

use crate::exit::REBUILT_BYTES;
use crate::record::result_type;
use crate::recording::Position;
use crate::saved::{frame_at, with_saved};
use crate::stored::{Copies, Reach};
use crate::tracer::Tracer;

/// A rehearsal ends at its first poll after at most this many bytecodes. Short ones point at few
/// traces, and long ones test what loops assume, so the lengths vary.
const MAX_STEPS: u32 = 4096;

pub(super) struct Rehearsal {
    /// The address of the frame that it started in.
    pub root: u32,
    /// It means nothing if stored code has run.
    pub steps: u32,
    /// Those of the cache that it ran, by their positions there.
    pub traces: Vec<usize>,
    pub exit: Option<ExitId>,
    pub state: State,
    pub writes: Journal,
    /// Those that it wrote to, if it ran stored code. Its `writes` then lack words that ended as they began.
    pub pages: Copies,
    /// Where it allocated, and the address and the words of each object that it made there.
    pub fresh: Range<u32>,
    pub objects: Vec<(u32, Vec<u32>)>,
}

/// What a thread holds in the frames from one upwards.
pub(super) struct State {
    /// Innermost first.
    pub frames: Vec<(Position, Vec<(VReg, u32)>)>,
    /// The words of a result that is about to be used.
    pub result: Vec<u32>,
}

impl State {
    /// # Safety
    /// `innermost` is the address of the thread's frame, or lies below `root` after a return.
    pub unsafe fn of(cx: &Context<'_>, innermost: u32, root: u32, root_result_words: u16) -> Self {
        let mut frames = Vec::new();
        // SAFETY: the caller's promise.
        let mut next = (innermost >= root).then(|| unsafe { frame_at(innermost) });
        while let Some(frame) = next {
            let position = Position::of(frame);
            let (analysis, offset) = (cx.vm.linker.analysis(position.method), position.offset());
            let live = if frames.is_empty() {
                analysis.live_in(offset)
            } else {
                analysis.live_across(offset)
            };
            frames.push((
                position,
                live.iter().map(|register| (register, frame.get(register))).collect(),
            ));
            next = (frame.address() != root).then(|| cx.caller_of(frame)).flatten();
        }
        let words = match frames.first().map(|(position, _)| position.pc.opcode().op()) {
            None => root_result_words,
            Some(Op::MoveResult(kind)) => 1 + u16::from(kind.is_wide()),
            Some(_) => 0,
        };
        Self {
            frames,
            result: (0..words).map(|word| (cx.result() >> (32 * word)) as u32).collect(),
        }
    }
}

impl Tracer {
    /// `reach` is given if there is stored code.
    ///
    /// # Safety
    /// The world is stopped, and the current thread is at the compiled head with this key.
    pub(super) unsafe fn rehearse(
        &self,
        thread: &Thread,
        key: u32,
        reach: Option<Reach>,
    ) -> Rehearsal {
        // SAFETY: the caller's promise. Nothing here comes to a safepoint.
        let cx = unsafe { &Context::of(thread) };
        let (root, state, result) = (cx.frame(), thread.state(), thread.result());
        let mut frame_journal = Journal::default();
        // SAFETY: the thread's stack outlives this call, and all is put back below.
        let (buffer, stack_limit) = unsafe {
            frame_journal.note(root.address() as usize, (root.end() - root.address()) as usize);
            root.set_return_address(0);
            let buffer = (*state).allocation_top..(*state).allocation_end;
            (*state).allocation_end -= REBUILT_BYTES;
            (buffer, thread.stack_limit())
        };

        let mut rehearsal = Rehearsal {
            root: root.address(),
            steps: 0,
            traces: Vec::new(),
            exit: None,
            state: State { frames: Vec::new(), result: Vec::new() },
            writes: Journal::default(),
            pages: Copies::default(),
            fresh: buffer.clone(),
            objects: Vec::new(),
        };
        // SAFETY: the thread is at the head, and ends up as it began.
        unsafe {
            let mut run = || self.run_watched(cx, key, &mut rehearsal);
            let ((departure, frame), pages) = match reach {
                None => (run(), Copies::default()),
                Some(reach) => self.stored_watch.run(cx, reach, run),
            };

            let is_old = |&(at, _): &(usize, u32)| !buffer.contains(&(at as u32));
            rehearsal.writes.0.extend(self.stored_watch.changes(&pages).filter(is_old));
            rehearsal.pages = pages;
            (*state).allocation_end = buffer.end;
            self.take_state(cx, departure, frame, &mut rehearsal);

            rehearsal.fresh.end = (&raw mut (*state).allocation_top).replace(buffer.start);
            rehearsal.objects = objects_in(rehearsal.fresh.clone());
            rehearsal.writes.undo();
            frame_journal.undo();
            pointer::<u8>(buffer.start).write_bytes(0, rehearsal.fresh.len());
            (*state).stack_limit.store(stack_limit, Relaxed);
            thread.set_result(result);
            thread.set_frame(root.address());
        }
        rehearsal
    }

    /// # Safety
    /// The thread is at the head.
    unsafe fn run_watched(
        &self,
        thread: &Context<'_>,
        key: u32,
        rehearsal: &mut Rehearsal,
    ) -> (Departure, u32) {
        let cache = self.cache(thread.no_gc());
        let head = cache.compiled_head(key).expect("the world is stopped");
        let budget = MAX_STEPS >> (self.reporter.counts().verified_bytecodes % 13);
        // SAFETY: the caller's promise.
        let (mut frame, mut address) = (rehearsal.root, unsafe { self.prepare(thread, head) });
        with_saved(thread, Report::clear);
        loop {
            let departure;
            // SAFETY: the registers are those of the head, or those that the last report left.
            (departure, frame) = unsafe { self.gateway.run_alone(thread.state(), frame, address) };
            let Departure::Report(after) = departure else {
                // A call that found no code, or no room, has not been made after all.
                let unmade = u32::from(matches!(departure, Departure::Call(_)));
                let steps = u32::from(with_saved(thread, |saved| Report::steps(saved)));
                rehearsal.steps += steps.saturating_sub(unmade);
                return (departure, frame);
            };
            address = after;
            match with_saved(thread, |saved| Report::read(saved)) {
                Report::Arrival(steps) => {
                    rehearsal.steps += u32::from(steps);
                    let trace = cache.trace_at(address);
                    if !rehearsal.traces.contains(&trace) {
                        rehearsal.traces.push(trace);
                    }
                    if rehearsal.steps >= budget {
                        thread.request_poll();
                    }
                }
                Report::Write { address, .. } if address < NULL_PAGE as usize => {}
                // Stored code may have written there first.
                Report::Write { address, .. } if self.stored_watch.covers(address) => {}
                Report::Write { address, .. }
                    if u32::try_from(address).is_ok_and(|at| rehearsal.fresh.contains(&at)) => {}
                // SAFETY: the code is about to write there, and no one can unmap it meanwhile.
                Report::Write { address, size } => unsafe { rehearsal.writes.note(address, size) },
            }
        }
    }

    /// # Safety
    /// Compiled code has just left so, with its frame pointer at `frame`.
    unsafe fn take_state(
        &self,
        cx: &Context<'_>,
        departure: Departure,
        frame: u32,
        rehearsal: &mut Rehearsal,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            match departure {
                Departure::Exit(_) | Departure::Trap(_) => {
                    let exit = self.cache(cx.no_gc()).exit_for(departure);
                    self.restore(cx, exit, frame, &mut false);
                    rehearsal.exit = Some(exit.id());
                }
                Departure::Call(_) | Departure::Interpret(_) => {
                    _ = self.restore_call(cx, departure, frame)
                }
                Departure::Return | Departure::Report(_) => take_result(cx, frame),
            }
            let innermost = if departure == Departure::Return { 0 } else { cx.frame().address() };
            let result = result_type(Position::of(frame_at(rehearsal.root)).method);
            rehearsal.state =
                State::of(cx, innermost, rehearsal.root, result.map_or(0, |ty| ty.words()));
        }
    }
}

/// Makes `frame` the innermost, with its result ready.
///
/// # Safety
/// Compiled code has just returned from it, and the interpreter made it.
unsafe fn take_result(thread: &Thread, frame: u32) {
    let mut result = 0;
    let take = |word: u16, bits| result |= u64::from(bits) << (32 * word);
    // SAFETY: the caller's promise.
    unsafe {
        let ty = frame_at(frame).method().and_then(result_type);
        with_saved(thread, |saved| fulmar_jit::read_passed(saved, ty, take));
        thread.set_result(result);
        thread.set_frame(frame);
    }
}

/// # Safety
/// Objects lie end to end in the range, each with its header.
unsafe fn objects_in(range: Range<u32>) -> Vec<(u32, Vec<u32>)> {
    let (mut objects, mut address) = (Vec::new(), range.start);
    while address < range.end {
        // SAFETY: the caller's promise.
        let words = unsafe {
            let size = Object::from_address(address, NoGc::assume()).map_or(0, Object::size);
            std::slice::from_raw_parts(pointer::<u32>(address), size as usize / 4)
        };
        objects.push((address, words.to_vec()));
        address += size_of_val(words) as u32;
    }
    objects
}
