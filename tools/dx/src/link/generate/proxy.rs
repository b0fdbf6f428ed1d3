//! Gives the kernel's one proxy class every method that any proxy could need, and likewise the one
//! class of the lambdas that are made at run time.
//!
//! A class is then derived from that base with no members of its own, and only lists its interfaces.

use dexfmt::model::{MethodRef, Type};
use dexfmt::{AccessFlags, InvokeKind};

use super::value_list::{self, VALUE};
use super::{conversion, define_method};
use crate::link::classes::ClassPath;
use crate::stack::{Body, Insn};
use crate::types::{OBJECT, STRING};

pub const PROXY_BASE: &str = "Lfulmar/reflect/ProxyBase;";
pub const LAMBDA_BASE: &str = "Ljava/lang/invoke/LambdaBase;";

const FORWARDER: AccessFlags = AccessFlags::PUBLIC.union(AccessFlags::FINAL);

/// Returns the methods that are new.
pub fn define_methods(classes: &mut ClassPath, base: &str, interfaces: &[Type]) -> Vec<MethodRef> {
    let (access, forward): (_, fn(MethodRef, i32) -> Body) = match base {
        LAMBDA_BASE => (FORWARDER | AccessFlags::TRANSPARENT, forward_to_form),
        _ => (FORWARDER, forward_to_handler),
    };
    let base = Type::new(base);
    let methods = interfaces
        .iter()
        .filter_map(|&ty| classes.get(ty))
        .flat_map(|loaded| &loaded.class.methods);
    let methods = methods.filter(|method| !method.is_direct());
    let mut methods: Vec<_> =
        methods.map(|method| MethodRef::new(base, method.id.name, method.id.proto)).collect();
    let Some(class) = classes.load(base) else { return Vec::new() };
    methods.retain(|&id| {
        let index = class.class.methods.len() as i32;
        define_method(class, id, access, || forward(id, index))
    });
    methods
}

/// Pushes the receiver, and the method's number and selector.
fn identify(method: MethodRef, index: i32) -> Body {
    let mut body = Body::default();
    body.load(method.class, 0);
    body.add([Insn::int(index), Insn::string(format!("{}{}", method.name, method.proto).as_str())]);
    body
}

fn forward_to_handler(method: MethodRef, index: i32) -> Body {
    let (mut body, base) = (identify(method, index), method.class);
    conversion::pack_arguments(&mut body, method.proto.parameters, 1);
    body.call(InvokeKind::Static, &format!("{base}->dispatch({base}I{STRING}[{OBJECT}){OBJECT}"));
    conversion::from_object(&mut body, method.proto.return_type);
    body.add([Insn::Return]);
    body
}

fn forward_to_form(method: MethodRef, index: i32) -> Body {
    let (mut body, base) = (identify(method, index), method.class);
    value_list::push_arguments(&mut body, method.proto.parameters, 1);
    body.call(InvokeKind::Static, &format!("{base}->dispatch({base}I{STRING}{VALUE}){VALUE}"));
    value_list::return_result(&mut body, method.proto.return_type);
    body
}
