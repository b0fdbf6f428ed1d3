//! Takes an exception to its handler.

use dexfmt::{Opcode, VReg};
use fulmar_object::{Class, CodePtr, Fault, Method, Result};
use fulmar_runtime::Context;
use fulmar_threads::Frame;

/// A frame that stops an exception.
struct Catcher {
    /// How many frames lie above it, not counting compiled ones.
    depth: usize,
    frame: u32,
    /// `None` for a boundary.
    handler: Option<CodePtr>,
}

/// The register of an instruction that has only one.
#[inline]
fn only_register(pc: CodePtr) -> VReg {
    pc.first_unit() >> 8
}

/// Performs the current instruction if it is a `throw`, short of unwinding.
#[inline]
pub fn perform_throw(cx: &Context<'_>) -> Result<()> {
    let Some(pc) = cx.frame().pc().filter(|pc| pc.opcode() == Opcode::Throw) else { return Ok(()) };
    // SAFETY: the verifier has proved that the operand is a reference.
    let exception = unsafe { cx.frame().slot(only_register(pc)) }.get(cx.no_gc());
    Err(exception.map_or(Fault::NullPointer, |exception| cx.throw(exception)))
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
        let pc = handler.ok_or(thrown)?;
        cx.frame().set_pc(pc.address());
        if pc.opcode() != Opcode::MoveException {
            cx.set_exception(None);
        }
    }
    Ok(())
}

/// Performs the current instruction if it is a `move-exception`, since no trace starts at one.
#[inline]
pub(crate) fn take_exception(cx: &Context<'_>) {
    let frame = cx.frame();
    if let Some(pc) = frame.pc().filter(|pc| pc.opcode() == Opcode::MoveException) {
        // SAFETY: it is what the instruction does.
        unsafe {
            frame.set(only_register(pc), cx.exception().map_or(0, |it| it.address()));
            frame.advance(Opcode::MoveException.units());
        }
        cx.set_exception(None);
    }
}

/// How many frames lie above the one that would catch an exception of this class, if that is one of
/// the innermost `frame_count`. Those are all the interpreter's.
pub fn find_catcher(cx: &mut Context<'_>, class: &Class, frame_count: usize) -> Option<usize> {
    search(cx, class, frame_count).filter(|it| it.handler.is_some()).map(|it| it.depth)
}

/// Nothing is popped during the search, which may load classes and so collect. A caller's dead
/// registers are stale, and must not be taken for those of an innermost frame.
#[inline]
fn search(cx: &mut Context<'_>, class: &Class, frame_count: usize) -> Option<Catcher> {
    let mut address = cx.frame().address();
    for depth in 0..frame_count {
        // SAFETY: it is a complete frame of this thread, and loading classes pops none.
        let frame = unsafe { Frame::from_address(address, cx.no_gc()) };
        let Some(method) = frame.method() else {
            return Some(Catcher { depth, frame: address, handler: None });
        };
        if method.has_handlers()
            && let Some(pc) = frame.pc()
            && let handler @ Some(_) =
                cx.handlers.get(pc, class).unwrap_or_else(|| find_handler(cx, method, pc, class))
        {
            return Some(Catcher { depth, frame: address, handler });
        }
        // SAFETY: as above.
        let frame = unsafe { Frame::from_address(address, cx.no_gc()) };
        let caller = match cx.jit() {
            Some(jit) if frame.return_address() != 0 => jit.skip_callers(frame),
            _ => cx.caller_of(frame),
        };
        address = caller?.address();
    }
    None
}

#[inline(never)]
fn find_handler(
    cx: &mut Context<'_>,
    method: &Method,
    pc: CodePtr,
    class: &Class,
) -> Option<CodePtr> {
    let code = method.code()?;
    let block = code.try_at(method.offset_of(pc) as u32).ok().flatten();
    let handlers = block.and_then(|block| block.handlers().ok()).into_iter().flatten();
    let mut is_certain = true;
    // A class that cannot be loaded has no instances to catch, but may be loaded another time.
    let mut catches = |ty| {
        let caught = cx.resolve_class(method.file.get(), ty);
        is_certain &= caught.is_ok();
        caught.is_ok_and(|it| class.is_subtype_of(it))
    };
    let found = handlers.map_while(Result::ok).find(|it| it.exception.is_none_or(&mut catches));
    let unit = found.and_then(|handler| code.insns.get(handler.address as usize));
    // SAFETY: the verifier has checked that a handler starts at an instruction.
    let handler =
        unit.and_then(|unit| unsafe { CodePtr::from_address(fulmar_memory::address_of(unit)) });
    if is_certain {
        cx.handlers.insert(pc, class, handler);
    }
    handler
}
