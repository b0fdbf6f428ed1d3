//! The passes that work on each instruction as it is recorded.
//!
//! They form a pipeline. Each answers a request with a value that exists already, or hands what is
//! left of it to those below, which it takes as arguments.
//!
//! | Stage | Removes |
//! |---|---|
//! | [`escape_analysis`] | Allocations, and accesses to objects that nothing else can see |
//! | [`load_store_elimination`] | Loads of what is known, and stores that nothing reads |
//! | [`heap_emitter`] | Nothing: it adds addressing, write barriers and atomics |
//! | [`guard_elimination`] | Null, class and range checks that cannot fail |
//! | [`fold`] | Arithmetic that has a simpler form |
//! | [`emitter`] | [`common_subexpressions`]. It appends the rest to the trace. |
//!
//! A stage that makes exits also takes the [`state`] that their snapshots capture.

pub(crate) mod common_subexpressions;
pub(crate) mod emitter;
pub(crate) mod escape_analysis;
pub(crate) mod fold;
pub(crate) mod guard_elimination;
pub(crate) mod heap_emitter;
pub(crate) mod load_store_elimination;
pub(crate) mod state;
