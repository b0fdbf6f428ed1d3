//! A class's members, calls by reflection, and proxy classes.

use dexfmt::{InvokeKind, Mutf8};

use crate::class::{Class, Field, Method};
use crate::fault::{OrThrow, Result};
use crate::heap::{Handle, Object};
use crate::native_call::Native;
use crate::thread::Thread;
use crate::{interpreter, loader, natives, strings};

type Type = &'static Class;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/reflect/Mirror;" {
        "method(Ljava/lang/Class;I)I" =>
            |_, class: Type, position: u32| class.methods.get(position as usize).map_or(0, Method::address),
        "methodDescriptor(I)Ljava/lang/String;" => method_descriptor,
        "fieldName(Ljava/lang/Class;I)Ljava/lang/String;" =>
            |_, class, position| field(class, position).map(Field::name),
        "fieldDescriptor(Ljava/lang/Class;I)Ljava/lang/String;" =>
            |_, class, position| field(class, position).map(Field::descriptor),
        "fieldFlags(Ljava/lang/Class;I)I" =>
            |_, class, position| field(class, position).map(|field| field.access.bits()),
        "invoke(IZ[Ljava/lang/Object;[J)Ljava/lang/Object;" => invoke,
        "derive(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;)Ljava/lang/Class;" => derive,
    }
};

fn field(class: Type, position: u32) -> Option<&'static Field> {
    class.fields.get(position as usize)
}

fn method_descriptor(thread: &Thread, method: &'static Method) -> Result<Object> {
    let signature = method.signature();
    let mut descriptor = vec![b'('];
    descriptor.extend(signature.parameters().flat_map(|parameter| parameter.0));
    descriptor.extend([b")", signature.return_type().0].concat());
    strings::from_mutf8(thread, Mutf8(&descriptor))
}

/// Returns the address of a reference result.
fn invoke(
    thread: &Thread,
    mut method: &'static Method,
    dispatch: bool,
    references: &Handle,
    primitives: &Handle,
) -> Result<u64> {
    let objects = references.get().reference_elements();
    let bits = primitives.get().elements::<i64>();
    if dispatch && method.is_virtual() {
        let receiver = objects.first().and_then(|slot| slot.get()).or_throw(thread)?;
        // The kind of call matters only for an interface's method.
        method =
            loader::select(InvokeKind::Interface, method, receiver.class()).or_throw(thread)?;
    }
    let mut words = Vec::with_capacity(method.ins.into());
    for ((_, letter), (object, bits)) in method.arguments().zip(objects.iter().zip(bits)) {
        match letter {
            b'L' => words.push(object.bits()),
            b'J' | b'D' => words.extend([bits.get() as u32, (bits.get() >> 32) as u32]),
            _ => words.push(bits.get() as u32),
        }
    }
    let result = interpreter::call(thread, method, &words)?;
    if method.signature().shorty().first() == Some(&b'L') {
        return Ok(u64::from(result as u32));
    }
    primitives.write(thread, 0, &[result as i64]).map(|()| 0)
}

fn derive(thread: &Thread, base: Type, descriptor: &Handle, interfaces: &Handle) -> Type {
    let interfaces = interfaces.get().reference_elements().iter();
    let interfaces: Vec<_> = interfaces.filter_map(|slot| slot.get()?.as_class()).collect();
    let descriptor = strings::to_mutf8(descriptor.get());
    loader::derive_class(thread, base, descriptor, &interfaces)
}
