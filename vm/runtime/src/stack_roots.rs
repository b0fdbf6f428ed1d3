//! The references in threads' frames.
//!
//! A young collection skips the frames that have not run since the last one. To know which, each
//! collection leaves *watermarks* in a deep stack: it gives a frame a special return address,
//! which is gone once that frame has returned. The callers of a marked frame hold only old objects.

use fulmar_core::layout::INTERPRETED_WATERMARK;
use fulmar_linker::Linker;
use fulmar_linker::analysis::RegisterMap;
use fulmar_memory::sync::Mutex;
use fulmar_object::{Method, NoGc, Slot};
use fulmar_threads::{Frame, StackWalker, Thread};
use rustc_hash::FxHashMap;

use crate::upcalls::Jit;

/// The bytes of stack between watermarks. Returning through one takes the interpreter.
const WATERMARK_SPACING: u32 = 16 << 10;

/// The map of each place where a frame has been found: by its method's address, its instruction's,
/// and whether it was in a call.
type Maps = FxHashMap<(u32, u32, bool), RegisterMap>;

pub(crate) struct Walker {
    linker: &'static Linker,
    jit: Option<&'static dyn Jit>,
    maps: Mutex<Maps>,
}

impl Walker {
    pub fn new(linker: &'static Linker, jit: Option<&'static dyn Jit>) -> Self {
        Self { linker, jit, maps: Mutex::default() }
    }

    fn add_frame<'a>(
        &self,
        maps: &mut Maps,
        roots: &mut Vec<&'a [Slot]>,
        frame: Frame<'a>,
        method: &Method,
        is_calling: bool,
    ) {
        let key = (method.address(), frame.pc().map_or(0, |pc| pc.address()), is_calling);
        let map = maps.entry(key).or_insert_with(|| match frame.offset() {
            Some(offset) => self.linker.register_map(method, offset, is_calling),
            None => RegisterMap::of_arguments(method),
        });
        let held =
            map.held().iter().filter(|&&it| !self.linker.analysis(method).is_written_by_traces(it));
        // SAFETY: the map lists registers that hold references.
        let root = |&register| std::slice::from_ref(unsafe { frame.slot(register) });
        roots.extend(map.live().iter().chain(held).map(root));
    }
}

// SAFETY: the verifier has typed the registers, and the JIT answers for its frames.
unsafe impl StackWalker for Walker {
    fn describe_callers(&self, callee: Frame<'_>) {
        self.jit.inspect(|jit| jit.describe_callers(callee));
    }

    fn add_frame_roots<'a>(
        &self,
        roots: &mut Vec<&'a [Slot]>,
        thread: &'a Thread,
        no_gc: NoGc<'a>,
        is_full: bool,
    ) {
        let maps = &mut *self.maps.lock();
        let watermark = self.jit.map_or(INTERPRETED_WATERMARK, |jit| jit.watermark_return());
        let mut last_mark = thread.innermost(no_gc).address();
        // A frame under a boundary called the VM, which will finish its instruction or run it again.
        let mut is_calling = false;
        // The frames that a trace has inlined never return, so they cannot be marked.
        let mut is_in_trace = false;
        for frame in thread.frames(no_gc) {
            let Some(method) = frame.method() else {
                is_calling = false;
                continue;
            };
            self.add_frame(maps, roots, frame, method, is_calling);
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
            is_in_trace = self.jit.is_some_and(|jit| jit.returns_to_compiled(frame));
            if last_mark - frame.address() >= WATERMARK_SPACING {
                // SAFETY: the walk has completed its callers, which from now on are the interpreter's.
                unsafe { frame.set_return_address(watermark) };
                (last_mark, is_in_trace) = (frame.address(), false);
            }
        }
    }

    fn static_roots(&self) -> Vec<&'static [Slot]> {
        self.linker.metadata.static_roots()
    }
}
