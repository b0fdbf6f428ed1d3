//! The pipeline, from a finished recording to code that is ready to install.

use crate::backend::{Machine, Native};
use crate::build::Builder;
use crate::codegen::assemble::{Assembly, Style, assemble};
use crate::codegen::instruction_selection::select_instructions;
use crate::opt::dead_code_elimination::eliminate_dead_code;
use crate::opt::forward::state::Liveness;
use crate::opt::loops::invariant_code_motion::hoist_invariants;
use crate::opt::loops::preamble::{carried_values, describe_preamble};
use crate::opt::loops::range_check_elimination::eliminate_range_checks;
use crate::opt::passes::{Pass, Passes};
use crate::regalloc::LoopContract;
use crate::target::Target;

/// The reach of a conditional branch.
const COMPACT_BYTES: usize = 1 << 20;

/// Some buffer was too small for the trace. A shorter one may compile.
#[derive(Debug)]
pub struct TooLarge;

/// The memory that compiling needs. Large tables belong here and not on the stack, whose pages would
/// stay resident in every thread that has compiled.
pub struct Compiler {
    pub builder: Builder,
    pub(crate) assembly: Assembly,
    contract: LoopContract,
    passes: Passes,
    pub(crate) style: Style,
}

pub struct Settings {
    pub passes: Passes,
    pub liveness: Liveness,
    pub cache_bytes: usize,
    /// Whether traces may lead to stored ones, which lie further away.
    pub has_stored_code: bool,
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
        let is_compact = settings.cache_bytes <= COMPACT_BYTES && !settings.has_stored_code;
        let style = Style { is_compact, is_watched: settings.is_watched, helper_table: None };
        Box::new(Self {
            builder: Builder::new(target, settings.passes, settings.liveness),
            assembly: Assembly::new(),
            contract: LoopContract::new(),
            passes: settings.passes,
            style,
        })
    }

    pub fn compile(&mut self) -> Result<(), TooLarge> {
        self.compile_for::<Native>()
    }

    pub(crate) fn compile_for<M: Machine>(&mut self) -> Result<(), TooLarge> {
        let Self { builder, assembly, contract, passes, style } = self;

        let trace = builder.trace_mut();
        if !trace.overflowed
            && let Some(mut invariant) = hoist_invariants(trace, *passes)
            && passes.has(Pass::Bounds)
        {
            eliminate_range_checks(trace, &mut invariant);
        }
        if trace.overflowed {
            return Err(TooLarge);
        }
        let uses = eliminate_dead_code(trace);

        // Side traces replay the preamble as it is before instructions are selected.
        assembly.preamble.clear();
        let carried = trace.has_label.then(|| carried_values(trace).ok_or(TooLarge)).transpose()?;
        if let Some(carried) = &carried {
            describe_preamble(trace, carried, &mut assembly.preamble).ok_or(TooLarge)?;
        }
        select_instructions::<M>(trace, &uses, *passes);
        debug_assert_eq!(trace.first_unguarded(), None, "in\n{trace}");

        contract.entries.clear();
        carried.inspect(|carried| contract.choose(trace, carried, &M::TARGET));
        if trace.origin.parent.is_none() {
            contract.receive_in_registers(trace);
        }
        assemble::<M>(trace, contract, *style, assembly);
        if assembly.code.overflowed { Err(TooLarge) } else { Ok(()) }
    }
}

/// Whether the kernel reports Thumb's `sdiv`.
fn has_optional_divide() -> bool {
    const HWCAP_IDIVT: libc::c_ulong = 1 << 18;
    // SAFETY: it only reads a setting.
    cfg!(target_arch = "arm") && unsafe { libc::getauxval(libc::AT_HWCAP) } & HWCAP_IDIVT != 0
}
