//! The work that a zygote does once, for all its children. It initialises no class: the packer has
//! done that wherever no child could tell.

use dexfmt::{FieldIdx, MethodIdx, TypeIdx};

use fulmar_heap::Extent;
use fulmar_runtime::Context;

/// Whatever fails here is tried again by the child that needs it, which then gets the error.
pub(super) fn preload(cx: &mut Context<'_>) {
    for &file in cx.vm.program.files {
        for index in 0..file.dex.type_count() as u32 {
            let methods =
                cx.resolve_class(file, TypeIdx(index)).map_or(&[][..], |class| class.methods());
            let in_dex = methods.iter().filter(|method| !method.is_in_reserve());
            in_dex.for_each(|method| _ = cx.vm.linker.verification.prepare(method));
        }
        (0..file.dex.field_count() as u32)
            .for_each(|index| _ = cx.resolve_field(file, FieldIdx(index)));
        (0..file.dex.method_count() as u32)
            .for_each(|index| _ = cx.resolve_method(file, MethodIdx(index)));
    }
    // Old objects that lie packed do not move again, so their pages stay shared.
    cx.collect(Extent::Full);
}
