//! Builds a [`Class`] from its definition, its component type or its letter.

use std::alloc::Layout;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use dexfmt::{AccessFlags, ClassData, ClassIdx, Error, Mutf8, Storage, TypeIdx};
use fulmar_core::layout::{OBJECT_ALIGNMENT, ObjectHeader, elements_offset};

use super::vtable::{Selectors, Vtable, package};
use super::{DexFile, LOADED_COUNT, ReferenceFields, layout, missing, program, reference_fields};
use crate::class::{Class, DISPLAY_SIZE, Method, Shape, State, source_name, storage_size};
use crate::fault::{Fault, Kind, Result};
use crate::heap::Slot;
use crate::jit;
use crate::memory::{Low, LowCell, arena, pointer};
use crate::thread::Thread;

const PRIMITIVES: &[u8; 9] = b"ZBCSIJFDV";
const MAX_DIMENSIONS: usize = 255;
const OBJECT: &[u8] = b"Ljava/lang/Object;";
const ARRAY_INTERFACES: [&[u8]; 2] = [b"Ljava/lang/Cloneable;", b"Ljava/io/Serializable;"];

type Linked = Result<&'static Class, Fault>;

pub(super) struct Linker {
    selectors: Selectors,
    primitives: [Option<&'static Class>; PRIMITIVES.len()],
    /// The classes whose supertypes are being loaded.
    unfinished: Vec<Mutf8<'static>>,
}

impl Linker {
    pub(super) const fn new() -> Self {
        Self {
            selectors: Selectors::new(),
            primitives: [None; PRIMITIVES.len()],
            unfinished: Vec::new(),
        }
    }

    pub(super) fn resolve(
        &mut self,
        thread: &Thread,
        file: &'static DexFile,
        ty: TypeIdx,
    ) -> Linked {
        let cell = file.classes.get(ty.as_usize()).ok_or(Error::Index("type", ty.0))?;
        if let Some(class) = cell.get() {
            return Ok(class);
        }
        let descriptor = file.dex.descriptor(ty)?;
        let class = match file.dex.find_class(ty) {
            Some(_) if self.unfinished.contains(&descriptor) => {
                return Err(Kind::ClassCircularity.because(source_name(descriptor)));
            }
            Some(_) if thread.is_native_stack_full() => return Err(Fault::StackOverflow),
            Some(index) => {
                self.unfinished.push(descriptor);
                let class = self.define(thread, file, index, descriptor);
                self.unfinished.pop();
                class?
            }
            None => self.find(thread, descriptor.0)?.ok_or_else(|| missing(descriptor.0))?,
        };
        cell.set(class);
        Ok(class)
    }

    pub(super) fn find(
        &mut self,
        thread: &Thread,
        descriptor: &[u8],
    ) -> Result<Option<&'static Class>, Fault> {
        let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
        let element = match &descriptor[dimensions..] {
            _ if dimensions > MAX_DIMENSIONS => None,
            b"V" if dimensions > 0 => None,
            &[letter] => self.primitive(letter),
            name => {
                let definition = program().files.iter().find_map(|&file| {
                    let ty = file.dex.find_type(name)?;
                    file.dex.find_class(ty).map(|_| (file, ty))
                });
                definition.map(|(file, ty)| self.resolve(thread, file, ty)).transpose()?
            }
        };
        let wrap = |element| (0..dimensions).try_fold(element, |it, _| self.array_of(thread, it));
        element.map(wrap).transpose()
    }

