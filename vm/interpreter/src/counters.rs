//! How the interpreter finds hot code.
//!
//! A method has its own countdown of entries. Loops have no state of their own, so they are *sampled*:
//! one countdown runs over all of a thread's backward branches, and the header at which it ends is
//! reported. Each loop is then reported in proportion to its iterations, whatever runs beside it.
//!
//! A header that a thread *watches* is reported at every arrival, or has code that the interpreter
//! jumps to. Handlers count as headers.

use std::cell::Cell;

use fulmar_core::layout::{WATCH_COUNT, Watch};
use fulmar_object::Method;
use fulmar_threads::Thread;

/// Counts an entry, and tells whether to report it. A countdown that has ended stays so until it is set.
pub fn count_entry(method: &Method, threshold: u16) -> bool {
    let left = Some(method.state.countdown()).filter(|&left| left != 0).unwrap_or(threshold);
    method.state.set_countdown((left - 1).max(1));
    left == 1
}

pub fn is_sample_due(thread: &Thread) -> bool {
    thread.loop_countdown().get() <= 0
}

/// Has the next sample taken after about so many arrivals. A fixed interval could keep step with a
/// nest of loops, and always miss one of them.
pub fn schedule_sample(thread: &Thread, mean: u16) {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let (phase, mean) = (&thread.sampler().phase, u32::from(mean));
    phase.update(|phase| phase.wrapping_add(GOLDEN_RATIO));
    thread.loop_countdown().set((mean.div_ceil(2) + (((phase.get() >> 16) * mean) >> 16)) as i32);
}

fn watch_for(thread: &Thread, pc: u32) -> &Cell<Watch> {
    &thread.sampler().watched[(pc as usize / 2) % WATCH_COUNT]
}

fn is_watched(thread: &Thread, pc: u32) -> bool {
    watch_for(thread, pc).get().pc == pc
}

/// It may displace another header, which is then left to the samples.
pub fn watch(thread: &Thread, pc: u32) {
    watch_for(thread, pc).set(Watch { pc, code: 0 });
}

/// Has the interpreter jump to `code` at each arrival, or report it if that is zero.
///
/// # Safety
/// The code is that header's, loads what it needs from the frame, and stays until it is unwatched.
pub unsafe fn watch_compiled(thread: &Thread, pc: u32, code: u32) {
    watch_for(thread, pc).set(Watch { pc, code });
}

pub fn unwatch(thread: &Thread, pc: u32) {
    if is_watched(thread, pc) {
        watch_for(thread, pc).take();
    }
}

pub fn unwatch_all(thread: &Thread) {
    thread.sampler().watched.iter().for_each(|watch| _ = watch.take());
}
