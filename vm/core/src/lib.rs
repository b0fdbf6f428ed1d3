//! What the runtime and the trace compiler must agree on: the meaning of each arithmetic
//! operation, and the layout of everything that compiled code touches.

#![no_std]
#![forbid(unsafe_code)]

pub mod arith;
pub mod bundle;
pub mod convention;
pub mod layout;
