//! Takes up the code that the packer has compiled [ahead of time](crate::ahead).
//!
//! It lies in the program's file, at the address that it was compiled for. What it reads of the process,
//! and the cache, go just below the prepared tables, where its branches reach them.
//!
//! ```text
//! the cache │ stored code's tables │ prepared tables │ the packed file: …, stored code, …
//! ```

mod gates;

use std::io;
use std::ptr::NonNull;

use fulmar_jit::{Architecture, Cache, MAX_CACHE_BYTES, SectionReader, StoredCode, Tables};
use fulmar_linker::Program;
use fulmar_memory::{Region, address_of, pointer};

use crate::addresses::method_at;
use crate::helpers;
use crate::options::Options;
pub(crate) use gates::{Condition, Dependant, Gate, Gates};

/// A multiple of any page's size.
const ALIGNMENT: usize = 64 << 10;
pub(crate) const TABLES_ADDRESS: u32 =
    fulmar_linker::TABLES_ADDRESS - size_of::<Tables>().next_multiple_of(ALIGNMENT) as u32;
/// A digest of the VM's sources.
const VERSION: u32 = include!(concat!(env!("OUT_DIR"), "/version.rs"));

/// Makes part of the program's mapping executable.
pub type MakeExecutable = fn(&'static [u8]) -> io::Result<()>;

/// Why stored code is ignored.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("it is for another target, or another version of the VM")]
    Foreign,
    #[error("an option restricts the compiler")]
    Restricted,
    #[error("it lies too far into the file")]
    OutOfReach,
    #[error("it cannot be mapped: {0}")]
    Refused(#[from] io::Error),
}

/// The first section, whose form never changes.
pub(crate) fn stamp(architecture: Architecture) -> [u32; 2] {
    [VERSION, architecture as u32]
}

/// The cache that starts with the program's stored code, and that code's gates.
pub(crate) fn take_up(
    program: &Program,
    options: &Options,
    make_executable: MakeExecutable,
) -> Result<(Cache, Gates), Unusable> {
    let mut sections = SectionReader::new(program.stored_code());
    let own_stamp = Architecture::NATIVE.map(stamp).ok_or(Unusable::Foreign)?;
    if sections.bytes() != bytemuck::bytes_of(&own_stamp) {
        return Err(Unusable::Foreign);
    }
    if options.restricts_compiler() {
        return Err(Unusable::Restricted);
    }
    // SAFETY: the stamp shows that this build has written the sections, and prepared classes are
    // only used at their address.
    let (code, writes) = unsafe { (StoredCode::read(&mut sections), sections.items()) };
    let distance = (address_of(code.code()) - TABLES_ADDRESS) as usize + code.code().len();
    let reach = MAX_CACHE_BYTES.saturating_sub(distance.next_multiple_of(ALIGNMENT));
    let budget = Some(options.cache_bytes.min(reach)).filter(|&it| it > 0);
    let budget = budget.ok_or(Unusable::OutOfReach)?;
    let start = TABLES_ADDRESS - budget.next_multiple_of(ALIGNMENT) as u32;
    let region = Region::reserve_at(start, (fulmar_linker::TABLES_ADDRESS - start) as usize)?;
    make_executable(code.code())?;

    program.linker.adopt_writes(writes);
    let start = NonNull::new(pointer(region.leak())).expect("nothing is mapped at zero");
    // SAFETY: the region is zeroed, and is never unmapped. The code was written for its tables.
    let (cache, gates) = unsafe {
        let tables = &*pointer::<Tables>(TABLES_ADDRESS);
        let gates = Gates::read(&mut sections, tables, options.verifies);
        (Cache::beside(start, budget, code, tables, &helpers::ALL), gates)
    };
    let uncompiled = cache.gateway().uncompiled_entry();
    for (method, head) in cache.stored_code().into_iter().flat_map(StoredCode::methods) {
        // SAFETY: the head is that method's, and stays.
        unsafe {
            let state = method_at(method).state;
            state.set_compiled_offset(head.entry_from_call().wrapping_sub(uncompiled));
            state.set_entry_from_frame(if options.verifies { 0 } else { head.entry_from_frame() });
            state.set_countdown(1);
        }
    }
    Ok((cache, gates))
}
