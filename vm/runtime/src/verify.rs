//! Clears methods to run, and tells the collector and the JIT what the verifier found.
//!
//! Verifying loads no class, runs no Java and has no safepoint, so a collection may do it too.

use std::sync::LazyLock;

use dexfmt::{CodeItem, Instruction};
use fulmar_verifier::{Denial, LinkageError, Type, Verifier};

use crate::class::Method;
use crate::fault::{Fault, Kind, Result};
use crate::interpreter::quoted;
use crate::launch::fatal;
use crate::loader;
use crate::memory::arena;
use crate::sync::Mutex;

/// Replaces the index of an instruction that may not use its class or member. It never resolves.
const DENIED_INDEX: u16 = u16::MAX;

static VERIFIER: LazyLock<Mutex<Verifier<'static>>> = LazyLock::new(|| {
    let files = arena::keep_all(loader::program().files.iter().map(|file| file.dex).collect());
    Mutex::new(Verifier::new(files))
});

/// The instructions to execute: those in the file, unless some are denied access.
///
/// Resolution is remembered for a whole file, whichever class asks. So a denied instruction, which
/// must throw only if it runs, is given another index in a copy of the code.
pub fn cleared_code(method: &Method, code: CodeItem<'static>) -> Result<&'static [u16], Fault> {
    let outcome = VERIFIER.lock().verify(&subject(method, code));
    let denials =
        outcome.map_err(|error| Kind::Verify.because(format!("{} {error}", quoted(method))))?;
    let Some(first) = denials.first() else { return Ok(code.insns) };
    let dex = &method.file.get().dex;
    if dex.type_count().max(dex.field_count()).max(dex.method_count()) > DENIED_INDEX.into() {
        return Err(fault_for(first));
    }
    let mut copy = code.insns.to_vec();
    denials.iter().for_each(|denial| copy[denial.offset + 1] = DENIED_INDEX);
    Ok(arena::keep_all(copy))
}

/// What to throw for the instruction at `pc`, whose symbol has failed to resolve with `fault`.
#[cold]
pub fn explain(method: &Method, pc: usize, instruction: &Instruction, fault: Fault) -> Fault {
    let denied = method.stored_code().filter(|_| instruction.value == DENIED_INDEX.into());
    let denials = denied.and_then(|code| VERIFIER.lock().verify(&subject(method, code)).ok());
    let denial = denials.into_iter().flatten().find(|denial| denial.offset == pc);
    denial.map_or(fault, |denial| fault_for(&denial))
}

fn fault_for(denial: &Denial) -> Fault {
    let kind = match denial.error {
        LinkageError::IllegalAccess => Kind::IllegalAccess,
        LinkageError::IncompatibleClassChange => Kind::IncompatibleClassChange,
    };
    kind.because(&denial.reason)
}

/// See [`Verifier::register_types`]. The method must have been cleared.
pub fn register_types(method: &Method, visit: impl FnMut(usize, &[Type])) {
    let code = method.stored_code().expect("a method that was cleared has code");
    let outcome = VERIFIER.lock().register_types(&subject(method, code), visit);
    outcome.unwrap_or_else(|error| fatal(format_args!("{method} {error}")));
}

fn subject(method: &Method, code: CodeItem<'static>) -> fulmar_verifier::Method<'static> {
    let files = &loader::program().files;
    let file = files.iter().position(|&file| std::ptr::eq(file, method.file.get()));
    let file = file.expect("every method is in one of the program's files");
    let (access, class_access) = (method.access, method.class().access);
    fulmar_verifier::Method { file, index: method.index(), access, class_access, code }
}
