//! A class's members, the choice of an override, callers, and proxy classes.

use dexfmt::{InvokeKind, Mutf8};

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
        leaf "select(ILjava/lang/Object;)I" => select,
        "derive(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;)Ljava/lang/Class;" => derive,
    }
    "Ljdk/internal/reflect/Reflection;" { "getCallerClass()Ljava/lang/Class;" => caller_class }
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

fn select(cx: &Context<'_>, method: &'static Method, receiver: &Handle) -> Result<u32> {
    if !method.is_virtual() {
        return Ok(method.address());
    }
    // The kind of call matters only for an interface's method.
    fulmar_linker::select(InvokeKind::Interface, method, receiver.get(cx).class())
        .map(Method::address)
}

/// The frames before the callers are this native's, and that of the method that asks.
fn caller_class(cx: &mut Context<'_>) -> Option<Type> {
    let mut callers = cx.backtrace(cx.no_gc()).skip(2).map(|(method, _)| method);
    callers.find(|method| !method.is_transparent()).map(Method::class)
}

fn derive(cx: &mut Context<'_>, base: Type, descriptor: &Handle, interfaces: &Handle) -> Type {
    let interfaces = interfaces.get(cx).objects().filter_map(|it| cx.vm.known.mirrored_class(it?));
    let descriptor = strings::to_mutf8(cx.vm, descriptor.get(cx));
    cx.vm.linker.derive_class(base, descriptor, &interfaces.collect::<Vec<_>>())
}
