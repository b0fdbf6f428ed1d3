//! Classes.

use std::fmt;
use std::mem::offset_of;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use dexfmt::descriptor::source_name;
use dexfmt::reserve::TypeId;
use dexfmt::{AccessFlags, ClassDef, ClassIdx, EncodedValue, Mutf8, Storage};
use fulmar_memory::{Low, LowCell, LowSlice, address_of, pointer};

use fulmar_reserve::{KeptEntry, Reserve};

use super::{DexFile, Field, Method};
use crate::object::{FieldOffset, Slot};

pub(crate) const DISPLAY_SIZE: usize = 8;

/// The vtable, an array of method addresses, follows this record directly.
#[repr(C)]
pub struct Class {
    /// The class's first ancestors from `Object` down, itself included. For an array these are the
    /// arrays of its component's ancestors.
    pub(crate) display: [Option<Low<Class>>; DISPLAY_SIZE],
    /// Where a subtype's display holds this class, or else the offset of a word that is no class.
    pub check_offset: u32,
    pub state: Low<ClassState>,
    pub component: Option<Low<Class>>,
    /// With the header, and aligned. For an array, the offset of element 0.
    pub instance_size: u32,
    pub shape: Shape,
    /// For an array, the logarithm of an element's size.
    pub element_shift: u8,
    pub(crate) vtable_length: u16,
    /// The offsets of an instance's strong references.
    pub(crate) reference_offsets: LowSlice<u32>,
    /// Present for soft, weak and phantom references.
    pub reference_fields: Option<Low<ReferenceFields>>,
    pub access: AccessFlags,
    pub superclass: Option<Low<Class>>,
    /// Where the last field ends, and a subclass's may begin.
    pub(crate) fields_end: u32,
    /// Absent for arrays and primitive types.
    pub file: Option<Low<DexFile>>,
    /// Its definition: in the reserve, or else at this index of the file.
    pub(crate) entry: Option<Low<KeptEntry>>,
    pub(crate) index: ClassIdx,
    pub(crate) descriptor: LowSlice<u8>,
    pub(crate) interfaces: LowSlice<Low<Class>>,
    pub(crate) fields: LowSlice<Field>,
    pub(crate) methods: LowSlice<Method>,
}

/// What changes about a class.
#[repr(C)]
pub struct ClassState {
    /// Null until first needed.
    pub mirror: Slot,
    /// `instance_size` once instances can be made without a check, and `u32::MAX` until then.
    allocation_size: AtomicU32,
    /// The supertype outside the display that the class last passed a check for.
    last_supertype: AtomicU32,
    pub(crate) array_class: LowCell<Class>,
    initialization: AtomicU8,
    padding: [u8; 3],
}

impl ClassState {
    pub const ALLOCATION_SIZE_OFFSET: u32 = offset_of!(Self, allocation_size) as u32;
    pub const LAST_SUPERTYPE_OFFSET: u32 = offset_of!(Self, last_supertype) as u32;
    pub const INITIALIZATION_OFFSET: u32 = offset_of!(Self, initialization) as u32;

    pub(crate) fn new(initialization: Initialization) -> Self {
        Self {
            mirror: Slot::null(),
            allocation_size: AtomicU32::new(u32::MAX),
            last_supertype: AtomicU32::new(0),
            array_class: LowCell::empty(),
            initialization: AtomicU8::new(initialization as u8),
            padding: [0; 3],
        }
    }
}

/// The fields of `java.lang.ref.Reference`.
#[repr(C)]
pub struct ReferenceFields {
    pub referent: FieldOffset<Slot>,
    pub queue: FieldOffset<Slot>,
    pub discovered: FieldOffset<Slot>,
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
pub enum Initialization {
    NotStarted,
    Running,
    Done,
    Failed,
}

impl Class {
    pub const VTABLE_OFFSET: u32 = size_of::<Self>() as u32;
    pub const VTABLE_LENGTH_OFFSET: u32 = offset_of!(Self, vtable_length) as u32;
    pub const NOT_IN_DISPLAY: u32 = offset_of!(Self, check_offset) as u32;

