//! The calls that are under way in a thread, as the kernel keeps them in an exception.

use fulmar_object::{NoGc, Result};
use fulmar_threads::{Local, Thread};

use crate::upcalls::Call;
use crate::vm::Context;

/// The calls of the current thread or of a stopped one, from the innermost outwards.
pub fn calls<'a>(thread: &'a Thread, no_gc: NoGc<'a>) -> impl Iterator<Item = Call> {
    thread.frames(no_gc).filter_map(|frame| Some(Call::new(frame.method()?, frame.pc())))
}

impl<'t> Context<'t> {
    /// An `int[]` of the calls under the innermost frame, up to `limit` of them.
    pub fn backtrace_of_callers(&mut self, limit: usize) -> Result<Local<'t>> {
        // Every exception asks, so they are listed where the array will be, if there is room.
        let fill = |words: &mut [i32]| {
            let room = Call::room_in(words);
            let length = room.len().min(limit);
            let count = self.list_callers(&mut room[..length]);
            (count < length || count == limit).then_some(count * Call::WORDS)
        };
        // SAFETY: nothing is written past the count, and nothing else allocates meanwhile.
        let array =
            unsafe { self.buffer().try_fill_ints(self.vm.known.int_array, self.no_gc(), fill) };
        if let Some(array) = array {
            return Ok(self.hold(array));
        }
        let calls = calls(self, self.no_gc()).skip(1).take(limit);
        self.new_array_of(&calls.flat_map(Call::words).collect::<Vec<_>>())
    }

    /// Leaves compiled frames as they are. Says how many calls there were room for.
    fn list_callers(&self, room: &mut [Call]) -> usize {
        let (mut frame, mut count) = (self.frame(), 0);
        loop {
            let caller = match self.jit() {
                Some(jit) if frame.return_address() != 0 => {
                    let (listed, caller) = jit.list_callers(frame, &mut room[count..]);
                    count += listed;
                    caller
                }
                _ => self.caller_of(frame),
            };
            let Some((caller, call)) = caller.zip(room.get_mut(count)) else { return count };
            if let Some(method) = caller.method() {
                *call = Call::new(method, caller.pc());
                count += 1;
            }
            frame = caller;
        }
    }
}
