//! Clears methods to run. The packer has verified a graded file, and left what it found with the
//! code. Any other is verified here, a method at a time.
//!
//! Resolution is remembered for a whole file, whichever class asks. So an instruction that is denied
//! its class or member, which must throw only if it runs, is given an index that never resolves.

use dexfmt::reserve::{Finding, FindingKind};
use dexfmt::{CodeItem, Instruction};
use fulmar_memory::Arena;
use fulmar_memory::sync::Mutex;
use fulmar_object::{CodePtr, DexFile, Fault, Kind, Method, Result, Role};
use fulmar_verifier::Verifier;

const DENIED_INDEX: u16 = u16::MAX;

pub struct Verification {
    files: &'static [&'static DexFile],
    /// Absent if the file is graded.
    verifier: Option<Mutex<Verifier<'static>>>,
    arena: &'static Arena,
}

impl Verification {
    pub(crate) fn new(files: &'static [&'static DexFile], arena: &'static Arena) -> Self {
        let verifier =
            || Verifier::new(arena.keep_all(files.iter().map(|file| file.dex).collect()));
        let verifier = files[0].reserve.is_none().then(|| Mutex::new(verifier()));
        Self { files, verifier, arena }
    }

    /// Clears a method that is not native to run, and gives its entry.
    #[cold]
    pub fn prepare(&self, method: &Method) -> Result<CodePtr> {
        let entry = match method.dex_code() {
            Some(code) => self.clear(method, code)?,
            None if method.is_in_reserve() => expand(method)?,
            None if method.role() == Role::Conflict => {
                let message = format!("Conflicting default methods: {method}");
                return Err(Kind::IncompatibleClassChange.because(message));
            }
            None => {
                let message = format!("Missing implementation of {}", method.quoted());
                return Err(Kind::AbstractMethod.because(message));
            }
        };
        log::info!(target: "method", "linked {}", method.quoted());
        Ok(entry)
    }

    fn clear(&self, method: &Method, code: CodeItem<'static>) -> Result<CodePtr> {
        let (denials, mut instructions) = (accept(method, self.findings(method))?, code.insns);
        if let Some(first) = denials.first() {
            let dex = &method.file.get().dex;
            if dex.type_count().max(dex.field_count()).max(dex.method_count()) > DENIED_INDEX.into()
            {
                return Err(fault_for(method, first));
            }
            let mut copy = instructions.to_vec();
            denials.iter().for_each(|denial| copy[denial.offset as usize + 1] = DENIED_INDEX);
            instructions = self.arena.keep_all(copy);
        }
        #[allow(unsafe_code)]
        // SAFETY: the verifier has accepted it.
        Ok(unsafe { method.clear_to_run(instructions) })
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
        if instruction.value != DENIED_INDEX.into() {
            return fault;
        }
        let denial = self.findings(method).into_iter().find(|it| it.offset as usize == offset);
        denial.map_or(fault, |denial| fault_for(method, &denial))
    }

    fn findings(&self, method: &Method) -> Vec<Finding> {
        if method.is_in_reserve() {
            let part = method.class().reserved_part();
            return part
                .map_or(Vec::new(), |(reserve, it)| reserve.findings(it, method.position()));
        }
        let (Some(verifier), Some(index), Some(code)) =
            (&self.verifier, method.index(), method.dex_code())
        else {
            return Vec::new();
        };
        let file = self.files.iter().position(|&file| std::ptr::eq(file, method.file.get()));
        let file = file.expect("every method is in one of the program's files");
        let (access, class_access) = (method.access, method.class().access);
        verifier.lock().findings(&fulmar_verifier::Method {
            file,
            index,
            access,
            class_access,
            code,
        })
    }
}

fn expand(method: &Method) -> Result<CodePtr> {
    let empty = || Kind::Verify.because(format!("{} has no instructions", method.quoted()));
    let (reserve, entry) = method.class().reserved_part().ok_or_else(empty)?;
    let frame = (method.registers(), method.ins);
    let (mut code, findings) = reserve.code(entry, method.position(), frame, &method.file.symbols);
    accept(method, findings)?.iter().for_each(|denial| code.set_index(denial.offset, DENIED_INDEX));
    #[allow(unsafe_code)]
    // SAFETY: the verifier accepted it when it was packed, and its block is as it was then.
    Ok(unsafe { method.clear_expanded_to_run(reserve.keep_code(code)) })
}

/// Gives the denials, if the method may run at all.
fn accept(method: &Method, findings: Vec<Finding>) -> Result<Vec<Finding>> {
    match findings.iter().find(|finding| finding.kind == FindingKind::Unverifiable) {
        Some(finding) => Err(fault_for(method, finding)),
        None => Ok(findings),
    }
}

fn fault_for(method: &Method, finding: &Finding) -> Fault {
    match finding.kind {
        FindingKind::Unverifiable => Kind::Verify.because(format!("{} {finding}", method.quoted())),
        FindingKind::IllegalAccess => Kind::IllegalAccess.because(&finding.reason),
        FindingKind::IncompatibleClassChange => {
            Kind::IncompatibleClassChange.because(&finding.reason)
        }
    }
}