    fn primitive(&mut self, letter: u8) -> Option<&'static Class> {
        let position = PRIMITIVES.iter().position(|&other| other == letter)?;
        Some(self.primitives[position].get_or_insert_with(|| {
            let access = AccessFlags::PUBLIC | AccessFlags::FINAL | AccessFlags::ABSTRACT;
            let descriptor = Mutf8(&PRIMITIVES[position..=position]);
            let class =
                Class { state: initialized(), ..blank(descriptor, access, Shape::Primitive) };
            finish(class, None, true, &[])
        }))
    }

    pub(super) fn array_of(&mut self, thread: &Thread, component: &'static Class) -> Linked {
        if let Some(array) = component.array_class.get() {
            return Ok(array);
        }
        let storage = Storage::of_descriptor(component.descriptor.0[0]);
        let storage = storage.ok_or_else(|| missing(b"[V"))?;
        let object = self.find(thread, OBJECT)?.ok_or_else(|| missing(OBJECT))?;
        // The nearest supertype that can be in a display.
        let parent = match display_parent(component) {
            Some(parent) => self.array_of(thread, parent)?,
            None => object,
        };
        let mut interfaces = Vec::new();
        for descriptor in ARRAY_INTERFACES {
            interfaces.extend(self.find(thread, descriptor)?.map(Low::new));
        }
        let descriptor = Mutf8(arena::keep_all([b"[", component.descriptor.0].concat()));
        let visibility = component.access & AccessFlags::PUBLIC;
        let shape =
            if storage == Storage::Object { Shape::ObjectArray } else { Shape::PrimitiveArray };
        let class = Class {
            component: Some(Low::new(component)),
            instance_size: elements_offset(storage),
            element_shift: storage_size(storage).ilog2() as u8,
            state: initialized(),
            superclass: Some(Low::new(object)),
            interfaces: arena::keep_all(interfaces),
            ..blank(descriptor, visibility | AccessFlags::FINAL | AccessFlags::ABSTRACT, shape)
        };
        let array = finish(class, Some(parent), component.is_in_display(), object.vtable());
        component.array_class.set(array);
        Ok(array)
    }

    fn define(
        &mut self,
        thread: &Thread,
        file: &'static DexFile,
        index: ClassIdx,
        descriptor: Mutf8<'static>,
    ) -> Linked {
        let definition = file.dex.class(index)?;
        let parent = definition.superclass.map(|ty| self.resolve(thread, file, ty)).transpose()?;
        let declared = definition.interfaces()?.iter().map(|ty| self.resolve(thread, file, ty));
        let declared = declared.collect::<Result<Vec<_>, _>>()?;
        check_supertypes(descriptor, parent, &declared)?;
        if definition.access.contains(AccessFlags::UNPERMITTED) {
            let class = source_name(descriptor);
            let message = format_args!("class {class} is not permitted by its sealed supertype");
            return Err(Kind::IncompatibleClassChange.because(message));
        }
        if !definition.access.contains(AccessFlags::LIBRARY) {
            let mut supertypes = parent.iter().chain(&declared);
            supertypes.try_for_each(|supertype| check_access(descriptor, supertype))?;
        }
        let inherited = parent.map_or(&[][..], |parent| parent.interfaces);
        let interfaces = all_interfaces(&declared, inherited);

        let data = definition.data()?;
        let start = parent.map_or(size_of::<ObjectHeader>() as u32, |parent| parent.fields_end);
        let (fields, fields_end) = layout::place_fields(file, &data, start)?;
        let has_finals = fields.iter().any(|field| field.is_final() && !field.is_static());
        let mut class = Class {
            instance_size: fields_end.next_multiple_of(OBJECT_ALIGNMENT),
            superclass: parent.map(Low::new),
            fields_end,
            origin: Some((Low::new(file), index)),
            interfaces,
            fields: arena::keep_all(fields),
            methods: self.methods(file, &data, has_finals)?,
            ..blank(descriptor, definition.access, Shape::Instance)
        };
        super::format::check(&class, &definition)?;
        describe_references(&mut class)?;

        let class = if class.is_interface() {
            finish(class, parent, false, &[])
        } else {
            let added = interfaces.len() - inherited.len();
            let inherited = parent.map_or(&[][..], Class::vtable);
            let vtable = Vtable::build(descriptor, inherited, class.methods, interfaces, added)?;
            for method in vtable.overridden {
                if !method.overridden.swap(true, Ordering::SeqCst) {
                    jit::assumption_broken(
                        thread,
                        method,
                        format_args!("{method} has been overridden"),
                    );
                }
            }
            finish(class, parent, true, &vtable.entries)
        };
        LOADED_COUNT.fetch_add(1, Ordering::Relaxed);
        log::info!(target: "class", "loaded {class}");
        Ok(class)
    }

    fn methods(
        &mut self,
        file: &'static DexFile,
        data: &ClassData<'_>,
        has_finals: bool,
    ) -> Result<&'static [Method], Fault> {
        let count = data.direct_method_count + data.virtual_method_count;
        let mut methods = Vec::with_capacity(count as usize);
        for encoded in data.methods() {
            let mut method = Method::new(file, encoded?)?;
            let direct = AccessFlags::STATIC | AccessFlags::PRIVATE | AccessFlags::CONSTRUCTOR;
            if !method.access.intersects(direct) {
                method.selector = Some(self.selectors.of(&method));
            }
            method.publishes_finals =
                has_finals && method.access.contains(AccessFlags::CONSTRUCTOR);
            methods.push(method);
        }
        let virtuals = methods.split_off(data.direct_method_count as usize);
        Ok(arena::keep_all(layout::merge(methods, virtuals, Method::index)))
    }
}

pub(super) fn derive(
    base: &'static Class,
    descriptor: Vec<u8>,
    interfaces: &[&'static Class],
) -> &'static Class {
    let access = AccessFlags::PUBLIC | AccessFlags::FINAL;
    let class = Class {
        instance_size: base.instance_size,
        reference_offsets: base.reference_offsets,
        superclass: base.superclass,
        fields_end: base.fields_end,
        interfaces: all_interfaces(interfaces, base.interfaces),
        ..blank(Mutf8(arena::keep_all(descriptor)), access, Shape::Instance)
    };
    finish(class, Some(base), true, base.vtable())
}

fn initialized() -> AtomicU8 {
    AtomicU8::new(State::Initialized as u8)
}

