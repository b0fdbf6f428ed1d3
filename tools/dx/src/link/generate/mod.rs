//! The code that the linker writes itself.

mod conversion;
pub mod polymorphic;
pub mod proxy;
pub mod stub;
mod value_list;
pub mod var_handle;

use dexfmt::AccessFlags;
use dexfmt::model::{Class, Method, MethodRef, Proto, Type};

use super::classes::ClassPath;
use super::loaded::{Loaded, Origin, Source};
use crate::stack::Body;
use crate::types::OBJECT;

const HELPER: AccessFlags =
    AccessFlags::PUBLIC.union(AccessFlags::STATIC).union(AccessFlags::SYNTHETIC);

/// A class beside `owner`, so that reflection finds nothing new in the owner itself.
fn companion(owner: Type, role: &str) -> Type {
    Type::from_internal_name(&format!("{}$${role}", owner.internal_name()))
}

fn define_class<'a>(classes: &'a mut ClassPath, ty: Type, origin: Origin) -> &'a mut Loaded {
    let access = AccessFlags::PUBLIC | AccessFlags::FINAL | AccessFlags::SYNTHETIC;
    classes.define(Class::new(ty, access, Some(Type::new(OBJECT))), origin.of_helpers())
}

/// Returns false if the class has the method already.
fn define_method(
    class: &mut Loaded,
    id: MethodRef,
    access: AccessFlags,
    body: impl FnOnce() -> Body,
) -> bool {
    let is_new = class.position(id.name, id.proto).is_none();
    if is_new {
        class.add_method(Method::new(id, access, None), Source::Stack(body()));
    }
    is_new
}

/// Adds a static method for `caller` to call, in its package.
pub fn define_helper(
    classes: &mut ClassPath,
    caller: Type,
    origin: Origin,
    name: &str,
    proto: Proto,
    body: Body,
) -> MethodRef {
    let id = MethodRef::new(companion(caller, "Calls"), name, proto);
    define_method(define_class(classes, id.class, origin), id, HELPER, || body);
    id
}
