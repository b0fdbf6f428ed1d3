//! The trace compiler.
