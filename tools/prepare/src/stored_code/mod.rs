//! Has the VM's compiler compile what training saw, for the packed file to store.

mod breakers;
mod profile;

use dexfmt::Dex;
use dexfmt::model::{Class, Training};
use fulmar_linker::Linker;
use fulmar_runtime::Known;
use fulmar_tracer::{Architecture, Request, compile_ahead};

use crate::Target;
use breakers::Breakers;
use profile::Records;

/// Stored code may take this share of the size of all the program's dex, within these bounds.
const DEX_BYTES_PER_STORED_BYTE: usize = 16;
const MIN_BUDGET: usize = 24 << 10;
const MAX_BUDGET: usize = 4 << 20;

pub struct Compilation<'a> {
    pub target: Target,
    pub training: &'a Training,
    /// All of the program, as classes and as dex.
    pub classes: &'a [Class],
    pub files: &'a [Dex<'a>],
}

impl Compilation<'_> {
    /// The bytes that are to lie at `address`. `linker` has the prepared classes.
    pub fn run(&self, linker: &'static Linker, address: u32) -> Vec<u8> {
        let records = Records::new(linker);
        // Stored code is not told of the classes that the VM loads before it has a thread.
        let has_known = Known::CLASSES.iter().all(|name| records.class(name.as_bytes()).is_some());
        let Some(Ok(known)) = has_known.then(|| Known::load(linker)) else { return Vec::new() };
        let breakers = Breakers::new(self.classes);
        let dex_bytes: usize = self.files.iter().map(|dex| dex.bytes().len()).sum();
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
            budget: std::env::var("BUDGET").map_or(
                (dex_bytes / DEX_BYTES_PER_STORED_BYTE).clamp(MIN_BUDGET, MAX_BUDGET),
                |it| it.parse().unwrap(),
            ),
        })
    }
}
