//! What the verifier and the interpreter take for granted about a class's definition.

use dexfmt::{AccessFlags, ClassDef, Mutf8, descriptor};

use crate::class::Class;
use crate::fault::{Fault, Kind, Result};

pub(super) fn check(class: &Class, definition: &ClassDef) -> Result<(), Fault> {
    let refuse = |problem: &str, name: Mutf8| {
        Err(Kind::ClassFormat.because(format!("class {class} {problem}{name}")))
    };
    // Any object may be passed as an interface, so an interface must promise no layout.
    if class.is_interface() {
        if class.superclass.is_none_or(|parent| parent.superclass.is_some()) {
            return refuse("is an interface, and must extend only java.lang.Object", Mutf8(b""));
        }
        if let Some(field) = class.fields.iter().find(|field| !field.is_static()) {
            return refuse("is an interface, and has the instance field ", field.name());
        }
    }
    if !class.fields.is_sorted_by(|a, b| a.index() < b.index())
        || !class.methods.is_sorted_by(|a, b| a.index() < b.index())
    {
        return refuse("lists a member twice", Mutf8(b""));
    }
    for method in class.methods {
        let (signature, access) = (method.signature(), method.access);
        let parameters = signature.shorty().get(1..).unwrap_or_default();
        let words = descriptor::words(parameters) + usize::from(!method.is_static());
        let problem = if signature.class() != definition.ty {
            "lists another class's method "
        } else if method.has_code()
            == access.intersects(AccessFlags::ABSTRACT | AccessFlags::NATIVE)
        {
            if method.has_code() {
                "has code for the abstract or native method "
            } else {
                "has no code for "
            }
        } else if words != method.ins.into() {
            "has the wrong number of argument registers in "
        } else {
            continue;
        };
        return refuse(problem, method.name());
    }
    Ok(())
}
