//! What compiled code, or the trace being recorded, takes for granted.

use fulmar_memory::sync::Mutex;
use fulmar_runtime::upcalls::Assumption;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(crate) struct Assumptions(Mutex<Keys>);

#[derive(Default)]
struct Keys {
    assumed: FxHashSet<u32>,
    /// The static final fields that have been written since their class was initialised.
    rewritten_fields: FxHashSet<u32>,
}

impl Assumptions {
    /// Fails if it is broken already.
    pub fn make(&self, assumption: Assumption) -> bool {
        // Whoever breaks one notes that before looking here, so one side sees the other.
        let mut keys = self.0.lock();
        let holds = match assumption {
            Assumption::NeverOverridden(method) => !method.state.is_overridden(),
            Assumption::NeverRewritten(_) => !keys.rewritten_fields.contains(&assumption.key()),
        };
        if holds {
            keys.assumed.insert(assumption.key());
        }
        holds
    }

    /// Says whether it had been made, so that the cache must be flushed.
    pub fn note_broken(&self, assumption: Assumption) -> bool {
        let mut keys = self.0.lock();
        if let Assumption::NeverRewritten(_) = assumption {
            keys.rewritten_fields.insert(assumption.key());
        }
        keys.assumed.contains(&assumption.key())
    }

    pub fn note_flush(&self) {
        self.0.lock().assumed.clear();
    }
}
