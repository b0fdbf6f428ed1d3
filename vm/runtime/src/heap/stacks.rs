//! The references in threads' frames.
//!
//! A young collection skips the frames that have not run since the last one. To know which, each
//! collection leaves *watermarks* in a deep stack: it gives a frame a special return address,
//! which is gone once that frame has returned. The callers of a marked frame hold only old objects.

use dexfmt::VReg;
use rustc_hash::FxHashMap;

use super::Slot;
use crate::class::Method;
use crate::jit;
use crate::thread::{Frame, Thread};

/// The bytes of stack between watermarks. Returning through one takes the interpreter.
const WATERMARK_SPACING: u32 = 16 << 10;

/// The registers that hold references at one place.
struct Map {
    /// Those that will still be read come first.
    registers: Box<[VReg]>,
    /// The rest only keep the objects of Java's local variables reachable.
    live_count: usize,
}

/// The map of each place where a frame has been found, by its method, its instruction's address,
/// and whether it was in a call.
#[derive(Default)]
pub(super) struct Maps(FxHashMap<(u32, u32, bool), Map>);

impl Map {
    fn new(frame: Frame, method: &Method, is_calling: bool) -> Self {
        let Some(pc) = frame.pc() else {
            let arguments = method.arguments().filter(|it| it.1 == b'L');
            let registers: Box<_> = arguments.map(|it| it.0).collect();
            return Self { live_count: registers.len(), registers };
        };
        // Compiled code leaves dead registers stale, so they may not be followed.
        let (analysis, mut registers) = (method.analysis(), Vec::new());
        let live = if is_calling { analysis.live_across(pc) } else { analysis.live_in(pc) };
        let references = analysis.references(method, pc);
        registers.extend(live.iter().filter(|&it| references.contains(it)));
        let live_count = registers.len();
        if let Some(held) = analysis.held(method, pc, is_calling) {
            registers
                .extend(held.iter().filter(|&it| references.contains(it) && !live.contains(it)));
        }
        Self { registers: registers.into(), live_count }
    }
}

impl Maps {
    /// Adds the slots of the thread's frames, or only of those that may hold young objects.
    pub(super) fn add_frames(&mut self, roots: &mut Vec<&Slot>, thread: &Thread, is_full: bool) {
        let watermark = jit::watermark_return();
        let mut last_mark = thread.frame().address();
        // A frame under a boundary called the VM, which will finish its instruction or run it again.
        let mut is_calling = false;
        // The frames that a trace has inlined never return, so they cannot be marked.
        let mut is_in_trace = false;
        for frame in thread.frames() {
            let Some(method) = frame.method() else {
                is_calling = false;
                continue;
            };
            self.add_frame(roots, frame, method, is_calling);
            is_calling = true;
            if frame.return_address() == watermark {
                if !is_full {
                    return;
                }
                last_mark = frame.address();
            }
            if is_in_trace && frame.return_address() == 0 {
                continue;
            }
            is_in_trace = jit::returns_to_compiled(frame);
            if last_mark - frame.address() >= WATERMARK_SPACING {
                // The walk has completed its callers, which from now on are the interpreter's.
                frame.set_return_address(watermark);
                (last_mark, is_in_trace) = (frame.address(), false);
            }
        }
    }

    fn add_frame(
        &mut self,
        roots: &mut Vec<&Slot>,
        frame: Frame,
        method: &Method,
        is_calling: bool,
    ) {
        let key = (method.address(), frame.instruction_address(), is_calling);
        let map = self.0.entry(key).or_insert_with(|| Map::new(frame, method, is_calling));
        let (live, held) = map.registers.split_at(map.live_count);
        let held = held.iter().filter(|&&it| !method.analysis().is_written_by_traces(it));
        roots.extend(live.iter().chain(held).map(|&register| frame.slot(register)));
    }
}
