//! The JIT's state.
//!
//! Entering compiled code, leaving it and walking its frames take no lock: they only read the cache,
//! which changes while the world is stopped. The locks here are for what is rare, and nobody comes
//! to a safepoint while holding one, except the compiler's.

use std::io;
use std::ptr::NonNull;

use fulmar_jit::{Cache, Compiler, Gateway, Reason};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Region, immortal, pointer, warn};
use fulmar_object::NoGc;
use fulmar_threads::WorldCell;

use crate::assumptions::Assumptions;
use crate::options::Options;
use crate::policy::{self, Policy};
use crate::report::Reporter;

pub struct Tracer {
    pub(crate) options: &'static Options,
    pub(crate) gateway: Gateway,
    pub(crate) cache: WorldCell<Cache>,
    /// Consulted when a counter, or an exit's heat, has run out.
    pub(crate) policy: Mutex<Policy>,
    /// The policy's, for each reason.
    pub(crate) exit_thresholds: [Option<i8>; Reason::ALL.len()],
    pub(crate) assumptions: Assumptions,
    pub(crate) reporter: Reporter,
    /// Made for the first trace. One thread records at a time.
    pub(crate) compiler: Mutex<Option<Box<Compiler>>>,
}

impl Tracer {
    /// `None` if the VM only interprets. A tracer serves one VM.
    pub fn start(options: &'static Options) -> Option<&'static Self> {
        if options.is_disabled || !fulmar_jit::IS_SUPPORTED {
            return None;
        }
        Self::new(options).inspect_err(refused).ok().map(immortal)
    }

    pub(crate) fn new(options: &'static Options) -> io::Result<Self> {
        let start = NonNull::new(pointer(Region::reserve(options.cache_bytes)?.leak()));
        // SAFETY: the region is low, large enough, and never unmapped.
        let cache =
            unsafe { Cache::new(start.expect("nothing is mapped at zero"), options.cache_bytes) }?;
        Ok(Self {
            options,
            gateway: cache.gateway(),
            reporter: Reporter::new(options, &cache),
            // SAFETY: only the VM that is given this tracer calls it.
            cache: unsafe { WorldCell::new(cache) },
            policy: Mutex::new(Policy::new(options.threshold, options.cache_bytes)),
            exit_thresholds: Reason::ALL.map(|it| policy::exit_threshold(options.threshold, it)),
            assumptions: Assumptions::default(),
            compiler: Mutex::default(),
        })
    }

    /// Whatever names something in it is good only for the same [epoch](Cache::epoch).
    #[inline(always)]
    pub(crate) fn cache<'a>(&'a self, no_gc: NoGc<'a>) -> &'a Cache {
        self.cache.get(no_gc)
    }

    /// Where a thread that faulted at `pc` should go on, if that is in compiled code.
    pub fn trap_handler(&self, pc: usize) -> Option<u32> {
        self.gateway.trap_handler(pc)
    }
}

/// The `jit` object of `--stats`.
pub fn stats(tracer: Option<&Tracer>) -> Vec<(&'static str, u64)> {
    Reporter::stats(tracer.map(|tracer| &tracer.reporter))
}

pub(crate) fn refused(error: &io::Error) {
    warn(format_args!(
        "the kernel refuses executable memory ({error}), so the program is interpreted"
    ));
}
