//! Classes, methods and stack traces.

use dexfmt::Mutf8;
use fulmar_object::{Class, Method, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives, strings};
use fulmar_threads::{Handle, Local};

type Type = &'static Class;

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Class;" {
        leaf "isInstance(Ljava/lang/Object;)Z" => is_instance,
        leaf "isAssignableFrom(Ljava/lang/Class;)Z" => |_, this: Type, other: Type| other.is_subtype_of(this),
        leaf "isInterface()Z" => |_, this: Type| this.is_interface(),
        leaf "isArray()Z" => |_, this: Type| this.is_array(),
        leaf "isPrimitive()Z" => |_, this: Type| this.is_primitive(),
        "getSuperclass()Ljava/lang/Class;" => |_, this: Type| this.superclasses().next().filter(|_| !this.is_interface()),
        mirror "getComponentType()Ljava/lang/Class;" => |_, this: Type| this.component.map(|it| it.get()),
        "getInterfaces0()[Ljava/lang/Class;" => |_, this: Type| this.declared_interfaces(),
    }
    "Lfulmar/Vm;" {
        "className(Ljava/lang/Class;)Ljava/lang/String;" => |_, class: Type| class.to_string(),
        leaf "classFlags(Ljava/lang/Class;)I" => |_, class: Type| class.access.bits(),
        "sourceFile(Ljava/lang/Class;)Ljava/lang/String;" => source_file,
        "findClass(Ljava/lang/String;)Ljava/lang/Class;" => find_class,
        "initialize(Ljava/lang/Class;)V" => Context::initialize,
        leaf "isInitialized(Ljava/lang/Class;)Z" => |_, class: Type| class.is_initialized(),
        leaf "fieldOffset(Ljava/lang/Class;Ljava/lang/String;)I" => field_offset,
        "backtrace(I)[I" => own_backtrace,
        "methodClass(I)Ljava/lang/Class;" => |_, method: &'static Method| method.class(),
        "methodName(I)Ljava/lang/String;" => |_, method: &'static Method| method.name(),
        leaf "methodFlags(I)I" => |_, method: &'static Method| method.access.bits(),
        leaf "lineNumber(II)I" => line_number,
    }
};

fn is_instance(_: &Context<'_>, class: Type, object: Option<&Handle>) -> bool {
    object.is_some_and(|object| object.class().is_subtype_of(class))
}

fn find_class(cx: &mut Context<'_>, descriptor: &Handle) -> Result<Option<Type>> {
    let descriptor = strings::to_mutf8(cx.vm, descriptor.get(cx));
    cx.find_class(&descriptor)
}

fn field_offset(cx: &Context<'_>, class: Type, name: &Handle) -> u32 {
    class.field_named(&strings::to_mutf8(cx.vm, name.get(cx))).map_or(0, |field| field.offset)
}

fn own_backtrace<'t>(cx: &mut Context<'t>, limit: u32) -> Result<Local<'t>> {
    cx.backtrace_of_callers(limit as usize)
}

fn line_number(_: &Context<'_>, method: &'static Method, offset: u32) -> i32 {
    method.line_at(offset as usize).map_or(-1, |line| line as i32)
}

fn source_file<'t>(cx: &mut Context<'t>, class: Type) -> Result<Option<Local<'t>>> {
    class.source_file().map(|name| strings::from_mutf8(cx, Mutf8(&name))).transpose()
}
