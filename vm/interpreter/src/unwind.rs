//! Takes an exception to its handler.

use dexfmt::Opcode;
use fulmar_object::{Class, Fault, Method, Result};
use fulmar_runtime::Context;
use fulmar_threads::Frame;

/// A frame that stops an exception.
struct Catcher {
    /// How many frames lie above it, not counting compiled ones.
    depth: usize,
    frame: u32,
    /// `None` for a boundary.
    handler: Option<Handler>,
}

struct Handler {
    pc: u32,
    takes_exception: bool,
}

/// Throws from the innermost frame, and leaves the handler innermost, at its first instruction. If
/// there is none above the nearest boundary, leaves that innermost, and fails with the exception pending.
pub fn unwind(cx: &mut Context<'_>, fault: Fault) -> Result<()> {
    let thrown = cx.raise(fault);
    let class = cx.exception().expect("an exception is pending").class();
    let Catcher { frame, handler, .. } =
        search(cx, class, usize::MAX).expect("a stack starts with a boundary");
    // SAFETY: the search has completed the frame. The verifier has checked the handler against each
    // instruction that it covers.
    unsafe {
        cx.set_frame(frame);
        let Handler { pc, takes_exception } = handler.ok_or(thrown)?;
        cx.frame().set_pc(pc);
        if !takes_exception {
            cx.set_exception(None);
        }
    }
    Ok(())
}

/// How many frames lie above the one that would catch an exception of this class, if that is one of
/// the innermost `frame_count`.
pub fn find_catcher(cx: &mut Context<'_>, class: &Class, frame_count: usize) -> Option<usize> {
    search(cx, class, frame_count).filter(|it| it.handler.is_some()).map(|it| it.depth)
}

/// Nothing is popped during the search, which may load classes and so collect. A caller's dead
/// registers are stale, and must not be taken for those of an innermost frame.
fn search(cx: &mut Context<'_>, class: &Class, frame_count: usize) -> Option<Catcher> {
    let mut address = cx.frame().address();
    for depth in 0..frame_count {
        // SAFETY: it is a complete frame of this thread, and loading classes pops none.
        let frame = unsafe { Frame::from_address(address, cx.no_gc()) };
        let Some(method) = frame.method() else {
            return Some(Catcher { depth, frame: address, handler: None });
        };
        if method.has_handlers
            && let Some(offset) = frame.offset()
            && let handler @ Some(_) = handler_in(cx, method, offset, class)
        {
            return Some(Catcher { depth, frame: address, handler });
        }
        // SAFETY: as above.
        let frame = unsafe { Frame::from_address(address, cx.no_gc()) };
        address = cx.vm.unwinding_caller(cx, frame)?.address();
    }
    None
}

fn handler_in(
    cx: &mut Context<'_>,
    method: &Method,
    offset: usize,
    class: &Class,
) -> Option<Handler> {
    let code = method.code()?;
    let mut handlers = code.try_at(offset as u32).ok()??.handlers().ok()?.map_while(Result::ok);
    // A class that cannot be loaded has no instances to catch.
    let mut catches =
        |ty| cx.resolve_class(method.file.get(), ty).is_ok_and(|it| class.is_subtype_of(it));
    let offset = handlers.find(|handler| handler.exception.is_none_or(&mut catches))?.address;
    let takes_exception = *code.insns.get(offset as usize)? as u8 == Opcode::MoveException as u8;
    Some(Handler { pc: method.entry()?.address() + 2 * offset, takes_exception })
}
