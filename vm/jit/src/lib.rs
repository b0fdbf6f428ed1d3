//! The trace compiler, and the cache that holds its code.
//!
//! It knows nothing of bytecode, classes or threads: methods and instructions are only addresses.
//! The runtime's recorder describes one path through a program to the [`Builder`], the
//! [`Compiler`] finishes it, and the [`Cache`] installs it. `docs/jit.md` has the design.

mod backend;
mod build;
mod cache;
mod compiler;
mod ir;
mod opt;
mod regalloc;
mod target;

pub use backend::{NULL_PAGE, Report};
pub use build::{Builder, LiveSet, Liveness, LoopRegister, LoopShape, When};
pub use cache::{
    Cache, Departure, ExitId, ExitRecord, Full, Gateway, Growth, Head, Installed, MAX_CACHE_BYTES,
    read_passed, write_result,
};
pub use compiler::{Compiler, Settings, TooLarge};
pub use ir::{
    Access, Binary, Condition, Effect, Fence, Frame, Helper, Order, Reason, Region, Slot, Type,
    Unary, Value, Width,
};
pub use opt::{Pass, Passes};
pub use target::MAX_ARGUMENT_WORDS;

/// Whether this machine can run what is compiled.
pub const IS_SUPPORTED: bool = cfg!(any(target_arch = "aarch64", target_arch = "arm"));
pub const MAX_SWITCH_CASES: usize = ir::MAX_CASES;
pub const MAX_SWITCH_TARGETS: usize = ir::MAX_EXITS / 2 - 8;

/// The settings of a property test that repeats exactly.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
