//! What is known at the end of the trace so far. Nothing here changes the trace.

pub(crate) mod alias;
pub(crate) mod comparisons;
pub(crate) mod facts;
pub(crate) mod memory_contents;
