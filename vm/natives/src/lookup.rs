//! The members that `MethodHandles.Lookup` asks for.

use dexfmt::Mutf8;
use fulmar_object::{Class, Method, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives, strings};
use fulmar_threads::Handle;

type Type = &'static Class;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/reflect/Members;" {
        "lookUpField(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;[I)Ljava/lang/Class;" => field,
        "lookUpMethod(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)I" => method,
    }
};

fn field(
    cx: &mut Context<'_>,
    named: Type,
    name: &Handle,
    descriptor: &Handle,
    position: &Handle,
) -> Result<Option<Type>> {
    let [name, descriptor] = [name, descriptor].map(|it| strings::to_mutf8(cx.vm, it.get(cx)));
    let Some(field) = fulmar_linker::look_up_field(named, Mutf8(&name), Mutf8(&descriptor)) else {
        return Ok(None);
    };

    position.get(cx).write(0, &[field.position() as i32])?;
    Ok(Some(field.class()))
}

fn method(cx: &mut Context<'_>, named: Type, name: &Handle, descriptor: &Handle) -> u32 {
    let [name, descriptor] = [name, descriptor].map(|it| strings::to_mutf8(cx.vm, it.get(cx)));
    fulmar_linker::look_up_method(named, Mutf8(&name), Mutf8(&descriptor))
        .map_or(0, Method::address)
}
