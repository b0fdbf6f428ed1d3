//! Makes the records of classes and members, and their entries in the side tables.

mod draft;
mod layout;

use std::alloc::Layout;
use std::mem::offset_of;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dexfmt::{AccessFlags, ClassIdx, Mutf8, Storage};
use fulmar_core::convention::ArgumentKinds;
use fulmar_core::layout::{FrameHeader, OBJECT_ALIGNMENT, ObjectHeader, elements_offset};
use fulmar_memory::sync::Mutex;
use fulmar_memory::{Arena, Low, LowSlice, SideTable, address_of, fatal, pointer};

pub use draft::{ClassDraft, FieldDraft, MethodDraft, Source, VtableEntry};

use crate::metadata::class::DISPLAY_SIZE;
use crate::metadata::member::{NO_VTABLE_INDEX, Origin};
use crate::metadata::{
    Class, ClassState, DexFile, Field, Initialization, Method, MethodState, Role, Shape,
    storage_size,
};
use crate::object::Slot;

/// One less than the index that stands for none.
pub const MAX_VTABLE_LENGTH: usize = NO_VTABLE_INDEX as usize;
const STATIC_SLOTS_PER_BLOCK: usize = 64;

/// Where one program's classes are.
#[derive(Default)]
pub struct Metadata {
    /// What is written once.
    pub records: Arena,
    /// What changes.
    pub side_tables: Arena,
    static_slots: Mutex<StaticSlots>,
    class_count: AtomicU32,
    method_count: AtomicU32,
}

/// The static fields that hold references lie together, for the collector.
#[derive(Default)]
struct StaticSlots {
    blocks: Vec<&'static [Slot]>,
    unused: &'static [Slot],
}

/// Room for a class and its vtable, to which its members can refer before it is written.
struct Site {
    class: Low<Class>,
    vtable_length: u16,
}

/// What a [`Metadata`] must know to carry on from the records of another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Census {
    static_blocks: LowSlice<LowSlice<Slot>>,
    class_count: u32,
    method_count: u32,
}

impl Metadata {
    pub fn new(records: Arena, side_tables: Arena) -> Self {
        Self { records, side_tables, ..Self::default() }
    }

    /// It lies among the records.
    pub fn census(&self) -> Census {
        let blocks = self.static_roots().into_iter().map(LowSlice::new).collect();
        Census {
            static_blocks: LowSlice::new(self.records.keep_all(blocks)),
            class_count: self.class_count(),
            method_count: self.method_count.load(Relaxed),
        }
    }

    pub fn resume(census: Census) -> Self {
        let blocks = census.static_blocks.get().iter().map(|block| block.get()).collect();
        Self {
            static_slots: Mutex::new(StaticSlots { blocks, unused: &[] }),
            class_count: census.class_count.into(),
            method_count: census.method_count.into(),
            ..Self::default()
        }
    }

