//! Calls of method handles, and of variable handles that are not known when the program is packed.
//! The arguments are boxed, and the kernel interprets the handle.

use dexfmt::InvokeKind;
use dexfmt::model::{MethodRef, Proto, Type};

use super::conversion;
use crate::stack::{Body, Insn};
use crate::types::{OBJECT, STRING};

/// The name, type and body of a static method that takes the handle and then the call's arguments.
pub fn adapter(method: MethodRef, site: Proto) -> (String, Proto, Body) {
    let mut body = Body::default();
    body.load(method.class, 0);
    body.add([Insn::string(method.name), Insn::string(site.to_string().as_str())]);
    conversion::pack_arguments(&mut body, site.parameters, 1);
    let text = Type::new(STRING);
    let object = Type::new(OBJECT);
    let interpreter = Proto::new(object, &[method.class, text, text, object.array_of()]);
    body.add([Insn::Invoke(
        InvokeKind::Static,
        MethodRef::new("Ljava/lang/invoke/PolymorphicCalls;", "call", interpreter),
    )]);
    conversion::from_object(&mut body, site.return_type);
    body.add([Insn::Return]);
    let parameters = [&[method.class], site.parameters].concat();
    (method.name.to_string(), Proto::new(site.return_type, &parameters), body)
}
