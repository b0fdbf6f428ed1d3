//! Clears methods to run.

use dexfmt::{CodeItem, Instruction};
use fulmar_memory::Arena;
use fulmar_memory::sync::Mutex;
use fulmar_object::{CodePtr, DexFile, Fault, Kind, Method, Result, Role};
use fulmar_verifier::{Denial, LinkageError, Verifier};

/// Replaces the index of an instruction that may not use its class or member. It never resolves.
const DENIED_INDEX: u16 = u16::MAX;

pub struct Verification {
    files: &'static [&'static DexFile],
    verifier: Mutex<Verifier<'static>>,
    arena: &'static Arena,
}

impl Verification {
    pub(crate) fn new(files: &'static [&'static DexFile], arena: &'static Arena) -> Self {
        let verifier = Verifier::new(arena.keep_all(files.iter().map(|file| file.dex).collect()));
        Self { files, verifier: Mutex::new(verifier), arena }
    }

    /// Clears a method that is not native to run, and gives its entry.
    #[cold]
    pub fn prepare(&self, method: &Method) -> Result<CodePtr> {
        let code = method.stored_code().ok_or_else(|| match method.role {
            Role::Conflict => Kind::IncompatibleClassChange
                .because(format!("Conflicting default methods: {method}")),
            _ => Kind::AbstractMethod
                .because(format!("Missing implementation of {}", method.quoted())),
        })?;
        let code = self.cleared_code(method, code)?;
        log::info!(target: "method", "linked {}", method.quoted());
        #[allow(unsafe_code)]
        // SAFETY: the verifier has just accepted it.
        Ok(unsafe { method.clear_to_run(code) })
    }

    /// The instructions to execute: those in the file, unless some are denied access.
    ///
    /// Resolution is remembered for a whole file, whichever class asks. So a denied instruction, which
    /// must throw only if it runs, is given another index in a copy of the code.
    fn cleared_code(&self, method: &Method, code: CodeItem<'static>) -> Result<&'static [u16]> {
        let outcome = self.verifier.lock().verify(&self.subject(method, code));
        let denials = outcome
            .map_err(|error| Kind::Verify.because(format!("{} {error}", method.quoted())))?;
        let Some(first) = denials.first() else { return Ok(code.insns) };
        let dex = &method.file.get().dex;
        if dex.type_count().max(dex.field_count()).max(dex.method_count()) > DENIED_INDEX.into() {
            return Err(fault_for(first));
        }
        let mut copy = code.insns.to_vec();
        denials.iter().for_each(|denial| copy[denial.offset + 1] = DENIED_INDEX);
        Ok(self.arena.keep_all(copy))
    }

    /// What to throw for the instruction at `offset`, whose symbol has failed to resolve with `fault`.
    #[cold]
    pub fn explain(
        &self,
        method: &Method,
        offset: usize,
        instruction: &Instruction,
        fault: Fault,
    ) -> Fault {
        let denied = method.stored_code().filter(|_| instruction.value == DENIED_INDEX.into());
        let denials =
            denied.and_then(|code| self.verifier.lock().verify(&self.subject(method, code)).ok());
        let denial = denials.into_iter().flatten().find(|denial| denial.offset == offset);
        denial.map_or(fault, |denial| fault_for(&denial))
    }

    fn subject(
        &self,
        method: &Method,
        code: CodeItem<'static>,
    ) -> fulmar_verifier::Method<'static> {
        let file = self.files.iter().position(|&file| std::ptr::eq(file, method.file.get()));
        let file = file.expect("every method is in one of the program's files");
        let (access, class_access) = (method.access, method.class().access);
        fulmar_verifier::Method { file, index: method.index(), access, class_access, code }
    }
}

fn fault_for(denial: &Denial) -> Fault {
    let kind = match denial.error {
        LinkageError::IllegalAccess => Kind::IllegalAccess,
        LinkageError::IncompatibleClassChange => Kind::IncompatibleClassChange,
    };
    kind.because(&denial.reason)
}
