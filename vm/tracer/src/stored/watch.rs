//! Watches stored code for `-Xjitverify`. It is run as it is in the file, so it neither reports what it
//! writes nor counts its steps: its [pages](super::pages) show the first, and a poll bounds the second.

use fulmar_linker::{Alone, Linker};
use fulmar_memory::sync::Mutex;
use fulmar_object::{Class, ClassState};
use fulmar_runtime::Context;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pages::{Copies, PageWatch};
use super::watchdog;

/// A rehearsal costs several system calls, so after this many at one head they thin out.
const EARLY_ARRIVALS: u32 = 64;

/// How far a rehearsal of stored code may go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    /// That bounds the search for its end, and so shows a wrong one soonest.
    FirstPoll,
    /// That tests calls, and what loops assume.
    Timed,
}

#[derive(Default)]
pub(crate) struct StoredWatch {
    pages: Mutex<PageWatch>,
    /// The arrivals and the rehearsals at each head, by its key.
    counts: Mutex<FxHashMap<u32, (u32, u32)>>,
    /// Words among the statics that helpers use as caches. No program can see them.
    caches: FxHashSet<usize>,
}

impl StoredWatch {
    /// Only the prepared classes have been loaded.
    pub fn new(linker: &Linker) -> Self {
        let cache =
            |class: &Class| (class.state.address() + ClassState::LAST_SUPERTYPE_OFFSET) as usize;
        Self {
            caches: linker.loaded_classes(&mut Alone).into_iter().map(cache).collect(),
            ..Self::default()
        }
    }

    /// Whether a rehearsal is under way whose store to `address` will be found.
    pub fn covers(&self, address: usize) -> bool {
        u32::try_from(address).is_ok_and(|address| self.pages.lock().covers(address))
    }

    /// Counts an arrival. `None` if it is not rehearsed.
    pub fn arrive(&self, key: u32) -> Option<Reach> {
        let mut counts = self.counts.lock();
        let (arrivals, rehearsals) = counts.entry(key).or_default();
        *arrivals = arrivals.wrapping_add(1);
        (*arrivals <= EARLY_ARRIVALS || arrivals.is_multiple_of(arrivals.isqrt())).then(|| {
            *rehearsals = rehearsals.wrapping_add(1);
            if rehearsals.is_multiple_of(4) { Reach::Timed } else { Reach::FirstPoll }
        })
    }

    /// Says whether a store has only faulted because its page is watched, and can be tried again.
    pub fn absorb_fault(&self, address: u32) -> bool {
        self.pages.lock().note_fault(address)
    }

    /// Gives the result of `run`, and the pages that it wrote to.
    ///
    /// # Safety
    /// The world is stopped, and the thread's faults come to [`absorb_fault`](Self::absorb_fault).
    pub unsafe fn run<T>(
        &self,
        cx: &Context<'_>,
        reach: Reach,
        run: impl FnOnce() -> T,
    ) -> (T, Copies) {
        let program = &cx.vm.program;
        let ranges = [
            cx.heap().used_range(),
            program.initial.objects.writable(),
            program.prepared_statics(),
        ];
        // SAFETY: they are writable, and the caller's promise covers the rest.
        unsafe { self.pages.lock().begin(ranges) };
        let result = match reach {
            Reach::Timed => watchdog::limit(cx, run),
            Reach::FirstPoll => {
                cx.request_poll();
                run()
            }
        };
        (result, self.pages.lock().end())
    }

    /// The address and the old value of each word that a program could see to have changed.
    pub fn changes(&self, copies: &Copies) -> impl Iterator<Item = (usize, u32)> {
        copies.changes().filter(|change| !self.caches.contains(&change.0))
    }
}
