//! The pipeline, from a finished recording to code that is ready to install.

use crate::backend::{self, Assembly, Machine, Native, Style};
use crate::build::{Builder, Liveness};
use crate::cache::COMPACT_BYTES;
use crate::opt::{self, Passes};
use crate::regalloc::{LoopContract, carried_values};
use crate::target::Target;

/// Some buffer was too small for the trace. A shorter one may compile.
#[derive(Debug)]
pub struct TooLarge;

/// The memory that compiling needs. Large tables belong here and not on the stack, whose pages would
/// stay resident in every thread that has compiled.
pub struct Compiler {
    pub builder: Builder,
    pub(crate) assembly: Assembly,
    contract: LoopContract,
    style: Style,
}

pub struct Settings {
    pub passes: Passes,
    pub liveness: Liveness,
    pub cache_bytes: usize,
    /// Whether code is to [`Report`](crate::Report) as it runs.
    pub is_watched: bool,
}

impl Compiler {
    pub fn new(settings: &Settings) -> Box<Self> {
        let has_divide = Native::TARGET.has_divide || has_optional_divide();
        Self::for_target(Target { has_divide, ..Native::TARGET }, settings)
    }

    /// Out of line, so that the stack which it needs is not taken for every trace.
    #[inline(never)]
    pub(crate) fn for_target(target: Target, settings: &Settings) -> Box<Self> {
        let is_compact = settings.cache_bytes <= COMPACT_BYTES;
        let style = Style { is_compact, is_watched: settings.is_watched, is_metered: false };
        let builder = Builder::new(target, settings.passes, settings.liveness);
        Box::new(Self { builder, assembly: Assembly::new(), contract: LoopContract::new(), style })
    }

    /// Says whether later traces are to count their bytecodes in the thread's state.
    pub fn meter(&mut self, is_metered: bool) {
        self.style.is_metered = is_metered;
    }

    pub fn compile(&mut self) -> Result<(), TooLarge> {
        self.compile_for::<Native>()
    }

    pub(crate) fn compile_for<M: Machine>(&mut self) -> Result<(), TooLarge> {
        let Self { builder, assembly, contract, style } = self;
        if !builder.overflowed {
            builder.optimize_loop();
        }
        if builder.overflowed {
            return Err(TooLarge);
        }
        let trace = &mut builder.trace;
        let uses = opt::remove_dead_code(trace);
        assembly.preamble.clear();
        let carried = trace.has_label.then(|| carried_values(trace).ok_or(TooLarge)).transpose()?;
        if let Some(carried) = &carried {
            opt::describe_preamble(trace, carried, &mut assembly.preamble).ok_or(TooLarge)?;
        }
        backend::select::<M>(trace, &uses, builder.passes);
        debug_assert_eq!(trace.first_unguarded(), None, "in\n{trace}");
        contract.entries.clear();
        carried.inspect(|carried| contract.choose(trace, carried, &M::TARGET));
        if builder.origin.parent.is_none() {
            contract.receive_in_registers(trace);
        }
        backend::assemble::<M>(trace, &builder.origin, contract, *style, assembly);
        if assembly.code.overflowed { Err(TooLarge) } else { Ok(()) }
    }
}

/// Whether the kernel reports Thumb's `sdiv`.
fn has_optional_divide() -> bool {
    const HWCAP_IDIVT: libc::c_ulong = 1 << 18;
    // SAFETY: it only reads a setting.
    cfg!(target_arch = "arm") && unsafe { libc::getauxval(libc::AT_HWCAP) } & HWCAP_IDIVT != 0
}
