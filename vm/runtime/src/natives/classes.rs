//! Classes, methods and stack traces.

use crate::class::{Class, Method};
use crate::fault::{Fault, Result};
use crate::heap::Handle;
use crate::native_call::Native;
use crate::thread::Thread;
use crate::{loader, natives, strings};

type Type = &'static Class;

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Class;" {
        "isInstance(Ljava/lang/Object;)Z" => is_instance,
        "isAssignableFrom(Ljava/lang/Class;)Z" => |_, this: Type, other: Type| other.is_subtype_of(this),
        "isInterface()Z" => |_, this: Type| this.is_interface(),
        "isArray()Z" => |_, this: Type| this.is_array(),
        "isPrimitive()Z" => |_, this: Type| this.is_primitive(),
        "getSuperclass()Ljava/lang/Class;" => superclass,
        "getComponentType()Ljava/lang/Class;" => |_, this: Type| this.component.map(|it| it.get()),
        "getInterfaces0()[Ljava/lang/Class;" => |_, this: Type| this.declared_interfaces(),
    }
    "Lfulmar/Vm;" {
        "className(Ljava/lang/Class;)Ljava/lang/String;" => |_, class: Type| class.to_string(),
        "classFlags(Ljava/lang/Class;)I" => |_, class: Type| class.access.bits(),
        "sourceFile(Ljava/lang/Class;)Ljava/lang/String;" => |_, class: Type| class.source_file(),
        "findClass(Ljava/lang/String;)Ljava/lang/Class;" => find_class,
        "initialize(Ljava/lang/Class;)V" => loader::initialize,
        "isInitialized(Ljava/lang/Class;)Z" => |_, class: Type| class.is_initialized(),
        "fieldOffset(Ljava/lang/Class;Ljava/lang/String;)I" => field_offset,
        "backtrace(I)[I" => |thread, limit: u32| backtrace(thread, 1, limit as usize),
        "methodClass(I)Ljava/lang/Class;" => |_, method: &'static Method| method.class(),
        "methodName(I)Ljava/lang/String;" => |_, method: &'static Method| method.name(),
        "methodFlags(I)I" => |_, method: &'static Method| method.access.bits(),
        "lineNumber(II)I" => line_number,
    }
};

fn is_instance(_: &Thread, class: Type, object: Option<&Handle>) -> bool {
    object.is_some_and(|object| object.class().is_subtype_of(class))
}

fn superclass(_: &Thread, class: Type) -> Option<Type> {
    class.superclasses().next().filter(|_| !class.is_interface())
}

fn find_class(thread: &Thread, descriptor: &Handle) -> Result<Option<Type>, Fault> {
    loader::find_class(thread, &strings::to_mutf8(descriptor.get()))
}

fn field_offset(_: &Thread, class: Type, name: &Handle) -> u32 {
    class.field_named(&strings::to_mutf8(name.get())).map_or(0, |field| field.offset)
}

/// `thread` is the current one, or stopped.
pub(super) fn backtrace(thread: &Thread, skipped: usize, limit: usize) -> Vec<i32> {
    let mut words = Vec::with_capacity(64);
    for (method, pc) in thread.backtrace().skip(skipped).take(limit) {
        words.extend([method.address() as i32, pc as i32]);
    }
    words
}

fn line_number(_: &Thread, method: &'static Method, pc: u32) -> i32 {
    method.line_at(pc as usize).map_or(-1, |line| line as i32)
}
