//! Compiles traces in the packer, from what training saw. The [device](crate::stored) takes them up.
//!
//! The recorder and the compiler are the device's. In place of a running thread, the [`replay`] follows
//! the likeliest way through the [`profile`], and estimates how often each exit will be taken. The
//! [`frontier`] then says which head or exit is worth most, until the budget is spent.
//!
//! A profile only ever chooses among guarded paths, so one that is stale or foreign costs only speed.

mod frontier;
mod premises;
mod profile;
mod replay;
mod routes;

use std::mem::offset_of;

use fulmar_jit::{Architecture, CodeWriter, MethodLayout, Placement, SectionWriter, Settings};
use fulmar_linker::{Alone, Linker};
use fulmar_object::{Method, MethodState};
use fulmar_runtime::Known;
use fulmar_runtime::upcalls::Assumption;

use crate::options::Options;
use crate::{addresses, stored};
use frontier::Frontier;
use premises::PremiseTables;
use profile::Profile;
pub use profile::{MethodProfile, Site};
use replay::{Failure, Replayer};

pub struct Request<'a> {
    pub architecture: Architecture,
    /// It has all the prepared classes as the device will find them, and is to load no other.
    pub linker: &'static Linker,
    pub known: &'a Known,
    pub methods: &'a [MethodProfile],
    /// Whether any code in the program, even in its reserve, could break an assumption.
    pub is_breakable: &'a dyn Fn(Assumption) -> bool,
    /// Where the result will lie.
    pub address: u32,
    /// For code and records: some KiB, and at most [`MAX_STORED_BYTES`](stored::MAX_STORED_BYTES).
    pub budget: usize,
}

/// Empty if nothing is worth compiling.
pub fn compile_ahead(request: &Request<'_>) -> Vec<u8> {
    let mut sections = SectionWriter::new(request.address);
    sections.add(&stored::stamp(request.architecture));
    let options = Options::default();
    let code = stored::code_address(sections.next_address(), request.budget);
    let mut writer = new_writer(request, code, &options);
    let profile = Profile::new(request.methods);
    let (mut frontier, mut premises) = (Frontier::new(request.methods), PremiseTables::default());
    let replayer = Replayer { request, options: &options, profile: &profile };
    while let Some((node, task)) = frontier.take_best() {
        match replayer.compile(&mut writer, &task) {
            Ok(trace) => {
                premises.add(&trace.premises);
                frontier.extend(node, trace.successors);
            }
            Err(Failure::Unsuitable) => {}
            Err(Failure::Full) => break,
        }
    }
    if writer.trace_count() == 0 {
        return Vec::new();
    }
    writer.finish(&mut sections);
    sections.add(&request.linker.compiled_writes(&mut Alone));
    premises.write(&mut sections);
    sections.finish()
}

fn new_writer(request: &Request<'_>, code: u32, options: &Options) -> CodeWriter {
    let methods = MethodLayout {
        state: offset_of!(Method, state) as u32,
        compiled_offset: MethodState::COMPILED_OFFSET,
    };
    let settings = Settings {
        passes: options.passes,
        // SAFETY: it goes to the compiler.
        liveness: unsafe { addresses::liveness(request.linker) },
        cache_bytes: request.budget,
        has_stored_code: false,
        is_watched: false,
    };
    let placement = Placement { code, tables: stored::TABLES_ADDRESS, methods };
    CodeWriter::new(request.architecture, placement, &settings)
}
