//! The references from outside the heap.

use std::sync::MutexGuard;

use dexfmt::{Opcode, VReg};
use rustc_hash::FxHashMap;

use super::{Object, Slot, references};
use crate::class::Method;
use crate::memory::{Low, pointer};
use crate::sync::{Mutex, publication_fence};
use crate::thread::safepoint::Threads;
use crate::thread::{Frame, Thread};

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

/// The registers to visit at each place where a frame has been found, by its method, its
/// instruction's address, and whether it was in a call.
#[derive(Default)]
pub(super) struct Maps(FxHashMap<(u32, u32, bool), Box<[VReg]>>);

impl Maps {
    fn of(&mut self, frame: Frame, method: &Method, is_calling: bool) -> &[VReg] {
        self.0.entry((method.address(), frame.instruction_address(), is_calling)).or_insert_with(
            || {
                let Some(pc) = frame.pc() else {
                    return method.arguments().filter(|it| it.1 == b'L').map(|it| it.0).collect();
                };
                // Compiled code leaves dead registers stale, so only live ones may be followed.
                let analysis = method.analysis();
                let mut live =
                    if is_calling { analysis.live_across(pc) } else { analysis.live_in(pc) };
                live.intersect_with(&analysis.references(method, pc));
                live.iter().collect()
            },
        )
    }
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
        let mut roots = Self::all(threads, maps);
        let count = roots.fixed.constants.len();
        let old_constants = std::mem::replace(&mut roots.fixed.old_constants, count);
        Self { first_constant: if is_full { 0 } else { old_constants }, ..roots }
    }

    pub(super) fn all(threads: Threads<'a>, maps: &mut Maps) -> Self {
        let mut of_threads = vec![&references::CLEARED];
        for thread in threads.iter() {
            add_thread(&mut of_threads, thread, maps);
        }
        Self { fixed: FIXED.lock(), first_constant: 0, of_threads }
    }

    pub(super) fn for_each(&self, mut visit: impl FnMut(&Slot)) {
        let fixed = self.fixed.variables.iter().chain(&self.fixed.constants[self.first_constant..]);
        fixed.map(|slot| slot.get()).chain(self.of_threads.iter().copied()).for_each(&mut visit);
    }
}

fn add_thread<'a>(roots: &mut Vec<&'a Slot>, thread: &'a Thread, maps: &mut Maps) {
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
    // A frame under a boundary called the VM, which will finish its instruction or run it again.
    let mut is_calling = false;
    for frame in thread.frames() {
        if let Some(method) = frame.method() {
            roots.extend(
                maps.of(frame, method, is_calling).iter().map(|&register| frame.slot(register)),
            );
        }
        is_calling = !frame.is_boundary();
    }
}
