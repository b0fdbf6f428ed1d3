//! Runs compiled code, notes what comes of it, and undoes it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use dexfmt::{Op, VReg};
use fulmar_jit::{Departure, ExitId, NULL_PAGE, Report};

use super::journal::Journal;
use crate::heap::Object;
use crate::jit::record::result_type;
use crate::jit::report::Place;
use crate::jit::run::{REBUILT_BYTES, take_result};
use crate::jit::{Jit, instruction_at, offset_in};
use crate::memory::pointer;
use crate::thread::{Frame, Thread};

/// A rehearsal ends at its first poll after at most this many bytecodes. Short ones point at few
/// traces, and long ones test what loops assume, so the lengths vary.
const MAX_STEPS: u32 = 4096;

pub(super) struct Rehearsal {
    /// The frame that it started in.
    pub root: Frame,
    pub steps: u32,
    /// Those that it ran, by their positions in the cache.
    pub traces: Vec<usize>,
    pub exit: Option<ExitId>,
    pub state: State,
    pub writes: Journal,
    /// Where it allocated, and the address and the words of each object that it made there.
    pub fresh: Range<u32>,
    pub objects: Vec<(u32, Vec<u32>)>,
}

/// What a thread holds in the frames from one upwards.
pub(super) struct State {
    /// Innermost first.
    pub frames: Vec<(Place, Vec<(VReg, u32)>)>,
    /// The words of a result that is about to be used.
    pub result: Vec<u32>,
}

impl State {
    pub fn of(thread: &Thread, root: Frame, root_result_words: u16) -> Self {
        let mut frames = Vec::new();
        let mut frame = thread.frame();
        while frame.address() >= root.address() {
            let place @ Place { method, pc } = Place::of(frame);
            let (analysis, offset) = (method.analysis(), offset_in(method, pc));
            let live = if frames.is_empty() {
                analysis.live_in(offset)
            } else {
                analysis.live_across(offset)
            };
            frames.push((
                place,
                live.iter().map(|register| (register, frame.get(register))).collect(),
            ));
            let Some(caller) = (frame != root).then(|| frame.caller()).flatten() else { break };
            frame = caller;
        }
        let words = match frames.first().map(|(place, _)| instruction_at(place.pc).opcode.op()) {
            None => root_result_words,
            Some(Op::MoveResult(kind)) => 1 + u16::from(kind.is_wide()),
            Some(_) => 0,
        };
        Self {
            frames,
            result: (0..words).map(|word| (thread.result.get() >> (32 * word)) as u32).collect(),
        }
    }
}

impl Jit {
    /// The world is stopped, and the thread is at the compiled head with this key.
    pub(super) fn rehearse(&self, thread: &Thread, key: u32) -> Rehearsal {
        let root = thread.frame();
        let (top, end) = thread.buffer();
        let (buffer, stack_limit, result) =
            (top.get()..end.get(), thread.stack_limit().load(Relaxed), thread.result.get());
        let mut frame_journal = Journal::default();
        // SAFETY: the thread's stack outlives this call.
        unsafe {
            frame_journal.note(root.address() as usize, (root.end() - root.address()) as usize)
        };
        root.set_return_address(0);

        end.set(buffer.end - REBUILT_BYTES);
        let mut rehearsal = Rehearsal {
            root,
            steps: 0,
            traces: Vec::new(),
            exit: None,
            state: State { frames: Vec::new(), result: Vec::new() },
            writes: Journal::default(),
            fresh: buffer.clone(),
            objects: Vec::new(),
        };
        let (departure, frame) = self.run_watched(thread, key, &mut rehearsal);
        end.set(buffer.end);
        self.take_state(thread, departure, frame, &mut rehearsal);

        rehearsal.fresh.end = top.replace(buffer.start);
        rehearsal.objects = objects_in(rehearsal.fresh.clone());
        rehearsal.writes.undo();
        frame_journal.undo();
        // SAFETY: this is the part of the thread's buffer that nothing refers to any more.
        unsafe { pointer::<u8>(buffer.start).write_bytes(0, rehearsal.fresh.len()) };
        thread.stack_limit().store(stack_limit, Relaxed);
        thread.result.set(result);
        thread.set_frame(root);
        rehearsal
    }

    fn run_watched(
        &self,
        thread: &Thread,
        key: u32,
        rehearsal: &mut Rehearsal,
    ) -> (Departure, u32) {
        let shared = self.shared.lock();
        let head = shared.compiled_head(key).expect("the world is stopped");
        let budget = MAX_STEPS >> (shared.counts.verified_bytecodes % 13);
        let (mut frame, mut address) =
            (rehearsal.root.address(), self.prepare(thread, &shared, head));
        thread.with_saved(Report::clear);
        loop {
            let departure;
            // SAFETY: the registers are those of the head, or those that the last report left.
            (departure, frame) = unsafe { self.gateway.run(thread.state(), frame, address) };
            let Departure::Report(after) = departure else {
                // A call that found no code, or no room, has not been made after all.
                let unmade = u32::from(matches!(departure, Departure::Call(_)));
                rehearsal.steps +=
                    u32::from(thread.with_saved(|saved| Report::steps(saved))) - unmade;
                return (departure, frame);
            };
            address = after;
            match thread.with_saved(|saved| Report::read(saved)) {
                Report::Arrival(steps) => {
                    rehearsal.steps += u32::from(steps);
                    let trace = shared.cache.trace_at(address);
                    let new = trace.filter(|trace| !rehearsal.traces.contains(trace));
                    rehearsal.traces.extend(new);
                    if rehearsal.steps >= budget {
                        thread.stack_limit().store(0, Relaxed);
                    }
                }
                Report::Write { address, .. } if address < NULL_PAGE as usize => {}
                Report::Write { address, .. }
                    if u32::try_from(address).is_ok_and(|at| rehearsal.fresh.contains(&at)) => {}
                // SAFETY: the code is about to write there, and no one can unmap it meanwhile.
                Report::Write { address, size } => unsafe { rehearsal.writes.note(address, size) },
            }
        }
    }

    fn take_state(
        &self,
        thread: &Thread,
        departure: Departure,
        frame: u32,
        rehearsal: &mut Rehearsal,
    ) {
        let root = rehearsal.root;
        let shared = self.shared.lock();
        match departure {
            Departure::Exit(_) | Departure::Trap(_) => {
                let exit = shared.exit_for(departure);
                self.restore(thread, &shared, exit, frame);
                rehearsal.exit = Some(exit);
            }
            Departure::Call(_) | Departure::Interpret(_) => {
                _ = shared.restore_call(thread, departure, frame)
            }
            Departure::Return | Departure::Report(_) => {
                take_result(thread, frame);
                // SAFETY: `State` reads no frame below the root, and takes one for a return.
                thread.set_frame(unsafe { Frame::from_address(0) });
            }
        }
        drop(shared);
        let result = result_type(Place::of(root).method);
        rehearsal.state = State::of(thread, root, result.map_or(0, |ty| ty.words()));
    }
}

fn objects_in(range: Range<u32>) -> Vec<(u32, Vec<u32>)> {
    let (mut objects, mut address) = (Vec::new(), range.start);
    while address < range.end {
        // SAFETY: objects lie end to end there, each with its header.
        let words = unsafe {
            let size = Object::from_address(address).map_or(0, Object::size);
            std::slice::from_raw_parts(pointer::<u32>(address), size as usize / 4)
        };
        objects.push((address, words.to_vec()));
        address += size_of_val(words) as u32;
    }
    objects
}
