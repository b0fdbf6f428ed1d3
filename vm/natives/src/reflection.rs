//! A class's members, and proxy classes.

use dexfmt::Mutf8;

use fulmar_object::{Class, Field, Method, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives, strings};
use fulmar_threads::{Handle, Local};

type Type = &'static Class;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/reflect/Mirror;" {
        "method(Ljava/lang/Class;I)I" =>
            |_, class: Type, position: u32| class.methods().get(position as usize).map_or(0, Method::address),
        "methodDescriptor(I)Ljava/lang/String;" => method_descriptor,
        "fieldName(Ljava/lang/Class;I)Ljava/lang/String;" =>
            |_, class, position| field(class, position).map(Field::name),
        "fieldDescriptor(Ljava/lang/Class;I)Ljava/lang/String;" =>
            |_, class, position| field(class, position).map(Field::descriptor),
        "fieldFlags(Ljava/lang/Class;I)I" =>
            |_, class, position| field(class, position).map(|field| field.access.bits()),
        "derive(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;)Ljava/lang/Class;" => derive,
    }
};

fn field(class: Type, position: u32) -> Option<&'static Field> {
    class.fields().get(position as usize)
}

fn method_descriptor<'t>(cx: &mut Context<'t>, method: &'static Method) -> Result<Local<'t>> {
    let signature = method.signature();
    let mut descriptor = vec![b'('];
    descriptor.extend(signature.parameters().flat_map(|parameter| parameter.0));
    descriptor.extend([b")", signature.return_type().0].concat());
    strings::from_mutf8(cx, Mutf8(&descriptor))
}

fn derive(cx: &mut Context<'_>, base: Type, descriptor: &Handle, interfaces: &Handle) -> Type {
    let interfaces = interfaces.get(cx).objects().filter_map(|it| cx.vm.known.mirrored_class(it?));
    let descriptor = strings::to_mutf8(cx.vm, descriptor.get(cx));
    cx.vm.linker.derive_class(base, descriptor, &interfaces.collect::<Vec<_>>())
}
