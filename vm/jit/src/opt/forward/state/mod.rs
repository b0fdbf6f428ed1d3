//! The Java state at the instruction that is being recorded, of which each exit takes a snapshot.

mod enclosing_loop;
mod frame_state;
mod liveness;
mod virtual_objects;

pub(crate) use enclosing_loop::EnclosingLoop;
pub(crate) use frame_state::{FrameState, HEADER_WORDS};
pub(crate) use liveness::LiveSlots;
pub use liveness::{LiveSet, Liveness, When};
pub(crate) use virtual_objects::{Field, MAX_FIELDS};
