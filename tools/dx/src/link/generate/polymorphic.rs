//! Calls of method handles, and of variable handles that are not known when the program is packed.
//!
//! The calls of one type share a class, which holds that `MethodType` as a constant. Its *adapters*
//! put a call's arguments in a list, unboxed, for the kernel's `PolymorphicCalls`.

use dexfmt::model::{Field, FieldRef, MethodRef, Proto, Type};
use dexfmt::{AccessFlags, InvokeKind};
use sha1::{Digest, Sha1};

use super::value_list::{self, VALUE};
use super::{HELPER, define_class, define_method};
use crate::link::classes::ClassPath;
use crate::link::loaded::Origin;
use crate::stack::{Body, Insn};
use crate::types::{STRING, VAR_HANDLE, void};

const CALLS: &str = "Ljava/lang/invoke/PolymorphicCalls;";
const METHOD_TYPE: &str = "Ljava/lang/invoke/MethodType;";
const ACCESS_MODE: &str = "Ljava/lang/invoke/VarHandle$AccessMode;";

/// The static method that does a call of `method` whose type is `site`. It takes the handle first.
pub fn define_adapter(classes: &mut ClassPath, method: MethodRef, site: Proto) -> MethodRef {
    let constant = FieldRef::new(class_for(site), "TYPE", METHOD_TYPE);
    let class = define_class(classes, constant.class, Origin::Library);
    let initializer = MethodRef::new(constant.class, "<clinit>", void(&[]));
    if define_method(class, initializer, AccessFlags::STATIC, || initialize(constant, site)) {
        class.class.fields.push(Field::new(constant, AccessFlags::STATIC | AccessFlags::FINAL));
    }
    let parameters = [&[method.class], site.parameters].concat();
    let id = MethodRef::new(constant.class, method.name, Proto::new(site.return_type, &parameters));
    define_method(class, id, HELPER | AccessFlags::TRANSPARENT, || adapt(method, site, constant));
    id
}

/// A digest, unlike a serial number, stays the same when the rest of the program changes.
fn class_for(site: Proto) -> Type {
    let digest = Sha1::digest(site.to_string());
    let digest = digest[..8].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    Type::from_internal_name(&format!("fulmar/invoke/Site$${digest:x}"))
}

fn initialize(constant: FieldRef, site: Proto) -> Body {
    let mut body = Body::from_iter([Insn::string(site.to_string().as_str())]);
    body.call(InvokeKind::Static, &format!("{CALLS}->typeOf({STRING}){METHOD_TYPE}"));
    body.add([Insn::PutStatic(constant), Insn::Return]);
    body
}

fn adapt(method: MethodRef, site: Proto, constant: FieldRef) -> Body {
    let mut body = Body::default();
    body.load(method.class, 0);
    let (mut name, mut parameters) = (method.name.as_str(), vec![method.class]);
    if method.class == VAR_HANDLE {
        let mode = FieldRef::new(ACCESS_MODE, constant_name(name).as_str(), ACCESS_MODE);
        body.add([Insn::GetStatic(mode)]);
        name = "access";
        parameters.push(mode.ty);
    }
    body.add([Insn::GetStatic(constant)]);
    value_list::push_arguments(&mut body, site.parameters, 1);
    parameters.extend([constant.ty, Type::new(VALUE)]);
    let call = MethodRef::new(CALLS, name, Proto::new(Type::new(VALUE), &parameters));
    body.add([Insn::Invoke(InvokeKind::Static, call)]);
    value_list::return_result(&mut body, site.return_type);
    body
}

/// `GET_AND_ADD` for `getAndAdd`.
fn constant_name(method: &str) -> String {
    let letters = method.chars().flat_map(|letter| {
        letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter.to_ascii_uppercase()])
    });
    letters.collect()
}
