//! Chooses the method that a call runs, in the cases that a vtable alone does not settle (JVMS 5.4.6).

use dexfmt::{InvokeKind, MethodIdx};

use fulmar_object::{Class, DexFile, Kind, Method, Result, Role};

use crate::resolve::superinterface_method;

/// What a virtual or an interface call of `method` runs on an instance of `receiver`.
pub fn select(kind: InvokeKind, method: &Method, receiver: &Class) -> Result<&'static Method> {
    if let Some(selected) = receiver.select(method) {
        return Ok(selected);
    }
    let interface = method.class();
    match non_public_override(receiver, method).filter(|_| receiver.is_subtype_of(interface)) {
        Some(hidden) if kind == InvokeKind::Interface => {
            let hidden = hidden.signature().describe(&format!("{receiver}."));
            Err(Kind::IllegalAccess.because(format_args!("'{hidden}'")))
        }
        Some(hidden) => Ok(hidden),
        None => Err(Kind::IncompatibleClassChange.because(format_args!(
            "Class {receiver} does not implement the requested interface {interface}"
        ))),
    }
}

/// Each package may have its own, and the one in the lowest class counts.
fn non_public_override(receiver: &Class, method: &Method) -> Option<&'static Method> {
    let entries = receiver.vtable().iter().filter(|entry| entry.selector == method.selector);
    entries.map(|entry| entry.get()).max_by_key(|entry| entry.class().superclasses().count())
}

/// What `invoke-super` runs in code of the class `caller`. `None` unless `index` has been
/// resolved to an instance method.
pub fn select_super(file: &DexFile, index: MethodIdx, caller: &Class) -> Option<&'static Method> {
    let method = file.resolved_method(index).filter(|method| !method.is_static())?;
    let named = file.resolved_class(file.dex.method(index).ok()?.class)?;
    let selected = if method.role == Role::Inherited {
        superinterface_method(named, &method.signature()).ok().flatten()
    } else if named.is_interface() || !method.is_virtual() {
        None
    } else {
        // The search starts at the caller's own superclass, whichever class is named.
        caller.superclass.and_then(|parent| select(InvokeKind::Super, method, &parent).ok())
    };
    Some(selected.unwrap_or(method))
}
