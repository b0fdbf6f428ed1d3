//! Removes loads of what is known to be in memory, and stores that are overwritten unread.

use super::fold::fold;
use super::heap_emitter::HeapEmitter;
use crate::ir::*;
use crate::opt::analysis::alias::{MemoryRef, may_alias};
use crate::opt::analysis::memory_contents::Content;
use crate::opt::passes::Pass;

/// Whether only this thread's own accesses to that region decide what it reads.
fn is_plain(access: Access) -> bool {
    !access.is_ordered() && access.region != Region::Unknown
}

pub(crate) fn load(heap: &mut HeapEmitter<'_>, ty: Type, at: MemoryRef) -> Value {
    let (out, region) = (&mut *heap.out, at.access.region);
    let may_reuse = out.passes.has(Pass::Memory) && is_plain(at.access);
    if may_reuse
        && let Some(&Content { value, .. }) = heap.contents.find(at)
        && out.type_of(value) == ty
    {
        // Its type is now that of the array's elements, which a cast may have narrowed.
        if region == Region::Elements(b'L') && out.trace.constant(value).is_none() {
            out.facts.add_guards(value, out.facts.relied_on());
        }
        return value;
    }
    let value = heap.load(ty, at);
    // A load of what cannot change is pure, and so a common subexpression.
    if may_reuse && !region.is_immutable() {
        heap.contents.remember(at, value, Value::NONE);
    }
    value
}

pub(crate) fn store(heap: &mut HeapEmitter<'_>, at: MemoryRef, value: Value) {
    if heap.out.passes.has(Pass::Memory)
        && is_plain(at.access)
        && let Some(&Content { store: earlier, .. }) = heap.contents.find(at)
        && earlier > heap.contents.last_reader.max(heap.out.last_exiting())
    {
        heap.out.trace[earlier] = Inst::NOP;
    }
    let store = heap.store(at, value);
    heap.contents.forget(|read| may_alias(&heap.out.trace, &heap.out.facts, at, read));
    if is_plain(at.access) {
        let stored = fold(heap.out).truncate(value, at.access.width);
        heap.contents.remember(at, stored, store);
    }
}
