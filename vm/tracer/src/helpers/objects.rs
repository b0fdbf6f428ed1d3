//! Type tests, dispatch, locks and hashes.
#![forbid(unsafe_code)]

use fulmar_memory::address_of;
use fulmar_object::{Class, Method, Object};
use fulmar_threads::{Mutator, monitor};

pub(super) extern "C" fn select_interface(class: &Class, method: &Method) -> u32 {
    class.select_interface(method).map_or(0, Method::address)
}

pub(super) extern "C" fn is_instance(class: &Class, object: Option<Object<'_>>) -> u32 {
    object.is_some_and(|object| object.class().is_subtype_of(class)).into()
}

pub(super) extern "C" fn identity_hash(thread: Mutator<'_>, object: Option<Object<'_>>) -> u32 {
    object.map_or(0, |object| monitor::identity_hash(&thread, object))
}

/// Whether the array `to` may hold the references in a range that has been guarded.
pub(super) extern "C" fn can_copy(from: Object<'_>, start: u32, count: u32, to: Object<'_>) -> u32 {
    let (from_class, to_class) = (from.class(), to.class());
    let fits = |component: &Class| {
        let elements = &from.reference_elements()[start as usize..][..count as usize];
        elements
            .iter()
            .filter_map(|slot| slot.get(from.no_gc()))
            .all(|it| it.class().is_subtype_of(component))
    };
    (from_class.is_subtype_of(to_class) || to_class.component.is_some_and(|it| fits(&it))).into()
}

/// Zero if the interpreter must say what is wrong.
pub(super) extern "C" fn select(class: &Class, method: &Method) -> u32 {
    if method.is_virtual() { class.select(method) } else { Some(method) }.map_or(0, address_of)
}

pub(super) extern "C" fn enter_monitor(thread: Mutator<'_>, object: Object<'_>) -> u32 {
    monitor::enter_uncontended(&thread, object).into()
}

pub(super) extern "C" fn exit_monitor(thread: Mutator<'_>, object: Object<'_>) -> u32 {
    monitor::exit(&thread, object).is_ok().into()
}

pub(super) extern "C" fn is_subtype(class: &Class, target: &Class) -> u32 {
    class.is_subtype_of(target).into()
}

pub(super) extern "C" fn can_store(array: Object<'_>, value: Option<Object<'_>>) -> u32 {
    value.is_none_or(|value| array.class().can_hold(value.class())).into()
}
