//! The JIT's state.
//!
//! Nobody comes to a safepoint while holding [`Tracer::shared`], so whoever has stopped the world can
//! always take it. Whatever names something in the cache is good only for the same `epoch`.

use std::io;
use std::ptr::NonNull;

use fulmar_jit::{Cache, Compiler, Departure, ExitId, Gateway, Head, Reason};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Region, immortal, pointer, warn};
use fulmar_runtime::upcalls::Assumption;
use rustc_hash::FxHashSet;

use crate::options::Options;
use crate::policy::Policy;
use crate::recording::Position;

pub struct Tracer {
    pub(crate) options: &'static Options,
    pub(crate) gateway: Gateway,
    pub(crate) shared: Mutex<Shared>,
    /// Made for the first trace. One thread records at a time.
    pub(crate) compiler: Mutex<Option<Box<Compiler>>>,
}

pub(crate) struct Shared {
    pub cache: Cache,
    /// Counts the flushes.
    pub epoch: u32,
    pub policy: Policy,
    /// What compiled code, or the trace being recorded, takes for granted.
    pub assumptions: FxHashSet<u32>,
    /// The static final fields that have been written since their class was initialised.
    pub rewritten_fields: FxHashSet<u32>,
    /// The number and the start of each trace in the cache, for `-Xjitverify` to name it by.
    pub traces: Vec<(u64, Position)>,
    pub counts: Counts,
    pub has_complained: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Counts {
    pub traces_compiled: u64,
    pub aborted_traces: u64,
    pub chained_exits: u64,
    pub code_bytes: u64,
    pub cache_peak_bytes: u64,
    pub interpreted_calls: u64,
    pub verified_bytecodes: u64,
    pub exits: [u64; Reason::ALL.len()],
}

impl Tracer {
    /// `None` if the VM only interprets.
    pub fn start(options: &'static Options) -> Option<&'static Self> {
        if options.is_disabled || !fulmar_jit::IS_SUPPORTED {
            return None;
        }
        let tracer = immortal(Self::new(options).inspect_err(refused).ok()?);
        tracer.restart_perf_map(&mut tracer.shared.lock());
        Some(tracer)
    }

    fn new(options: &'static Options) -> io::Result<Self> {
        let start = NonNull::new(pointer(Region::reserve(options.cache_bytes)?.leak()));
        // SAFETY: the region is low, large enough, and never unmapped.
        let cache =
            unsafe { Cache::new(start.expect("nothing is mapped at zero"), options.cache_bytes) }?;
        let gateway = cache.gateway();
        let shared = Shared {
            cache,
            epoch: 0,
            policy: Policy::new(options.threshold),
            assumptions: FxHashSet::default(),
            rewritten_fields: FxHashSet::default(),
            traces: Vec::new(),
            counts: Counts::default(),
            has_complained: false,
        };
        Ok(Self { options, gateway, shared: Mutex::new(shared), compiler: Mutex::default() })
    }

    /// Where a thread that faulted at `pc` should go on, if that is in compiled code.
    pub fn trap_handler(&self, pc: usize) -> Option<u32> {
        self.gateway.trap_handler(pc)
    }

    /// Has the cache flushed if the assumption is ever broken. Fails if it already is.
    pub(crate) fn assume(&self, assumption: Assumption) -> bool {
        // Whoever breaks one notes that before looking here, so one side sees the other.
        let mut shared = self.shared.lock();
        let holds = match assumption {
            Assumption::NeverOverridden(method) => !method.state.is_overridden(),
            Assumption::NeverRewritten(_) => !shared.rewritten_fields.contains(&assumption.key()),
        };
        if holds {
            shared.assumptions.insert(assumption.key());
        }
        holds
    }
}

pub(crate) fn refused(error: &io::Error) {
    warn(format_args!(
        "the kernel refuses executable memory ({error}), so the program is interpreted"
    ));
}

impl Shared {
    pub fn compiled_head(&self, key: u32) -> Option<Head> {
        self.cache.head(key).filter(Head::is_compiled)
    }

    pub fn exit_for(&self, departure: Departure) -> ExitId {
        self.cache.exit_for(departure).expect("no address in the cache outlives a flush")
    }
}
