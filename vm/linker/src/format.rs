//! What the verifier and the interpreter take for granted about a class's definition.

use dexfmt::{AccessFlags, ClassDef, Dex, EncodedField, EncodedMethod, Mutf8};
use fulmar_object::define::ClassDraft;
use fulmar_object::{Kind, Result, source_name};

pub(crate) fn check(class: &ClassDraft) -> Result<()> {
    let refuse = |problem, name| refuse(class.descriptor, problem, name);
    // Any object may be passed as an interface, so an interface must promise no layout.
    if class.access.contains(AccessFlags::INTERFACE) {
        if class.superclass.is_none_or(|parent| parent.superclass.is_some()) {
            return refuse("is an interface, and must extend only java.lang.Object", Mutf8(b""));
        }
        if let Some(field) = class.fields.iter().find(|field| !field.is_static()) {
            return refuse("is an interface, and has the instance field ", field.name);
        }
    }
    for method in &class.methods {
        let needs_code = !method.access.intersects(AccessFlags::ABSTRACT | AccessFlags::NATIVE);
        let problem = match (needs_code, method.has_code()) {
            (false, true) => "has code for the abstract or native method ",
            (true, false) => "has no code for ",
            _ if !method.has_right_arguments() => "has the wrong number of argument registers in ",
            _ => continue,
        };
        return refuse(problem, method.signature.name());
    }
    Ok(())
}

/// What only a dex file can get wrong. The members are in order of index.
pub(crate) fn check_lists(
    dex: &Dex,
    class: &ClassDef,
    fields: &[EncodedField],
    methods: &[EncodedMethod],
) -> Result<()> {
    let descriptor = dex.descriptor(class.ty)?;
    if !fields.is_sorted_by(|a, b| a.index < b.index)
        || !methods.is_sorted_by(|a, b| a.index < b.index)
    {
        return refuse(descriptor, "lists a member twice", Mutf8(b""));
    }
    for method in methods {
        let id = dex.method(method.index)?;
        if id.class != class.ty {
            return refuse(descriptor, "lists another class's method ", dex.string(id.name)?);
        }
    }
    Ok(())
}

fn refuse(class: Mutf8, problem: &str, name: Mutf8) -> Result<()> {
    Err(Kind::ClassFormat.because(format!("class {} {problem}{name}", source_name(class))))
}
