//! Finds, links and initialises classes, each when it is first needed.
//!
//! Loading runs no Java code and takes nothing from the heap, but it is a safepoint.

mod dex_file;
mod format;
mod initialize;
mod known;
mod layout;
mod link;
mod resolve;
mod select;
mod vtable;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dexfmt::{Mutf8, Packed};

pub use dex_file::DexFile;
pub use initialize::initialize;
pub use known::{Known, ReferenceFields, entry, known, reference_fields};
pub use select::select;

use crate::class::Class;
use crate::fault::{Fault, Kind, Result};
use crate::sync::Mutex;
use crate::thread::Thread;
use link::Linker;

/// The newest version of the kernel's interface that this VM implements.
pub const INTERFACE_VERSION: u32 = 2;

pub struct Program {
    pub bytes: &'static [u8],
    pub packed: Packed<'static>,
    pub files: Vec<&'static DexFile>,
}

static PROGRAM: OnceLock<Program> = OnceLock::new();
static LINKER: Mutex<Linker> = Mutex::new(Linker::new());
static LOADED_COUNT: AtomicU32 = AtomicU32::new(0);

/// Makes `bytes`, which lie at a low address, the program.
pub fn open(bytes: &'static [u8]) -> dexfmt::Result<()> {
    let packed = Packed::open(bytes, INTERFACE_VERSION)?;
    let files = packed.dex_files().map(|dex| dex.map(DexFile::new)).collect::<Result<_, _>>()?;
    PROGRAM.get_or_init(|| Program { bytes, packed, files });
    Ok(())
}

pub fn program() -> &'static Program {
    PROGRAM.get().expect("the program is opened first")
}

pub fn loaded_count() -> u32 {
    LOADED_COUNT.load(Relaxed)
}

/// The class, array or primitive type with this descriptor, or `None` if the program has none.
pub fn find_class(thread: &Thread, descriptor: &[u8]) -> Result<Option<&'static Class>, Fault> {
    with_linker(thread, |linker| linker.find(thread, descriptor))
}

/// As [`find_class`], where absence is a `NoClassDefFoundError`.
pub fn load_class(thread: &Thread, descriptor: &[u8]) -> Result<&'static Class, Fault> {
    find_class(thread, descriptor)?.ok_or_else(|| missing(descriptor))
}

pub fn array_of(thread: &Thread, component: &'static Class) -> Result<&'static Class, Fault> {
    match component.array_class.get() {
        Some(array) => Ok(array),
        None => with_linker(thread, |linker| linker.array_of(thread, component)),
    }
}

/// A class without members that implements `interfaces`, with the methods and the superclass of `base`.
pub fn derive_class(
    thread: &Thread,
    base: &'static Class,
    descriptor: Vec<u8>,
    interfaces: &[&'static Class],
) -> &'static Class {
    with_linker(thread, |_| link::derive(base, descriptor, interfaces))
}

fn missing(descriptor: &[u8]) -> Fault {
    let name = descriptor.strip_prefix(b"L").and_then(|name| name.strip_suffix(b";"));
    Kind::NoClassDefFound.because(Mutf8(name.unwrap_or(descriptor)))
}

fn with_linker<T>(thread: &Thread, work: impl FnOnce(&mut Linker) -> T) -> T {
    // The holder may stop the world, for the JIT, so waiting for it must be a safepoint.
    work(&mut LINKER.try_lock().unwrap_or_else(|| thread.blocking(|| LINKER.lock())))
}
