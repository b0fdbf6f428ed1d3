//! Classes and their members, as linked. All are immortal, and lie at low addresses.
//!
//! Compiled code reads the public fields, at offsets that the recorder takes with `offset_of!`.

mod dispatch;
mod field;
mod method;
mod signature;

use std::fmt;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use dexfmt::{AccessFlags, ClassDef, ClassIdx, Mutf8, Storage};

pub use dexfmt::descriptor::source_name;
pub use field::{Field, storage_size};
pub use method::Method;
pub(crate) use method::Role;
pub use signature::{Selector, Signature};

use crate::heap::Slot;
use crate::loader::DexFile;
use crate::memory::{Low, LowCell, address_of, pointer};

pub const DISPLAY_SIZE: usize = 8;

/// The vtable, an array of method addresses, follows this structure directly.
#[repr(C)]
pub struct Class {
    /// The class's first ancestors from `Object` down, itself included, and then zeros. For an
    /// array these are the arrays of its component's ancestors.
    pub display: [u32; DISPLAY_SIZE],
    /// The supertype outside the display that this class last passed a check for.
    pub last_interface: AtomicU32,
    /// Where a subtype holds this class's address: in its display, or perhaps in `last_interface`.
    pub check_offset: u32,
    pub component: Option<Low<Class>>,
    /// Null until first needed.
    pub mirror: Slot,
    /// With the header, and aligned. For an array, the offset of element 0.
    pub instance_size: u32,
    pub(crate) allocation_size: AtomicU32,
    pub shape: Shape,
    /// For an array, the logarithm of an element's size.
    pub element_shift: u8,
    pub(crate) state: AtomicU8,
    pub vtable_length: u32,
    /// The offsets of an instance's strong references.
    pub(crate) reference_offsets: &'static [u32],
    pub access: AccessFlags,
    pub superclass: Option<Low<Class>>,
    /// Where the last field ends, and a subclass's may begin.
    pub(crate) fields_end: u32,
    pub(crate) array_class: LowCell<Class>,
    /// Absent for arrays and primitive types.
    pub(crate) origin: Option<(Low<DexFile>, ClassIdx)>,
    pub descriptor: Mutf8<'static>,
    /// All that it implements or extends, however indirectly.
    pub interfaces: &'static [Low<Class>],
    /// Those that it declares, in order of index.
    pub fields: &'static [Field],
    /// Those that it declares, in order of index.
    pub methods: &'static [Method],
}

/// What the collector needs to know about instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    Instance,
    SoftReference,
    WeakReference,
    PhantomReference,
    /// A primitive type, which has no instances.
    Primitive,
    PrimitiveArray,
    ObjectArray,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum State {
    Linked,
    Initializing,
    Initialized,
    Failed,
}

impl Class {
    pub const VTABLE_OFFSET: u32 = size_of::<Self>() as u32;
    pub(crate) const LAST_INTERFACE_OFFSET: u32 = std::mem::offset_of!(Self, last_interface) as u32;

    #[inline(always)]
    pub fn address(&self) -> u32 {
        address_of(self)
    }

    #[inline(always)]
    pub fn vtable(&self) -> &'static [Low<Method>] {
        let start = pointer(self.address() + Self::VTABLE_OFFSET);
        // SAFETY: the linker makes every class, and puts this many entries after it.
        unsafe { std::slice::from_raw_parts(start, self.vtable_length as usize) }
    }

    pub fn is_interface(&self) -> bool {
        self.access.contains(AccessFlags::INTERFACE)
    }

    #[inline(always)]
    pub fn is_array(&self) -> bool {
        matches!(self.shape, Shape::PrimitiveArray | Shape::ObjectArray)
    }

    pub fn is_primitive(&self) -> bool {
        self.shape == Shape::Primitive
    }

    /// Whether stack traces leave its frames out, as they do the kernel's and those of lambdas.
    pub fn is_hidden(&self) -> bool {
        self.descriptor.0.starts_with(b"Lfulmar/")
            || self.access.contains(AccessFlags::SYNTHETIC)
                && self.descriptor.to_str_lossy().contains("$$Lambda$")
    }

    /// Whether the static initialiser has run to its end.
    pub fn is_initialized(&self) -> bool {
        self.is_in(State::Initialized)
    }

    /// `instance_size` once instances can be made without a check, and `u32::MAX` until then. It
    /// acquires all that the initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub(crate) fn allocation_size(&self) -> u32 {
        self.allocation_size.load(Ordering::Acquire)
    }

    pub(crate) fn is_in(&self, state: State) -> bool {
        self.state.load(Ordering::Acquire) == state as u8
    }

    /// What an array's elements hold.
    pub fn element_storage(&self) -> Option<Storage> {
        Storage::of_descriptor(self.component?.descriptor.0[0])
    }

    /// Whether the word at `check_offset` settles a check for this class, either way.
    #[inline(always)]
    pub fn is_in_display(&self) -> bool {
        self.check_offset != Self::LAST_INTERFACE_OFFSET
    }

    /// Neither allocates, blocks nor throws.
    #[inline(always)]
    pub fn is_subtype_of(&self, target: &Class) -> bool {
        // SAFETY: `check_offset` is that of a display entry or of `last_interface`.
        let known = unsafe { AtomicU32::from_ptr(pointer(self.address() + target.check_offset)) };
        known.load(Ordering::Relaxed) == target.address()
            || !target.is_in_display() && self.search_supertypes(target)
    }

    #[inline(never)]
    fn search_supertypes(&self, target: &Class) -> bool {
        let found = match (self.component, target.component) {
            _ if self == target => true,
            (Some(ours), Some(theirs)) => ours.is_subtype_of(&theirs),
            _ if target.is_interface() => self.interfaces.iter().any(|ours| **ours == *target),
            _ => self.superclasses().any(|ancestor| ancestor == target),
        };
        if found {
            self.last_interface.store(target.address(), Ordering::Relaxed);
        }
        found
    }

    /// Nearest first, without the class itself.
    pub fn superclasses(&self) -> impl Iterator<Item = &'static Class> + use<> {
        std::iter::successors(self.superclass, |class| class.superclass).map(Low::get)
    }

    pub fn definition(&self) -> Option<(&'static DexFile, ClassDef<'static>)> {
        let (file, index) = self.origin?;
        Some((file.get(), file.dex.class(index).ok()?))
    }

    /// The interfaces that the class names itself, in order.
    pub fn declared_interfaces(&self) -> Vec<&'static Class> {
        let Some((file, definition)) = self.definition() else {
            return self.interfaces.iter().map(|interface| interface.get()).collect();
        };
        let types = definition.interfaces().unwrap_or_default();
        types.iter().filter_map(|ty| file.resolved_class(ty)).collect()
    }

    pub fn source_file(&self) -> Option<Mutf8<'static>> {
        let (file, definition) = self.definition()?;
        file.dex.string(definition.source_file?).ok()
    }

    /// The first declared field of this name.
    pub fn field_named(&self, name: &[u8]) -> Option<&'static Field> {
        let first = self.fields.partition_point(|field| field.name() < Mutf8(name));
        self.fields.get(first).filter(|field| field.name().0 == name)
    }

    /// The first declared method of this name.
    pub fn method_named(&self, name: &str) -> Option<&'static Method> {
        let first = self.methods.partition_point(|method| method.name() < Mutf8(name.as_bytes()));
        self.methods.get(first).filter(|method| method.name() == name)
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The name as `Class.getName` gives it.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self.descriptor.0 {
            [b'[', ..] => self.descriptor.to_str_lossy().replace('/', "."),
            _ => source_name(self.descriptor),
        })
    }
}