    pub fn static_roots(&self) -> Vec<&'static [Slot]> {
        self.static_slots.lock().blocks.clone()
    }

    /// Arrays, primitive types and derived classes do not count.
    pub fn class_count(&self) -> u32 {
        self.class_count.load(Relaxed)
    }

    pub fn used_bytes(&self) -> u64 {
        self.records.used_bytes() + self.side_tables.used_bytes()
    }

    pub fn define(&self, draft: ClassDraft) -> &'static Class {
        let (file, parent) = (draft.file, draft.superclass);
        let (entry, index) = match draft.source {
            Source::Dex(index) => (None, index),
            Source::Reserve(entry) => (Some(Low::new(entry)), ClassIdx(0)),
        };
        self.class_count.fetch_add(1, Relaxed);
        let site = self.reserve(draft.vtable.len());
        let start = parent.map_or(size_of::<ObjectHeader>() as u32, |parent| parent.fields_end);
        let (fields, fields_end) = self.fields(site.class, &draft.fields, start);
        let methods = self.methods(site.class, &draft, fields);

        let inherited = parent.map_or(LowSlice::EMPTY, |parent| parent.reference_offsets);
        let own = fields.iter().filter(|it| it.storage == Storage::Object && !it.is_static());
        let mut offsets: Vec<_> =
            inherited.get().iter().copied().chain(own.map(|it| it.offset)).collect();
        let (shape, reference_fields) = match (draft.weakness, parent) {
            (Some((shape, fields)), _) => {
                offsets.retain(|&offset| offset != fields.referent.get());
                (shape, Some(Low::new(self.records.keep(fields))))
            }
            (None, Some(parent)) => (parent.shape, parent.reference_fields),
            (None, None) => (Shape::Instance, None),
        };
        let class = Class {
            instance_size: fields_end.next_multiple_of(OBJECT_ALIGNMENT),
            reference_offsets: if offsets == inherited.get() {
                inherited
            } else {
                LowSlice::new(self.records.keep_all(offsets))
            },
            reference_fields,
            superclass: parent.map(Low::new),
            fields_end,
            file: Some(Low::new(file)),
            entry,
            index,
            interfaces: LowSlice::new(draft.interfaces),
            fields: LowSlice::new(fields),
            methods: LowSlice::new(methods),
            ..self.blank(draft.descriptor, draft.access, shape)
        };
        let vtable = draft.vtable.iter().map(|entry| match *entry {
            VtableEntry::Inherited(method) => Low::new(method),
            VtableEntry::Declared(position) => Low::new(&methods[position]),
        });
        let may_join_display = !class.is_interface();
        site.write(class, parent, may_join_display, vtable)
    }

    pub fn define_primitive(&self, letter: u8) -> &'static Class {
        let access = AccessFlags::PUBLIC | AccessFlags::FINAL | AccessFlags::ABSTRACT;
        let class = self.blank(self.keep_descriptor(vec![letter]), access, Shape::Primitive);
        self.reserve(0).write(class, None, true, [].into_iter())
    }

    /// `parent` is the nearest supertype that can be in a display. `None` for an array of `void`.
    pub fn define_array(
        &self,
        component: &'static Class,
        object: &'static Class,
        parent: &'static Class,
        interfaces: &'static [Low<Class>],
    ) -> Option<&'static Class> {
        let storage = Storage::of_descriptor(component.descriptor().0[0])?;
        let descriptor = self.keep_descriptor([b"[", component.descriptor().0].concat());
        let access =
            component.access & AccessFlags::PUBLIC | AccessFlags::FINAL | AccessFlags::ABSTRACT;
        let shape =
            if storage == Storage::Object { Shape::ObjectArray } else { Shape::PrimitiveArray };
        let class = Class {
            component: Some(Low::new(component)),
            instance_size: elements_offset(storage),
            element_shift: storage_size(storage).ilog2() as u8,
            superclass: Some(Low::new(object)),
            interfaces: LowSlice::new(interfaces),
            ..self.blank(descriptor, access, shape)
        };
        let (site, vtable) = (self.reserve(object.vtable().len()), object.vtable().iter().copied());
        let array = site.write(class, Some(parent), component.is_in_display(), vtable);
        component.state.array_class.set(array);
        Some(array)
    }

    /// A class without members, which has the methods, the layout and the superclass of `base`.
    pub fn derive(
        &self,
        base: &'static Class,
        descriptor: Vec<u8>,
        interfaces: &'static [Low<Class>],
    ) -> &'static Class {
        assert!(base.shape == Shape::Instance);
        let access = AccessFlags::PUBLIC | AccessFlags::FINAL;
        let class = Class {
            instance_size: base.instance_size,
            reference_offsets: base.reference_offsets,
            superclass: base.superclass,
            fields_end: base.fields_end,
            interfaces: LowSlice::new(interfaces),
            ..self.blank(self.keep_descriptor(descriptor), access, Shape::Instance)
        };
        self.reserve(base.vtable().len()).write(
            class,
            Some(base),
            true,
            base.vtable().iter().copied(),
        )
    }

    /// An abstract method of `class`, with the signature of `model`.
    pub fn stand_in(
        &self,
        model: &'static Method,
        role: Role,
        class: &'static Class,
    ) -> &'static Method {
        let draft = MethodDraft {
            signature: model.signature(),
            access: model.access | AccessFlags::ABSTRACT,
            selector: model.selector,
            origin: Origin::StandIn { role, _padding: 0, model: Low::new(model) },
            registers: model.ins,
            ins: model.ins,
        };
        let state = self.side_tables.keep(MethodState::default());
        self.records.keep(self.method(model.file.get(), Low::new(class), &draft, state))
    }

    fn keep_descriptor(&self, text: Vec<u8>) -> Mutf8<'static> {
        Mutf8(self.records.keep_all(text))
    }

    fn reserve(&self, vtable_length: usize) -> Site {
        assert!(vtable_length <= MAX_VTABLE_LENGTH);
        let size = size_of::<Class>() + vtable_length * size_of::<Low<Method>>();
        // Compiled code marks a card by storing the low byte of an aligned address.
        let layout = Layout::from_size_align(size, OBJECT_ALIGNMENT as usize).expect("it is small");
        let address = self.records.zeroed(layout).as_ptr().expose_provenance() as u32;
        // SAFETY: nothing reads the class until `Site::write` has put it there.
        let class = unsafe { Low::from_address(address) }.expect("it is not null");
        Site { class, vtable_length: vtable_length as u16 }
    }

    fn blank(&self, descriptor: Mutf8<'static>, access: AccessFlags, shape: Shape) -> Class {
        let has_initializer =
            !matches!(shape, Shape::Primitive | Shape::PrimitiveArray | Shape::ObjectArray);
        let stage = if has_initializer { Initialization::NotStarted } else { Initialization::Done };
        Class {
            display: [None; DISPLAY_SIZE],
            check_offset: Class::NOT_IN_DISPLAY,
            state: Low::new(self.side_tables.keep(ClassState::new(stage))),
            component: None,
            instance_size: 0,
            shape,
            element_shift: 0,
            vtable_length: 0,
            reference_offsets: LowSlice::EMPTY,
            reference_fields: None,
            access,
            superclass: None,
            fields_end: 0,
            file: None,
            entry: None,
            index: ClassIdx(0),
            descriptor: LowSlice::new(descriptor.0),
            interfaces: LowSlice::EMPTY,
            fields: LowSlice::EMPTY,
            methods: LowSlice::EMPTY,
        }
    }

    /// Also gives where the last instance field ends.
    fn fields(
        &self,
        class: Low<Class>,
        drafts: &[FieldDraft],
        start: u32,
    ) -> (&'static [Field], u32) {
        let (mut instance, mut statics) = (Vec::new(), Vec::new());
        let mut fields = Vec::with_capacity(drafts.len());
        for draft @ &FieldDraft { access, place, storage, .. } in drafts {
            let mut offset = 0;
            match (draft.is_static(), storage) {
                (false, _) => instance.push((fields.len(), storage)),
                (true, Storage::Object) => offset = address_of(self.static_slot()),
                (true, _) => statics.push((fields.len(), storage)),
            }
            fields.push(Field { offset, access, class, place, storage, padding: [0; 3] });
        }
        let end = layout::pack(&instance, start, |at, offset| fields[at].offset = offset);
        let size = layout::pack(&statics, 0, |at, offset| fields[at].offset = offset);
        if size > 0 {
            let block = self.side_tables.keep_all(vec![0u64; size.div_ceil(8) as usize]);
            statics.iter().for_each(|&(at, _)| fields[at].offset += address_of(block));
        }
        (self.records.keep_all(fields), end)
    }

    fn static_slot(&self) -> &'static Slot {
        let slots = &mut *self.static_slots.lock();
        if slots.unused.is_empty() {
            slots.unused = self.side_tables.keep([const { Slot::null() }; STATIC_SLOTS_PER_BLOCK]);
            slots.blocks.push(slots.unused);
        }
        slots.unused.split_off_first().expect("a block is not empty")
    }

    fn methods(
        &self,
        class: Low<Class>,
        draft: &ClassDraft,
        fields: &[Field],
    ) -> &'static [Method] {
        let has_finals = fields.iter().any(|field| field.is_final() && !field.is_static());
        let states = self
            .side_tables
            .keep_all(draft.methods.iter().map(|_| MethodState::default()).collect());
        let file = draft.file;
        let record = |(draft, state): (&MethodDraft, _)| Method {
            publishes_finals: has_finals && draft.access.contains(AccessFlags::CONSTRUCTOR),
            ..self.method(file, class, draft, state)
        };
        let mut methods: Vec<_> = draft.methods.iter().zip(states).map(record).collect();
        for (entry, index) in draft.vtable.iter().zip(0..) {
            if let VtableEntry::Declared(position) = *entry {
                methods[position].vtable_index = index;
            }
        }
        self.records.keep_all(methods)
    }

    fn method(
        &self,
        file: &'static DexFile,
        class: Low<Class>,
        draft: &MethodDraft,
        state: &'static MethodState,
    ) -> Method {
        let number = self.method_count.fetch_add(1, Relaxed);
        if number == SideTable::<()>::CAPACITY {
            fatal(format_args!("the program has loaded more than {number} methods"));
        }
        let (&result_letter, parameters) =
            draft.signature.shorty().split_first().unwrap_or((&b'V', &[]));
        let has_receiver = !draft.access.contains(AccessFlags::STATIC);
        Method {
            state: Low::new(state),
            frame_size: size_of::<FrameHeader>() as u32 + 4 * u32::from(draft.registers),
            file: Low::new(file),
            class,
            selector: draft.selector,
            access: draft.access,
            number,
            origin: draft.origin,
            vtable_index: NO_VTABLE_INDEX,
            ins: draft.ins,

            publishes_finals: false,

            result_letter,
            argument_kinds: ArgumentKinds::of(has_receiver, parameters),
        }
    }
}

impl Site {
    /// Completes the class with its display and its vtable.
    fn write(
        self,
        mut class: Class,
        display_parent: Option<&Class>,
        may_join_display: bool,
        vtable: impl ExactSizeIterator<Item = Low<Method>>,
    ) -> &'static Class {
        class.display = display_parent.map_or(class.display, |parent| parent.display);
        if may_join_display && let Some(depth) = class.display.iter().position(Option::is_none) {
            class.display[depth] = Some(self.class);
            class.check_offset = (offset_of!(Class, display) + 4 * depth) as u32;
        }
        assert!(vtable.len() == usize::from(self.vtable_length));
        class.vtable_length = self.vtable_length;
        let entries = pointer::<Low<Method>>(self.class.address() + Class::VTABLE_OFFSET);
        // SAFETY: the site has room for the class and then its vtable, and nothing has read it.
        unsafe {
            pointer::<Class>(self.class.address()).write(class);
            vtable.enumerate().for_each(|(index, method)| entries.add(index).write(method));
        }
        self.class.get()
    }
}

// A packer on any machine must be able to write them for a device.
const _: () =
    assert!(size_of::<Class>() == 120 && size_of::<Method>() == 44 && size_of::<Field>() == 20);