fn blank(descriptor: Mutf8<'static>, access: AccessFlags, shape: Shape) -> Class {
    Class {
        display: [0; DISPLAY_SIZE],
        last_interface: AtomicU32::new(0),
        check_offset: Class::LAST_INTERFACE_OFFSET,
        component: None,
        mirror: Slot::null(),
        instance_size: 0,
        allocation_size: AtomicU32::new(u32::MAX),
        shape,
        element_shift: 0,
        state: AtomicU8::new(State::Linked as u8),
        vtable_length: 0,
        reference_offsets: &[],
        access,
        superclass: None,
        fields_end: 0,
        array_class: LowCell::empty(),
        origin: None,
        descriptor,
        interfaces: &[],
        fields: &[],
        methods: &[],
    }
}

/// Moves the class to its address, with its display and its vtable.
fn finish(
    mut class: Class,
    display_parent: Option<&Class>,
    may_join_display: bool,
    vtable: &[Low<Method>],
) -> &'static Class {
    let (layout, _) = Layout::new::<Class>().extend(Layout::for_value(vtable)).expect("small");
    let address = arena::zeroed(layout);
    class.display = display_parent.map_or(class.display, |parent| parent.display);
    if may_join_display && let Some(depth) = class.display.iter().position(|&entry| entry == 0) {
        class.display[depth] = address;
        class.check_offset = (std::mem::offset_of!(Class, display) + 4 * depth) as u32;
    }
    class.vtable_length = vtable.len() as u32;
    // SAFETY: the memory is fresh and immortal, with room for the class and then its vtable.
    let class = unsafe {
        pointer::<Class>(address).write(class);
        let entries = pointer(address + Class::VTABLE_OFFSET);
        std::ptr::copy_nonoverlapping(vtable.as_ptr(), entries, vtable.len());
        &*pointer::<Class>(address)
    };
    class.fields.iter().for_each(|field| field.class.set(class));
    class.methods.iter().for_each(|method| method.class.set(class));
    class
}

/// The last entry of the display, other than the class itself.
fn display_parent(class: &Class) -> Option<&'static Class> {
    let mut ancestors = class.display.into_iter().filter(|&entry| entry != class.address());
    // SAFETY: a display holds classes and zeros.
    unsafe { Low::from_address(ancestors.rfind(|&entry| entry != 0)?) }.map(Low::get)
}

fn check_supertypes(
    descriptor: Mutf8<'_>,
    parent: Option<&Class>,
    interfaces: &[&Class],
) -> Result<(), Fault> {
    let problem = match (parent, interfaces.iter().find(|it| !it.is_interface())) {
        (None, _) if descriptor.0 != OBJECT => "has no superclass".to_owned(),
        (Some(parent), _) if parent.is_interface() => {
            format!("has interface {parent} as super class")
        }
        (Some(parent), _) if parent.access.contains(AccessFlags::FINAL) => {
            format!("cannot inherit from final class {parent}")
        }
        (_, Some(class)) => format!("can not implement {class}, because it is not an interface"),
        _ => return Ok(()),
    };
    Err(Kind::IncompatibleClassChange
        .because(format!("class {} {problem}", source_name(descriptor))))
}

fn check_access(descriptor: Mutf8<'_>, supertype: &Class) -> Result<(), Fault> {
    if supertype.access.contains(AccessFlags::PUBLIC)
        || package(supertype.descriptor) == package(descriptor)
    {
        return Ok(());
    }
    let role = if supertype.is_interface() { "superinterface" } else { "superclass" };
    let class = source_name(descriptor);
    Err(Kind::IllegalAccess.because(format!("class {class} cannot access its {role} {supertype}")))
}

/// Those that the class adds, each before its own superinterfaces, and then the inherited ones.
fn all_interfaces(
    declared: &[&'static Class],
    inherited: &'static [Low<Class>],
) -> &'static [Low<Class>] {
    let mut added = Vec::new();
    for &interface in declared {
        for &interface in [Low::new(interface)].iter().chain(interface.interfaces) {
            if !added.contains(&interface) && !inherited.contains(&interface) {
                added.push(interface);
            }
        }
    }
    if added.is_empty() {
        return inherited;
    }
    added.extend(inherited);
    arena::keep_all(added)
}

/// Tells the collector where an instance's references are, and how strongly it holds its referent.
fn describe_references(class: &mut Class) -> Result<(), Fault> {
    let inherited = class.superclass.map_or(&[][..], |parent| parent.reference_offsets);
    let own = class.fields.iter().filter(|it| it.storage == Storage::Object && !it.is_static());
    let mut offsets: Vec<_> = inherited.iter().copied().chain(own.map(|it| it.offset)).collect();
    class.shape = class.superclass.map_or(Shape::Instance, |parent| parent.shape);
    let weakness = match class.descriptor.0.strip_prefix(b"Ljava/lang/ref/") {
        Some(b"Reference;") => ReferenceFields::load(class).map(|_| None)?,
        Some(b"SoftReference;") => Some(Shape::SoftReference),
        Some(b"WeakReference;") => Some(Shape::WeakReference),
        Some(b"PhantomReference;") => Some(Shape::PhantomReference),
        _ => None,
    };
    if let Some(shape) = weakness {
        class.shape = shape;
        offsets.retain(|&offset| offset != reference_fields().referent.get());
    }
    class.reference_offsets =
        if offsets == inherited { inherited } else { arena::keep_all(offsets) };
    Ok(())
}
