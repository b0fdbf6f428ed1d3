//! The references from outside the heap.

use std::sync::MutexGuard;

use dexfmt::Opcode;

use super::stacks::Maps;
use super::{Object, Slot, references};
use crate::memory::{Low, pointer};
use crate::sync::{Mutex, publication_fence};
use crate::thread::Thread;
use crate::thread::safepoint::Threads;

/// The slots that never move.
struct Fixed {
    /// Static fields.
    variables: Vec<Low<Slot>>,
    /// Mirrors and string constants, which are written once.
    constants: Vec<Low<Slot>>,
    /// How many of the constants were set before the last collection, and so are old.
    old_constants: usize,
}

static FIXED: Mutex<Fixed> =
    Mutex::new(Fixed { variables: Vec::new(), constants: Vec::new(), old_constants: 0 });

pub fn add_variable(slot: &'static Slot) {
    FIXED.lock().variables.push(Low::new(slot));
}

/// Fills a slot for good, unless another thread came first. Returns what it holds.
pub fn set_constant(slot: &'static Slot, value: Object) -> Object {
    let mut fixed = FIXED.lock();
    slot.get().unwrap_or_else(|| {
        publication_fence();
        slot.set(Some(value));
        fixed.constants.push(Low::new(slot));
        value
    })
}

/// Every root, once each, while the world is stopped.
pub(super) struct Roots<'a> {
    fixed: MutexGuard<'static, Fixed>,
    first_constant: usize,
    of_threads: Vec<&'a Slot>,
}

impl<'a> Roots<'a> {
    /// For a collection, after which all constants are old.
    pub(super) fn gather(threads: Threads<'a>, maps: &mut Maps, is_full: bool) -> Self {
        let mut roots = Self::new(threads, maps, is_full);
        let count = roots.fixed.constants.len();
        let old_constants = std::mem::replace(&mut roots.fixed.old_constants, count);
        Self { first_constant: if is_full { 0 } else { old_constants }, ..roots }
    }

    pub(super) fn all(threads: Threads<'a>, maps: &mut Maps) -> Self {
        Self::new(threads, maps, true)
    }

    fn new(threads: Threads<'a>, maps: &mut Maps, is_full: bool) -> Self {
        let mut of_threads = vec![&references::CLEARED];
        for thread in threads.iter() {
            add_thread(&mut of_threads, thread);
            maps.add_frames(&mut of_threads, thread, is_full);
        }
        Self { fixed: FIXED.lock(), first_constant: 0, of_threads }
    }

    pub(super) fn for_each(&self, mut visit: impl FnMut(&Slot)) {
        let fixed = self.fixed.variables.iter().chain(&self.fixed.constants[self.first_constant..]);
        fixed.map(|slot| slot.get()).chain(self.of_threads.iter().copied()).for_each(&mut visit);
    }
}

fn add_thread<'a>(roots: &mut Vec<&'a Slot>, thread: &'a Thread) {
    roots.extend([thread.java_thread(), &thread.exception]);
    // SAFETY: the thread is stopped, so it drops no local before the collection ends.
    roots
        .extend(thread.locals.0.borrow().iter().map(|slot| unsafe { &*std::rc::Rc::as_ptr(slot) }));
    let next = thread.frame().instruction_address();
    // SAFETY: a frame's pc is zero, or the address of an instruction.
    if next != 0 && unsafe { *pointer::<u8>(next) } == Opcode::MoveResultObject as u8 {
        // SAFETY: the low half of the result is the reference that is about to be moved.
        roots.push(unsafe { &*thread.result.as_ptr().cast() });
    }
}
