//! Objects, arrays, strings and the heap.

use crate::class::Class;
use crate::fault::{OrThrow, Result};
use crate::heap::{self, Handle, Object, Overdraft, finalizers};
use crate::memory::native;
use crate::native_call::Native;
use crate::thread::{Thread, monitor};
use crate::{loader, natives, strings};

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Object;" {
        "getClass()Ljava/lang/Class;" => |_, this: &Handle| this.class(),
        "hashCode()I" => identity_hash,
        "shallowCopy()Ljava/lang/Object;" => Thread::shallow_copy,
    }
    "Ljava/lang/System;" {
        "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V" =>
            |_, from: &Handle, start, to: &Handle, target, count| {
                heap::copy_array(from.get(), start, to.get(), target, count)
            },
        "identityHashCode(Ljava/lang/Object;)I" => identity_hash,
    }
    "Ljava/lang/String;" {
        "intern()Ljava/lang/String;" => |_, this: &Handle| strings::intern(this.get()),
    }
    "Ljava/lang/Float;" {
        "floatToRawIntBits(F)I" => |_, bits: u32| bits,
        "intBitsToFloat(I)F" => |_, bits: u32| bits,
    }
    "Ljava/lang/Double;" {
        "doubleToRawLongBits(D)J" => |_, bits: u64| bits,
        "longBitsToDouble(J)D" => |_, bits: u64| bits,
    }
    "Ljava/lang/reflect/Array;" {
        "allocate(Ljava/lang/Class;I)Ljava/lang/Object;" => new_array,
    }
    "Ljdk/internal/misc/Unsafe;" {
        "allocate(Ljava/lang/Class;)Ljava/lang/Object;" => new_instance,
    }
    "Ljava/lang/Runtime;" {
        "gc()V" => heap::collect_all,
        "freeMemory()J" => |_| { let usage = heap::usage(); u64::from(usage.committed - usage.used) },
        "totalMemory()J" => |_| u64::from(heap::usage().committed),
        "maxMemory()J" => |_| u64::from(heap::usage().limit),
    }
    "Lfulmar/Vm;" {
        "loadedClasses()I" => |_| crate::loader::loaded_count(),
        "collections()J" => |_| heap::stats().collections,
        "pauseMicros()J" => |_| heap::stats().total_pause_us,
        "awaitCleared()V" => heap::references::await_cleared,
        "hasCleared()Z" => heap::references::has_cleared,
        "takeCleared()Ljava/lang/ref/Reference;" => heap::references::take_cleared,
        "collectYoung()V" => heap::collect_young,
        "nativeBytes()J" => |_| native::held_bytes(),
        "allowOverdraft()V" => |thread: &Thread| thread.allow_overdraft(Overdraft::Report),
    }
    "Ljava/lang/Finalizers;" {
        "hasFinalizer(Ljava/lang/Class;)Z" => has_finalizer,
        "add(Ljava/lang/Object;)V" => |_, object: &Handle| finalizers::register(object.get()),
        "nextDue()Ljava/lang/Object;" => finalizers::next_due,
        "finish()V" => finalizers::finish,
        "dueCount()I" => finalizers::due_count,
    }
};

fn identity_hash(thread: &Thread, object: Option<&Handle>) -> u32 {
    object.map_or(0, |object| monitor::identity_hash(thread, object.get()))
}

/// A `finalize` that only returns is none.
fn has_finalizer(_: &Thread, class: &'static Class) -> bool {
    let declared = class.superclasses().last().and_then(|object| object.method_named("finalize"));
    let code = declared.and_then(|declared| class.select(declared)?.code());
    code.is_some_and(|code| code.insns != [dexfmt::Opcode::ReturnVoid as u16])
}

fn new_array(thread: &Thread, component: &'static Class, length: i32) -> Result<Object> {
    thread.new_array(loader::array_of(thread, component).or_throw(thread)?, length)
}

fn new_instance(thread: &Thread, class: &'static Class) -> Result<Object> {
    loader::initialize(thread, class)?;
    thread.new_instance(class)
}
