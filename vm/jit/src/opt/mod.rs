//! The optimiser, in the order in which a trace meets it.
//!
//! 1. The [`forward`] passes work on each instruction as it is recorded, with what [`analysis`] has
//!    learnt from those before it. So nothing is built only to be removed.
//! 2. Once the trace has ended, the passes in [`loops`] split a loop into a preamble and a body.
//! 3. [`dead_code_elimination`] runs last.

pub(crate) mod analysis;
pub(crate) mod dead_code_elimination;
pub(crate) mod forward;
pub(crate) mod loops;
pub(crate) mod passes;
