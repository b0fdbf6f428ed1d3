//! Takes up the code that the packer has compiled [ahead of time](crate::ahead).
//!
//! The code is mapped a second time, at the address that it was compiled for. There it shares no page with
//! the initial objects, which are writable, and its branches reach the cache.
//!
//! ```text
//! the cache │ stored code │ its tables │ prepared tables │ the packed file: …, stored code, its records, …
//! ```

mod gates;
mod pages;
mod watch;
mod watchdog;

use std::io;
use std::ptr::NonNull;

use fulmar_jit::{Architecture, Cache, MAX_CACHE_BYTES, SectionReader, StoredCode, Tables};
use fulmar_linker::Program;
use fulmar_memory::{Region, pointer};

use crate::addresses::method_at;
use crate::helpers;
use crate::options::Options;
pub(crate) use gates::{Dependant, Gate, Gates};
pub(crate) use pages::Copies;
pub(crate) use watch::{Reach, StoredWatch};

/// A multiple of any page's size.
const ALIGNMENT: usize = 64 << 10;
pub(crate) const TABLES_ADDRESS: u32 =
    fulmar_linker::TABLES_ADDRESS - size_of::<Tables>().next_multiple_of(ALIGNMENT) as u32;
/// A digest of the VM's sources.
const VERSION: u32 = include!(concat!(env!("OUT_DIR"), "/version.rs"));

/// The most that the packer may store. With the cache, it must lie within a branch's reach.
pub const MAX_STORED_BYTES: usize = 4 << 20;

/// Maps part of the program again, as executable, at an address that is as far into a page.
///
/// # Safety
/// The pages there are the caller's to replace.
pub type MapCode = unsafe fn(&'static [u8], u32) -> io::Result<()>;

/// Why stored code is ignored.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("it is for another target, or another version of the VM")]
    Foreign,
    #[error("an option restricts the compiler")]
    Restricted,

    #[error("it cannot be mapped: {0}")]
    Refused(#[from] io::Error),
}

/// The first section, whose form never changes.
pub(crate) fn stamp(architecture: Architecture) -> [u32; 2] {
    [VERSION, architecture as u32]
}

/// Where code will run that lies at `place` in the program's mapping, and has at most `size` bytes.
pub(crate) fn code_address(place: u32, size: usize) -> u32 {
    TABLES_ADDRESS - (size + ALIGNMENT).next_multiple_of(ALIGNMENT) as u32
        + place % ALIGNMENT as u32
}

/// The cache that starts with the program's stored code, and that code's gates.
pub(crate) fn take_up(
    program: &Program,
    options: &Options,
    map_code: MapCode,
) -> Result<(Cache, Gates), Unusable> {
    let mut sections = SectionReader::new(program.stored_code());
    let own_stamp = Architecture::NATIVE.map(stamp).ok_or(Unusable::Foreign)?;
    if sections.bytes() != bytemuck::bytes_of(&own_stamp) {
        return Err(Unusable::Foreign);
    }
    if options.restricts_compiler() {
        return Err(Unusable::Restricted);
    }
    // SAFETY: the stamp shows that this build has written the sections.
    let (code, writes) = unsafe { (StoredCode::read(&mut sections), sections.items()) };
    let address = code.addresses().start;
    let cache_end = address - address % ALIGNMENT as u32;
    let budget = options.cache_bytes.min(MAX_CACHE_BYTES - (TABLES_ADDRESS - cache_end) as usize);
    let start = cache_end - budget.next_multiple_of(ALIGNMENT) as u32;
    let region = Region::reserve_at(start, (fulmar_linker::TABLES_ADDRESS - start) as usize)?;
    // SAFETY: the pages are in the region.
    unsafe { map_code(code.code(), address) }?;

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
