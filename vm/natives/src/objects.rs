//! Objects, arrays, strings and the heap.

use fulmar_heap::{Extent, Overdraft, copy_array};
use fulmar_object::{Class, Object, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives, strings};
use fulmar_threads::{Handle, Local, monitor};

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Object;" {
        mirror "getClass()Ljava/lang/Class;" => |_, this: &Handle| this.class(),
        leaf "hashCode()I" => identity_hash,
        "shallowCopy()Ljava/lang/Object;" => shallow_copy,
    }
    "Ljava/lang/System;" {
        leaf "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V" => array_copy,
        leaf "identityHashCode(Ljava/lang/Object;)I" => identity_hash,
    }
    "Ljava/lang/String;" {
        leaf "intern()Ljava/lang/String;" => intern,
    }
    "Ljava/lang/Float;" {
        leaf "floatToRawIntBits(F)I" => |_, bits: u32| bits,
        leaf "intBitsToFloat(I)F" => |_, bits: u32| bits,
    }
    "Ljava/lang/Double;" {
        leaf "doubleToRawLongBits(D)J" => |_, bits: u64| bits,
        leaf "longBitsToDouble(J)D" => |_, bits: u64| bits,
    }
    "Ljava/lang/reflect/Array;" {
        "allocate(Ljava/lang/Class;I)Ljava/lang/Object;" => new_array,
    }
    "Ljdk/internal/misc/Unsafe;" {
        "allocate(Ljava/lang/Class;)Ljava/lang/Object;" => new_instance,
    }
    "Ljava/lang/Runtime;" {
        "gc()V" => |cx: &mut Context<'_>| cx.collect(Extent::Full),
        leaf "freeMemory()J" => free_memory,
        leaf "totalMemory()J" => |cx: &Context<'_>| u64::from(cx.heap().usage().committed),
        leaf "maxMemory()J" => |cx: &Context<'_>| u64::from(cx.heap().usage().limit),
    }
    "Lfulmar/Vm;" {
        leaf "loadedClasses()I" => |cx: &Context<'_>| cx.vm.linker.metadata.class_count(),
        leaf "collections()J" => |cx: &Context<'_>| cx.heap().stats().collections,
        leaf "pauseMicros()J" => |cx: &Context<'_>| cx.heap().stats().total_pause_us,
        "awaitCleared()V" => await_cleared,
        leaf "hasCleared()Z" => |cx: &Context<'_>| !cx.heap().cleared.is_empty(),
        leaf "takeCleared()Ljava/lang/ref/Reference;" => take_cleared,
        "collectYoung()V" => |cx: &mut Context<'_>| cx.collect(Extent::Young),
        leaf "nativeBytes()J" => |cx: &Context<'_>| cx.threads.native_memory.held_bytes(),
        leaf "allowOverdraft()V" => |cx: &Context<'_>| cx.allowance.overdraft.set(Overdraft::Report),
    }
    "Ljava/lang/Finalizers;" {
        leaf "hasFinalizer(Ljava/lang/Class;)Z" => has_finalizer,
        leaf "add(Ljava/lang/Object;)V" => |cx: &Context<'_>, it: &Handle| cx.heap().finalizers.register(it.get(cx)),
        "nextDue()Ljava/lang/Object;" => next_due,
        leaf "finish()V" => |cx: &Context<'_>| cx.heap().finalizers.finish(),
        leaf "dueCount()I" => |cx: &Context<'_>| cx.heap().finalizers.due_count(),
    }
};

fn identity_hash(cx: &Context<'_>, object: Option<&Handle>) -> u32 {
    object.map_or(0, |object| monitor::identity_hash(cx, object.get(cx)))
}

fn shallow_copy<'t>(cx: &mut Context<'t>, this: &Handle) -> Result<Local<'t>> {
    cx.shallow_copy(this)
}

fn array_copy(
    cx: &Context<'_>,
    from: &Handle,
    start: i32,
    to: &Handle,
    target: i32,
    count: i32,
) -> Result<()> {
    copy_array(cx.barrier(), from.get(cx), start, to.get(cx), target, count)
}

fn intern<'a>(cx: &'a Context<'_>, this: &Handle) -> Object<'a> {
    strings::intern(cx.vm, this.get(cx))
}

fn new_array<'t>(
    cx: &mut Context<'t>,
    component: &'static Class,
    length: i32,
) -> Result<Local<'t>> {
    let class = cx.array_of(component)?;
    cx.new_array(class, length)
}

fn new_instance<'t>(cx: &mut Context<'t>, class: &'static Class) -> Result<Local<'t>> {
    cx.initialize(class)?;
    cx.new_instance(class)
}

fn free_memory(cx: &Context<'_>) -> u64 {
    let usage = cx.heap().usage();
    (usage.committed - usage.used).into()
}

fn await_cleared(cx: &mut Context<'_>) {
    let cleared = &cx.heap().cleared;
    cx.blocking(|| cleared.wait());
}

fn take_cleared<'a>(cx: &'a Context<'_>) -> Option<Object<'a>> {
    cx.heap().cleared.take(cx.no_gc())
}

/// A `finalize` that only returns is none.
fn has_finalizer(cx: &Context<'_>, class: &'static Class) -> bool {
    let declared = class.superclasses().last().and_then(|object| object.method_named("finalize"));
    let Some(method) = declared.and_then(|declared| class.select(declared)) else { return false };
    // Its code may be in the reserve still.
    let is_cleared = method.entry().is_some() || cx.vm.linker.verification.prepare(method).is_ok();
    is_cleared
        && method.code().is_some_and(|code| code.insns != [dexfmt::Opcode::ReturnVoid as u16])
}

fn next_due<'t>(cx: &mut Context<'t>) -> Option<Local<'t>> {
    let finalizers = &cx.heap().finalizers;
    cx.blocking(|| finalizers.wait());
    finalizers.next_due(cx.no_gc()).map(|object| cx.hold(object))
}
