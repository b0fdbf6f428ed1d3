//! Resolves members by name, for `MethodHandles.Lookup`.
//!
//! What the kernel adds to the JDK's classes is not found, since a program must not see it.

use dexfmt::{AccessFlags, Mutf8};
use fulmar_object::{Class, Field, Method};

use crate::hierarchy::declaration;
use crate::resolve::{field_in, method_in};

pub fn look_up_field(
    class: &'static Class,
    name: Mutf8,
    descriptor: Mutf8,
) -> Option<&'static Field> {
    field_in(class, &|class| {
        class.fields_named(name).find(|it| is_visible(it.access) && it.descriptor() == descriptor)
    })
}

/// `descriptor` is as in `(I)C`.
pub fn look_up_method(
    class: &'static Class,
    name: Mutf8,
    descriptor: Mutf8,
) -> Option<&'static Method> {
    let text = [name.0, descriptor.0].concat();
    let found = method_in(class, &|class| {
        let mut named = class.methods_named(name);
        named
            .find(|method| is_visible(method.access) && method.signature().is(&text))
            .map(declaration)
    });
    found.method().map(|method| method.member)
}

fn is_visible(access: AccessFlags) -> bool {
    !access.contains(AccessFlags::INJECTED)
}
