//! Lets reflection see a patched, replaced or shrunken class as the JDK declares it.

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Annotation, Class, Type, Value};
use rustc_hash::FxHashMap;

use super::archive::Archive;
use crate::classfile::{ClassFile, system};

/// The JDK's own class of this name, without code.
pub fn declaration(jdk: &mut Archive, ty: Type) -> Result<Option<Class>> {
    let bytes = jdk.read(&format!("{}.class", ty.internal_name()))?;
    bytes.map(|bytes| ClassFile::parse(&bytes)?.declaration()).transpose()
}

/// Gives a class of the kernel the signatures and other attributes of the one that it replaces.
pub fn adopt_annotations(class: &mut Class, original: Class) {
    class.annotations = original.annotations;
    for old in original.fields {
        if let Some(field) = class.fields.iter_mut().find(|field| field.id == old.id) {
            field.annotations = old.annotations;
        }
    }
    for old in original.methods {
        if let Some(method) = class.methods.iter_mut().find(|method| method.id == old.id) {
            method.annotations = old.annotations;
        }
    }
}

/// Flags the members that the JDK lacks. If `notes_modifiers`, those whose modifiers have changed,
/// as a native's do when it gets code, are annotated with the JDK's.
pub fn mark_differences(class: &mut Class, original: &Class, notes_modifiers: bool) {
    let mark = |access: &mut AccessFlags, annotations: &mut Vec<Annotation>, old: Option<&u16>| {
        match old {
            None => *access |= AccessFlags::INJECTED,
            Some(&old) if notes_modifiers && old != modifiers(*access) => {
                annotations.push(system("Modifiers", [("value", Value::Int(old.into()))]));
            }
            Some(_) => {}
        }
    };
    let fields = original.fields.iter().map(|field| (field.id, modifiers(field.access)));
    let fields: FxHashMap<_, _> = fields.collect();
    for field in &mut class.fields {
        mark(&mut field.access, &mut field.annotations, fields.get(&field.id));
    }
    let methods = original.methods.iter().map(|method| (method.id, modifiers(method.access)));
    let methods: FxHashMap<_, _> = methods.collect();
    for method in &mut class.methods {
        let transparency = method.access & AccessFlags::TRANSPARENT;
        method.access -= transparency;
        mark(&mut method.access, &mut method.annotations, methods.get(&method.id));
        method.access |= transparency;
    }
}

/// A member's flags as a class file has them.
pub fn modifiers(mut access: AccessFlags) -> u16 {
    if access.contains(AccessFlags::DECLARED_SYNCHRONIZED) {
        access |= AccessFlags::SYNCHRONIZED;
    }
    access.bits() as u16
}
