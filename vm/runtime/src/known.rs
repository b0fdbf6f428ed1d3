//! The classes and fields that the VM knows by name. `docs/kernel.md` lists them.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use fulmar_linker::{Alone, Linker};
use fulmar_memory::Low;
use fulmar_object::{Class, FieldOffset, Object, Result, Slot};
use fulmar_threads::JavaThreadFields;

pub struct Known {
    pub class: &'static Class,
    pub string: &'static Class,
    pub byte_array: &'static Class,
    pub int_array: &'static Class,
    pub entry: &'static Class,
    pub(crate) class_address: FieldOffset<AtomicU32>,
    pub string_value: FieldOffset<Slot>,
    pub string_coder: FieldOffset<AtomicU8>,
    pub thread_name: FieldOffset<Slot>,
    pub(crate) java_thread: JavaThreadFields,
}

impl Known {
    pub const CLASSES: [&str; 6] = [
        "Ljava/lang/Class;",
        "Ljava/lang/String;",
        "Ljava/lang/Thread;",
        "[B",
        "[I",
        "Lfulmar/Entry;",
    ];

    pub fn load(linker: &Linker) -> Result<Self> {
        let [class, string, thread, byte_array, int_array, entry] =
            Self::CLASSES.map(|descriptor| linker.load_class(&mut Alone, descriptor.as_bytes()));
        let (class, string, thread) = (class?, string?, thread?);
        Ok(Self {
            class,
            string,
            byte_array: byte_array?,
            int_array: int_array?,
            entry: entry?,
            class_address: FieldOffset::named(class, "address")?,
            string_value: FieldOffset::named(string, "value")?,
            string_coder: FieldOffset::named(string, "coder")?,
            thread_name: FieldOffset::named(thread, "name")?,
            java_thread: JavaThreadFields {
                peer: FieldOffset::named(thread, "peer")?,
                interrupted: FieldOffset::named(thread, "interrupted")?,
            },
        })
    }

    /// Where a `java.lang.Class` holds the address of its class.
    pub fn class_address_offset(&self) -> u32 {
        self.class_address.get()
    }

    /// The class that a `java.lang.Class` stands for, or `None` for any other object.
    #[inline]
    pub fn mirrored_class(&self, object: Object<'_>) -> Option<&'static Class> {
        let address = (object.class() == self.class).then(|| object.field(self.class_address))?;
        // SAFETY: only `Context::mirror` writes the field.
        unsafe { Low::from_address(address.load(Relaxed)) }.map(Low::get)
    }
}
