//! Where compiled code finds things, in the thread's state and in a frame's header.

use fulmar_core::layout::{CompiledState, FrameHeader, ThreadState};
use std::mem::offset_of;

pub(super) const STACK_LIMIT: u32 = offset_of!(ThreadState, stack_limit) as u32;
pub(super) const CARD_BASE: u32 = offset_of!(ThreadState, card_base) as u32;
pub(super) const ALLOCATION_TOP: u32 = offset_of!(ThreadState, allocation_top) as u32;

const COMPILED: usize = offset_of!(ThreadState, compiled);
pub(super) const SPILLS: u32 = (COMPILED + offset_of!(CompiledState, spills)) as u32;
pub(super) const GENERAL: u32 = (COMPILED + offset_of!(CompiledState, general)) as u32;
pub(super) const FLOATING: u32 = (COMPILED + offset_of!(CompiledState, floating)) as u32;
pub(super) const NATIVE_STACK: u32 = (COMPILED + offset_of!(CompiledState, native_stack)) as u32;
pub(super) const RETURN_ADDRESS: u32 = offset_of!(FrameHeader, return_address) as u32;
// One instruction loads both.
const _: () = assert!(offset_of!(ThreadState, allocation_end) as u32 == ALLOCATION_TOP + 4);
