//! The JIT's state.
//!
//! Entering compiled code, leaving it and walking its frames take no lock: they only read the cache,
//! which changes while the world is stopped. The locks here are for what is rare, and nobody comes
//! to a safepoint while holding one, except the compiler's.

use std::io;
use std::ptr::NonNull;

use fulmar_jit::{Cache, Compiler, Extent, Gateway, Reason};
use fulmar_linker::Program;
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Region, immortal, pointer, warn};
use fulmar_object::NoGc;
use fulmar_threads::WorldCell;

use crate::assumptions::Assumptions;
use crate::options::Options;
use crate::policy::{self, Policy};
use crate::report::Reporter;
use crate::stored::{self, Gates, MapCode, StoredWatch};

pub struct Tracer {
    pub(crate) options: &'static Options,
    pub(crate) gateway: Gateway,
    pub(crate) extent: Extent,
    pub(crate) cache: WorldCell<Cache>,
    /// If stored code is in use.
    pub(crate) gates: Option<Gates>,
    /// Consulted when a counter, or an exit's heat, has run out.
    pub(crate) policy: Mutex<Policy>,
    /// The policy's, for each reason: in the cache, and in stored code.
    pub(crate) exit_thresholds: [[Option<i8>; Reason::ALL.len()]; 2],
    pub(crate) assumptions: Assumptions,
    pub(crate) reporter: Reporter,
    pub(crate) stored_watch: StoredWatch,
    /// Made for the first trace. One thread records at a time.
    pub(crate) compiler: Mutex<Option<Box<Compiler>>>,
}

impl Tracer {
    /// `None` if the VM only interprets. A tracer serves one VM.
    pub fn start(
        options: &'static Options,
        program: &Program,
        map_code: MapCode,
    ) -> Option<&'static Self> {
        if options.is_disabled || !fulmar_jit::IS_SUPPORTED {
            return None;
        }
        if !program.stored_code().is_empty() {
            match stored::take_up(program, options, map_code) {
                Ok((cache, gates)) => {
                    let mut tracer = Self::with(options, cache, Some(gates));
                    if options.verifies {
                        tracer.stored_watch = StoredWatch::new(program.linker);
                    }
                    return Some(immortal(tracer));
                }
                Err(cause) => log::info!(target: "jit", "the stored code is ignored: {cause}"),
            }
        }
        Self::new(options).inspect_err(|error| refused(error, false)).ok().map(immortal)
    }

    pub(crate) fn new(options: &'static Options) -> io::Result<Self> {
        let start = NonNull::new(pointer(Region::reserve(options.cache_bytes)?.leak()));
        // SAFETY: the region is low, large enough, and never unmapped.
        let cache =
            unsafe { Cache::new(start.expect("nothing is mapped at zero"), options.cache_bytes) }?;
        Ok(Self::with(options, cache, None))
    }

    fn with(options: &'static Options, cache: Cache, gates: Option<Gates>) -> Self {
        let mut policy = Policy::new(options.threshold, options.cache_bytes);
        if options.max_traces == 0 {
            policy.close();
        }
        let thresholds = [policy::exit_threshold, policy::stored_exit_threshold];
        Self {
            options,
            gateway: cache.gateway(),
            extent: cache.extent(),
            gates,
            reporter: Reporter::new(options, &cache),
            // SAFETY: only the VM that is given this tracer calls it.
            cache: unsafe { WorldCell::new(cache) },
            policy: Mutex::new(policy),
            exit_thresholds: thresholds.map(|of| Reason::ALL.map(|it| of(options.threshold, it))),
            assumptions: Assumptions::default(),
            stored_watch: StoredWatch::default(),
            compiler: Mutex::default(),
        }
    }

    /// Whatever names something in it is good only for the same [epoch](Cache::epoch).
    #[inline(always)]
    pub(crate) fn cache<'a>(&'a self, no_gc: NoGc<'a>) -> &'a Cache {
        self.cache.get(no_gc)
    }

    /// Where a thread that faulted at `pc` should go on, if that is in compiled code.
    pub fn trap_handler(&self, pc: usize) -> Option<u32> {
        u32::try_from(pc).is_ok_and(|pc| self.extent.holds(pc)).then(|| self.gateway.trap_handler())
    }
}

/// The `jit` object of `--stats`.
pub fn stats(tracer: Option<&Tracer>) -> Vec<(&'static str, u64)> {
    Reporter::stats(tracer.map(|tracer| &tracer.reporter))
}

pub(crate) fn refused(error: &io::Error, has_stored_code: bool) {
    let what = if has_stored_code { "all but the stored code" } else { "the program" };
    warn(format_args!("the kernel refuses executable memory ({error}), so {what} is interpreted"));
}
