//! Chooses the method that a call runs, in the cases that a vtable alone does not settle.

use dexfmt::reserve::TypeId;
use dexfmt::{InvokeKind, MethodIdx};
use fulmar_object::{Class, DexFile, Kind, Method, Result, Role};

use crate::hierarchy::{Classes, Declared, declared_method};

/// What a virtual or an interface call of `method` runs on an instance of `receiver`.
pub fn select(kind: InvokeKind, method: &Method, receiver: &Class) -> Result<&'static Method> {
    receiver.select(method).map_or_else(|| select_non_public(kind, method, receiver), Ok)
}

/// An interface's method has no public implementation. A virtual call may still run another.
#[cold]
fn select_non_public(
    kind: InvokeKind,
    method: &Method,
    receiver: &Class,
) -> Result<&'static Method> {
    let (interface, signature) = (method.class(), method.signature());
    let declared: Declared = &|class| declared_method(class, &signature);
    let found = fulmar_resolution::select_in_classes(&Classes::default(), receiver, declared);
    match found.filter(|_| receiver.is_subtype_of(interface)) {
        Some(_) if kind == InvokeKind::Interface => {
            let hidden = signature.describe(&format!("{receiver}."));
            Err(Kind::IllegalAccess.because(format_args!("'{hidden}'")))
        }
        Some(hidden) => Ok(hidden.member),
        None => Err(Kind::IncompatibleClassChange.because(format_args!(
            "Class {receiver} does not implement the requested interface {interface}"
        ))),
    }
}

/// What `invoke-super` runs in code of the class `caller`. `None` unless `index` has been resolved
/// to an instance method.
pub fn select_super(file: &DexFile, index: MethodIdx, caller: &Class) -> Option<&'static Method> {
    let method = file.resolved_method(index).filter(|method| !method.is_static())?;
    let is_parent = |class: &Class| caller.superclass.is_some_and(|it| *it == *class);
    // Wherever the search starts, it finds what the superclass declares.
    if is_parent(method.class()) {
        return Some(method);
    }
    let named = match file.symbols.method(index) {
        Some(symbol) => match supertype_with_id(caller, symbol.ok()?.named()) {
            Some(named) => named,
            None => return Some(method),
        },
        None => file.resolved_class(file.dex.method(index).ok()?.class)?,
    };
    // The search would start where resolution did, and find the same.
    let starts_at_named = named.is_interface() || is_parent(named);
    if starts_at_named && method.role() != Role::Inherited {
        return Some(method);
    }
    Some(search_super(method, named, caller).unwrap_or(method))
}

fn supertype_with_id(caller: &Class, id: TypeId) -> Option<&'static Class> {
    let interfaces = caller.interfaces().iter().map(|interface| interface.get());
    caller.superclasses().chain(interfaces).find(|class| class.id() == Some(id))
}

#[inline(never)]
fn search_super(resolved: &Method, named: &Class, caller: &Class) -> Option<&'static Method> {
    let signature = resolved.signature();
    let declared: Declared = &|class| declared_method(class, &signature);
    let found = fulmar_resolution::select_super(&Classes::default(), caller, named, declared);
    let method = found.method()?.member;
    // The superclass's vtable has a method that stands for the conflict.
    if found.is_conflict() { caller.superclass?.select(method) } else { Some(method) }
}
