//! The VM in which the packer runs initialisers. Its objects never move.

#![allow(unsafe_code)]

use anyhow::Result;
use dexfmt::Dex;
use dexfmt::model::{FieldRef, Str, Type};
use fulmar_linker::Program;
use fulmar_memory::Arena;
use fulmar_object::{Class, Field, NoGc, Object, Slot};
use fulmar_runtime::{Settings, StartError, Vm};

pub const HEAP_BYTES: u32 = 32 << 20;
const STACK_BYTES: u32 = 256 << 10;

// SAFETY: the heap is pinned.
pub const PINNED: NoGc<'static> = unsafe { NoGc::assume() };

pub type Pinned = Object<'static>;

/// `None` if the program has no class library to speak of.
pub fn start(files: &[Dex<'_>]) -> Result<Option<&'static Vm>> {
    let arena = Arena::default();
    let copy = |dex: &Dex<'_>| {
        let copy = Dex::parse(arena.keep_aligned(dex.bytes(), align_of::<u64>()))?;
        Ok(copy.with_class_table(dex.class_table().to_vec().leak()))
    };
    let files: Vec<_> = files.iter().map(copy).collect::<Result<_>>()?;
    let settings = Settings {
        heap_limit: Some(HEAP_BYTES),
        stack_size: STACK_BYTES,
        stress_interval: None,
        // The VM runs no code of its own accord: initialising a class only sets its constants.
        interpreter: |_, _, _| Ok(0),
        jit: None,
        natives: fulmar_natives::TABLES.to_vec(),
    };
    match Vm::new(Program::of_classes(&files), settings) {
        Ok(vm) => Ok(Some(vm.threads.heap.pin().map(|()| vm)?)),
        Err(StartError::BrokenLibrary(_)) => Ok(None),
        Err(StartError::NoHeap(error)) => Err(error.into()),
    }
}

pub fn pinned(object: Object<'_>) -> Pinned {
    // SAFETY: it is an object, and will stay where it is.
    unsafe { Object::from_address(object.address(), PINNED) }.expect("it is not null")
}

/// All of an object's references. It is no `java.lang.ref.Reference`.
pub fn slots(object: Pinned) -> impl Iterator<Item = &'static Slot> {
    object.strong_fields().chain(object.reference_elements())
}

pub fn statics(class: &Class) -> impl Iterator<Item = &'static Field> + use<> {
    class.fields().iter().filter(|field| field.is_static())
}

pub fn type_of(class: &Class) -> Type {
    Type(Str::from_mutf8(class.descriptor().0))
}

pub fn field_ref(field: &Field) -> FieldRef {
    let [name, ty] = [field.name(), field.descriptor()].map(|text| Str::from_mutf8(text.0));
    FieldRef::new(type_of(field.class()), name, Type(ty))
}

/// The classes that are initialised before this one (JVMS 5.5).
pub fn initialized_first(class: &Class) -> Vec<&'static Class> {
    if class.is_interface() {
        return Vec::new();
    }
    let has_defaults =
        |it: &&Class| it.methods().iter().any(|it| !it.is_static() && !it.is_abstract());
    let interfaces = class.interfaces().iter().map(|it| it.get()).filter(has_defaults);
    class.superclasses().take(1).chain(interfaces).collect()
}
