//! What compiled code leaves behind: its registers, and frames that are known by address.

use fulmar_core::layout::CompiledState;
use fulmar_object::NoGc;
use fulmar_threads::{Frame, Thread};

/// Lends out the registers that compiled code left, or will start with. It must not be nested.
#[inline(always)]
pub(crate) fn with_saved<T>(thread: &Thread, work: impl FnOnce(&mut CompiledState) -> T) -> T {
    // SAFETY: only the thread itself uses them, and only here while it is not in compiled code.
    work(unsafe { &mut (*thread.state()).compiled })
}

/// # Safety
/// `address` is that of a complete frame, and the result is not kept across a safepoint.
#[inline(always)]
pub(crate) unsafe fn frame_at<'a>(address: u32) -> Frame<'a> {
    // SAFETY: the caller's promise.
    unsafe { Frame::from_address(address, NoGc::assume()) }
}
