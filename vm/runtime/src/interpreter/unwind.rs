//! Takes an exception to its handler.

use dexfmt::Opcode;

use crate::class::{Class, Method};
use crate::fault::{Result, Thrown};
use crate::thread::Thread;

/// Leaves the handler of the pending exception innermost, at its first instruction. If there is
/// none above the nearest boundary, leaves that innermost, and fails.
pub fn unwind(thread: &Thread, thrown: Thrown) -> Result<()> {
    let class = thread.exception.get().expect("an exception is pending").class();
    // Nothing is popped during the search, which may load classes and so collect. A caller's
    // dead registers are stale, and must not be taken for those of an innermost frame.
    for frame in thread.frames() {
        let Some(method) = frame.method() else {
            thread.set_frame(frame);
            break;
        };
        if let Some(pc) = frame.pc()
            && let Some((handler, takes_exception)) = search(thread, method, pc, class)
        {
            frame.set_instruction_address(
                frame.instruction_address() - 2 * pc as u32 + 2 * handler as u32,
            );
            thread.set_frame(frame);
            if !takes_exception {
                thread.exception.set(None);
            }
            return Ok(());
        }
    }
    Err(thrown)
}

/// The pc at which `method` catches an exception of this class, thrown at `pc`. A safepoint.
pub fn find_handler(thread: &Thread, method: &Method, pc: usize, class: &Class) -> Option<usize> {
    search(thread, method, pc, class).map(|(handler, _)| handler)
}

fn search(thread: &Thread, method: &Method, pc: usize, class: &Class) -> Option<(usize, bool)> {
    let code = method.code().filter(|code| code.has_tries())?;
    let mut handlers = code.try_at(pc as u32).ok()??.handlers().ok()?.map_while(Result::ok);
    // A class that cannot be loaded has no instances to catch.
    let catches =
        |ty| method.file.get().resolve_class(thread, ty).is_ok_and(|it| class.is_subtype_of(it));
    let handler = handlers.find(|handler| handler.exception.is_none_or(catches))?.address as usize;
    Some((handler, *code.insns.get(handler)? as u8 == Opcode::MoveException as u8))
}