    #[inline]
    pub fn descriptor(&self) -> Mutf8<'static> {
        Mutf8(self.descriptor.get())
    }

    /// All that it implements or extends, however indirectly: those that it adds, each before its own
    /// superinterfaces, and then its superclass's.
    #[inline]
    pub fn interfaces(&self) -> &'static [Low<Class>] {
        self.interfaces.get()
    }

    /// Those that it declares, in dex's order: first by name.
    #[inline]
    pub fn fields(&self) -> &'static [Field] {
        self.fields.get()
    }

    /// Those that it declares, in dex's order: first by name.
    #[inline]
    pub fn methods(&self) -> &'static [Method] {
        self.methods.get()
    }

    /// Where an instance has its strong references.
    #[inline]
    pub fn reference_offsets(&self) -> &'static [u32] {
        self.reference_offsets.get()
    }

    /// The class of arrays of this one, if it has been linked.
    #[inline]
    pub fn array_class(&self) -> Option<&'static Class> {
        self.state.array_class.get()
    }

    #[inline(always)]
    pub fn mirror(&self) -> &'static Slot {
        &self.state.get().mirror
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        address_of(self)
    }

    #[inline(always)]
    pub fn vtable(&self) -> &'static [Low<Method>] {
        let start = pointer(self.address() + Self::VTABLE_OFFSET);
        // SAFETY: every class is defined with this many entries after it.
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
        self.descriptor().0.starts_with(b"Lfulmar/")
            || self.access.contains(AccessFlags::SYNTHETIC)
                && self.descriptor().to_str_lossy().contains("$$Lambda$")
    }

    /// Whether the static initialiser has run to its end.
    #[inline]
    pub fn is_initialized(&self) -> bool {
        self.is_in(Initialization::Done)
    }

    /// `instance_size` once instances can be made without a check, and `u32::MAX` until then. It
    /// acquires all that the initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub fn allocation_size(&self) -> u32 {
        self.state.allocation_size.load(Ordering::Acquire)
    }

    #[inline]
    pub fn is_in(&self, stage: Initialization) -> bool {
        self.state.initialization.load(Ordering::Acquire) == stage as u8
    }

    pub fn set_initialization(&self, stage: Initialization) {
        self.state.initialization.store(stage as u8, Ordering::Release);
        let is_concrete = !self.access.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
        if stage == Initialization::Done && is_concrete {
            self.state.allocation_size.store(self.instance_size, Ordering::Release);
        }
    }

    /// What an array's elements hold.
    pub fn element_storage(&self) -> Option<Storage> {
        Storage::of_descriptor(self.component?.descriptor().0[0])
    }

    /// Whether the word at `check_offset` settles a check for this class, either way.
    #[inline(always)]
    pub fn is_in_display(&self) -> bool {
        self.check_offset != Self::NOT_IN_DISPLAY
    }

    /// Neither allocates, blocks nor throws.
    #[inline(always)]
    pub fn is_subtype_of(&self, target: &Class) -> bool {
        // SAFETY: `check_offset` is that of a word of every class.
        let ancestor = unsafe { *pointer::<u32>(self.address() + target.check_offset) };
        ancestor == target.address()
            || !target.is_in_display()
                && (self.state.last_supertype.load(Ordering::Relaxed) == target.address()
                    || self.search_supertypes(target))
    }

    #[inline(never)]
    fn search_supertypes(&self, target: &Class) -> bool {
        let found = match (self.component, target.component) {
            _ if self == target => true,
            (Some(ours), Some(theirs)) => ours.is_subtype_of(&theirs),
            _ if target.is_interface() => self.interfaces().iter().any(|ours| **ours == *target),
            _ => self.superclasses().any(|ancestor| ancestor == target),
        };
        if found {
            self.state.last_supertype.store(target.address(), Ordering::Relaxed);
        }
        found
    }

    /// Whether an array of this class may hold an instance of `class`.
    #[inline(always)]
    pub fn can_hold(&self, class: &Class) -> bool {
        self.component.is_some_and(|component| class.is_subtype_of(&component))
    }

    /// The last entry of the display, other than the class itself.
    pub fn display_parent(&self) -> Option<&'static Class> {
        self.display.into_iter().flatten().map(Low::get).rfind(|&ancestor| ancestor != self)
    }

    /// Nearest first, without the class itself.
    pub fn superclasses(&self) -> impl Iterator<Item = &'static Class> + use<> {
        std::iter::successors(self.superclass, |class| class.superclass).map(Low::get)
    }

    /// Present if a dex file defines it.
    fn definition(&self) -> Option<(&'static DexFile, ClassDef<'static>)> {
        let file = self.file.filter(|_| self.entry.is_none())?.get();
        Some((file, file.dex.class(self.index).ok()?))
    }

    /// Present if a graded file defines it.
    pub fn id(&self) -> Option<TypeId> {
        self.entry.map(|entry| entry.id).or_else(|| {
            let (file, definition) = self.definition()?;
            file.reserve?.container.directory.id(definition.ty)
        })
    }

    /// Where the reserve has its code and its description: in its entry, or in its remainder.
    pub fn reserved_part(&self) -> Option<(&'static Reserve, &'static KeptEntry)> {
        let reserve = self.file?.reserve?;
        let entry = self.entry.map(Low::get).or_else(|| reserve.remainder(self.descriptor()));
        Some((reserve, entry?))
    }

    /// The interfaces that the class names itself, in order.
    pub fn declared_interfaces(&self) -> Vec<&'static Class> {
        let all = self.interfaces().iter().map(|interface| interface.get());
        if let Some(entry) = self.entry {
            let with_id = |id| all.clone().find(|interface| interface.id() == Some(id));
            return entry.parsed().interfaces.filter_map(with_id).collect();
        }
        let Some((file, definition)) = self.definition() else { return all.collect() };
        let types = definition.interfaces().unwrap_or_default();
        types.iter().filter_map(|ty| file.resolved_class(ty)).collect()
    }

    /// In MUTF-8.
    pub fn source_file(&self) -> Option<Vec<u8>> {
        if let Some((file, definition)) = self.definition() {
            return Some(file.dex.string(definition.source_file?).ok()?.0.to_vec());
        }
        let (reserve, entry) = self.reserved_part()?;
        reserve.with_lines(entry, |lines| lines.source_file(self.descriptor()))
    }

    /// The first static fields' initial values, in order. Their indices are those of its file.
    pub fn static_values(&self) -> dexfmt::Result<Vec<EncodedValue<'static>>> {
        if let Some((_, definition)) = self.definition() {
            return definition.static_values()?.iter().collect();
        }
        match self.reserved_part().zip(self.file) {
            Some(((reserve, entry), file)) => reserve.static_values(entry, &file.symbols),
            None => Ok(Vec::new()),
        }
    }

    /// Those that it declares.
    pub fn fields_named<'n>(
        &self,
        name: Mutf8<'n>,
    ) -> impl Iterator<Item = &'static Field> + use<'n> {
        let first = self.fields().partition_point(|field| field.name() < name);
        self.fields()[first..].iter().take_while(move |field| field.name() == name)
    }

    /// Those that it declares.
    pub fn methods_named<'n>(
        &self,
        name: Mutf8<'n>,
    ) -> impl Iterator<Item = &'static Method> + use<'n> {
        let first = self.methods().partition_point(|method| method.name() < name);
        self.methods()[first..].iter().take_while(move |method| method.name() == name)
    }

    /// The first declared field of this name.
    pub fn field_named(&self, name: &[u8]) -> Option<&'static Field> {
        self.fields_named(Mutf8(name)).next()
    }

    /// The first declared method of this name.
    pub fn method_named(&self, name: &str) -> Option<&'static Method> {
        self.methods_named(Mutf8(name.as_bytes())).next()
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
        f.write_str(&match self.descriptor().0 {
            [b'[', ..] => self.descriptor().to_str_lossy().replace('/', "."),
            _ => source_name(self.descriptor()),
        })
    }
}
