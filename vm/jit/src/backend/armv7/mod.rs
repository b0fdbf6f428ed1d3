//! The ARMv7 back end.

pub mod encode;
