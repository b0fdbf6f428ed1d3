//! Has the VM's compiler compile what training saw, for the packed file to store.

mod breakers;
mod profile;

use dexfmt::model::{Class, Training};
use fulmar_linker::Linker;
use fulmar_runtime::Known;
use fulmar_tracer::{Architecture, MAX_STORED_BYTES, Request, compile_ahead};

use crate::Target;
use breakers::Breakers;
use profile::Records;

pub struct Compilation<'a> {
    pub target: Target,
    pub training: &'a Training,
    /// All of the program.
    pub classes: &'a [Class],
    /// In bytes.
    pub budget: usize,
}

impl Compilation<'_> {
    /// The bytes that are to lie at `address`. `linker` has the prepared classes.
    pub fn run(&self, linker: &'static Linker, address: u32) -> Vec<u8> {
        let records = Records::new(linker);
        // Stored code is not told of the classes that the VM loads before it has a thread.
        let has_known = Known::CLASSES.iter().all(|name| records.class(name.as_bytes()).is_some());
        let Some(Ok(known)) = has_known.then(|| Known::load(linker)) else { return Vec::new() };
        let breakers = Breakers::new(self.classes);

        compile_ahead(&Request {
            architecture: match self.target {
                Target::Aarch64 => Architecture::Aarch64,
                Target::Armv7 => Architecture::Armv7,
            },
            linker,
            known: &known,
            methods: &records.profiles(self.training),
            is_breakable: &|assumption| breakers.can_break(assumption),
            address,
            budget: self.budget.min(MAX_STORED_BYTES),
        })
    }
}
