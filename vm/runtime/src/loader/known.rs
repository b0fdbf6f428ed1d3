//! The classes, fields and entries that the VM knows by name. `docs/kernel.md` lists them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, AtomicU32};

use super::load_class;
use crate::class::{Class, Method};
use crate::fault::{Fault, Kind, Result};
use crate::heap::{FieldOffset, Slot};
use crate::launch::fatal;
use crate::thread::Thread;

pub struct Known {
    pub class: &'static Class,
    pub string: &'static Class,
    pub byte_array: &'static Class,
    pub entry: &'static Class,
    pub class_address: FieldOffset<AtomicU32>,
    pub string_value: FieldOffset<Slot>,
    pub string_coder: FieldOffset<AtomicU8>,
    pub thread_name: FieldOffset<Slot>,
    pub thread_peer: FieldOffset<AtomicU32>,
    pub thread_interrupted: FieldOffset<AtomicU8>,
}

pub struct ReferenceFields {
    pub referent: FieldOffset<Slot>,
    pub queue: FieldOffset<Slot>,
    pub discovered: FieldOffset<Slot>,
}

static KNOWN: OnceLock<Known> = OnceLock::new();
static REFERENCE_FIELDS: OnceLock<ReferenceFields> = OnceLock::new();

impl Known {
    pub fn load(thread: &Thread) -> Result<(), Fault> {
        let load = |descriptor: &str| load_class(thread, descriptor.as_bytes());
        let (class, string) = (load("Ljava/lang/Class;")?, load("Ljava/lang/String;")?);
        let java_thread = load("Ljava/lang/Thread;")?;
        let known = Self {
            class,
            string,
            byte_array: load("[B")?,
            entry: load("Lfulmar/Entry;")?,
            class_address: field(class, "address")?,
            string_value: field(string, "value")?,
            string_coder: field(string, "coder")?,
            thread_name: field(java_thread, "name")?,
            thread_peer: field(java_thread, "peer")?,
            thread_interrupted: field(java_thread, "interrupted")?,
        };
        KNOWN.get_or_init(|| known);
        Ok(())
    }
}

impl ReferenceFields {
    /// Called when `java.lang.ref.Reference` is linked.
    pub(super) fn load(reference: &Class) -> Result<&'static Self, Fault> {
        let fields = Self {
            referent: field(reference, "referent")?,
            queue: field(reference, "queue")?,
            discovered: field(reference, "discovered")?,
        };
        Ok(REFERENCE_FIELDS.get_or_init(|| fields))
    }
}

fn field<T>(class: &Class, name: &str) -> Result<FieldOffset<T>, Fault> {
    let offset = class.field_named(name.as_bytes()).and_then(FieldOffset::of);
    offset.ok_or_else(|| Kind::NoSuchField.because(format_args!("{class}.{name}")))
}

#[inline]
pub fn known() -> &'static Known {
    KNOWN.get().expect("the VM has booted")
}

pub fn reference_fields() -> &'static ReferenceFields {
    REFERENCE_FIELDS.get().expect("a reference's class is linked")
}

/// A static method of `fulmar.Entry`.
pub fn entry(name: &str) -> &'static Method {
    let method = known().entry.method_named(name);
    method.unwrap_or_else(|| fatal(format_args!("the program's library has no Entry.{name}")))
}
