//! Describes linked classes to the rules in `fulmar_resolution`.

use std::cmp::Ordering;
use std::marker::PhantomData;

use dexfmt::AccessFlags;
use fulmar_object::{Class, Field, FieldSignature, Method, Signature};

pub(crate) type Declaration<'a> = fulmar_resolution::Declaration<&'a Class, &'static Method>;
pub(crate) type Found<'a> = fulmar_resolution::Found<&'a Class, &'static Method>;

/// Finds the wanted method in one class. As a trait object, it keeps each rule's code to one copy.
pub(crate) type Declared<'a, 'f> = &'f dyn Fn(&'a Class) -> Option<Declaration<'a>>;

/// It holds nothing, since a class refers to its supertypes.
#[derive(Default)]
pub(crate) struct Classes<'a>(PhantomData<&'a Class>);

impl<'a> fulmar_resolution::Hierarchy for Classes<'a> {
    type Class = &'a Class;

    fn descriptor(&self, class: &'a Class) -> &[u8] {
        class.descriptor().0
    }

    fn access(&self, class: &'a Class) -> AccessFlags {
        class.access
    }

    fn superclass(&self, class: &'a Class) -> Option<&'a Class> {
        class.superclass.map(|parent| parent.get())
    }

    fn direct_interfaces(&self, class: &'a Class) -> impl Iterator<Item = &'a Class> {
        let interfaces: Vec<&'a Class> =
            if class.interfaces().is_empty() { Vec::new() } else { class.declared_interfaces() };
        interfaces.into_iter()
    }

    fn all_interfaces(&self, class: &'a Class) -> impl Iterator<Item = &'a Class> {
        class.interfaces().iter().map(|interface| -> &'a Class { interface.get() })
    }
}

pub(crate) fn declaration<'a>(method: &'static Method) -> Declaration<'a> {
    Declaration { class: method.class(), access: method.access, member: method }
}

pub(crate) fn declared_method<'a>(class: &Class, signature: &Signature) -> Option<Declaration<'a>> {
    let methods = class.methods();
    // Comparing indices reads no text.
    if methods.first()?.signature().order_in_dex(signature).is_some() {
        let order = |it: &Method| it.signature().order_in_dex(signature).unwrap_or(Ordering::Less);
        return Some(declaration(&methods[methods.binary_search_by(order).ok()?]));
    }
    class.methods_named(signature.name()).find(|it| it.signature() == *signature).map(declaration)
}

pub(crate) fn declared_field(class: &Class, signature: &FieldSignature) -> Option<&'static Field> {
    class.fields_named(signature.name).find(|field| field.signature().ty == signature.ty)
}
