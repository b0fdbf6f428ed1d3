//! What the verifier and the interpreter take for granted about a class's definition.

use dexfmt::{AccessFlags, ClassDef, Mutf8, descriptor};

use fulmar_object::define::{ClassDraft, FieldDraft};
use fulmar_object::{Kind, Result, source_name};

pub(crate) fn check(class: &ClassDraft, definition: &ClassDef) -> Result<()> {
    let refuse = |problem: &str, name: Mutf8| {
        Err(Kind::ClassFormat
            .because(format!("class {} {problem}{name}", source_name(class.descriptor))))
    };
    // Any object may be passed as an interface, so an interface must promise no layout.
    if class.access.contains(AccessFlags::INTERFACE) {
        if class.superclass.is_none_or(|parent| parent.superclass.is_some()) {
            return refuse("is an interface, and must extend only java.lang.Object", Mutf8(b""));
        }
        if let Some(field) = class.fields.iter().find(|field| !field.is_static()) {
            return refuse("is an interface, and has the instance field ", name_of(class, field)?);
        }
    }
    if !class.fields.is_sorted_by(|a, b| a.index() < b.index())
        || !class.methods.is_sorted_by(|a, b| a.index() < b.index())
    {
        return refuse("lists a member twice", Mutf8(b""));
    }
    for method in &class.methods {
        let (signature, access) = (method.signature, method.access);
        let parameters = signature.shorty().get(1..).unwrap_or_default();
        let words =
            descriptor::words(parameters) + usize::from(!access.contains(AccessFlags::STATIC));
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
        } else if words != method.ins().into() {
            "has the wrong number of argument registers in "
        } else {
            continue;
        };
        return refuse(problem, signature.name());
    }
    Ok(())
}

fn name_of(class: &ClassDraft, field: &FieldDraft) -> dexfmt::Result<Mutf8<'static>> {
    let dex = &class.origin.0.dex;
    dex.string(dex.field(field.index())?.name)
}
