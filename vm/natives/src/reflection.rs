//! A class's members, calls by reflection, and proxy classes.

use dexfmt::{InvokeKind, Mutf8};

use fulmar_object::{Class, Fault, Field, Method, Object, Result};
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
        "invoke(IZ[Ljava/lang/Object;[J)Ljava/lang/Object;" => invoke,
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

fn invoke<'t>(
    cx: &mut Context<'t>,
    mut method: &'static Method,
    dispatch: bool,
    references: &Handle,
    primitives: &Handle,
) -> Result<Option<Local<'t>>> {
    let (references, bits) = (references.get(cx), primitives.get(cx).elements::<i64>());
    if dispatch && method.is_virtual() {
        let receiver = references.objects().next().flatten().ok_or(Fault::NullPointer)?;
        // The kind of call matters only for an interface's method.
        method = fulmar_linker::select(InvokeKind::Interface, method, receiver.class())?;
    }
    let mut words = Vec::with_capacity(method.ins.into());
    for ((_, letter), (object, bits)) in method.arguments().zip(references.objects().zip(bits)) {
        match letter {
            b'L' => words.push(object.map_or(0, Object::address)),
            b'J' | b'D' => words.extend([bits.get() as u32, (bits.get() >> 32) as u32]),
            _ => words.push(bits.get() as u32),
        }
    }
    // SAFETY: the kernel has checked the arguments' types.
    let result = unsafe { (cx.vm.settings.interpreter)(cx, method, &words) }?;
    if method.result_letter == b'L' {
        // SAFETY: it is a reference that has just been returned.
        return Ok(unsafe { Object::from_address(result as u32, cx.no_gc()) }.map(|it| cx.hold(it)));
    }
    primitives.get(cx).write(0, &[result as i64]).map(|()| None)
}

fn derive(cx: &mut Context<'_>, base: Type, descriptor: &Handle, interfaces: &Handle) -> Type {
    let interfaces = interfaces.get(cx).objects().filter_map(|it| cx.vm.known.mirrored_class(it?));
    let descriptor = strings::to_mutf8(cx.vm, descriptor.get(cx));
    cx.vm.linker.derive_class(base, descriptor, &interfaces.collect::<Vec<_>>())
}
