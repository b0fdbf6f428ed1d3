//! Calls by reflection, as the library of interface version 1 makes them.

use dexfmt::InvokeKind;
use fulmar_object::{Fault, Method, Object, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};
use fulmar_threads::{Handle, Local};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/reflect/Mirror;" {
        "invoke(IZ[Ljava/lang/Object;[J)Ljava/lang/Object;" => invoke,
    }
};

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
