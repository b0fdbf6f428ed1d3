//! Partial escape analysis: an object is allocated only on the paths where something can see it.
//!
//! A small new object starts out virtual: its fields are only values. It is *materialised*, with all
//! that it refers to, when it escapes. Snapshots list the fields of those that are still virtual, so
//! an exit can build them and a side trace can inherit them.
//!
//! This is the first stage of the pipeline. The others never meet a virtual object.

use super::fold::fold;
use super::heap_emitter::HeapEmitter;
use super::load_store_elimination;
use super::state::{Field, MAX_FIELDS};
use crate::ir::*;
use crate::opt::analysis::alias::MemoryRef;
use crate::opt::passes::Pass;
use crate::sort::sort_few_by_key;
use heapless::Vec;

/// `length` is `NONE` unless it is an array.
pub(crate) fn new_object(
    heap: &mut HeapEmitter<'_>,
    class: u32,
    size: Value,
    length: Value,
) -> Value {
    let out = &mut *heap.out;
    let is_small =
        out.trace.constant(size).is_some_and(|size| size <= Slot::MAX_OBJECT_SIZE.into());
    let object = if is_small
        && out.passes.has(Pass::Escape)
        && let Some(number) = heap.state.free_object_number(&out.trace)
    {
        heap.state.objects.add(out, number, size)
    } else {
        allocate(heap, size)
    };
    let class_word = heap.out.address(class);
    store(heap, Access::CLASS, object, Value::NONE, class_word);
    if length.is_some() {
        store(heap, Access::LENGTH, object, Value::NONE, length);
    }
    heap.out.facts.learn_known(object, Known { non_null: true, class }, GuardSet::EMPTY);
    freeze(heap, object);
    object
}

/// Whoever sees `object` must see what has been stored in it. Materialising does that anyway.
pub(crate) fn freeze(heap: &mut HeapEmitter<'_>, object: Value) {
    if !heap.out.trace.is_virtual(object) {
        heap.fence(Fence::Stores);
    }
}

/// The load needs the guards `in_range`, and those that have shown anything about `object`.
pub(crate) fn load(
    heap: &mut HeapEmitter<'_>,
    ty: Type,
    access: Access,
    [object, index]: [Value; 2],
    in_range: GuardSet,
) -> Value {
    let HeapEmitter { out, state, contents } = heap;
    out.guarded_by(in_range, |out| {
        out.facts.rely_on_facts_of(object);
        let heap = &mut HeapEmitter { out, state, contents };
        let at = heap.memory_ref(ty, access, object, index);
        if access.region == Region::Class
            && let Some(class) = heap.out.class_of(at.object)
        {
            return heap.out.address(class);
        }
        load_virtual(heap, ty, at).unwrap_or_else(|| {
            let at = MemoryRef { object: materialize(heap, at.object), ..at };
            load_store_elimination::load(heap, ty, at)
        })
    })
}

pub(crate) fn store(
    heap: &mut HeapEmitter<'_>,
    access: Access,
    object: Value,
    index: Value,
    value: Value,
) {
    let at = heap.memory_ref(heap.out.type_of(value), access, object, index);
    if !store_virtual(heap, at, value) {
        let value = materialize(heap, value);
        let at = MemoryRef { object: materialize(heap, at.object), ..at };
        load_store_elimination::store(heap, at, value);
    }
}

/// This is what removes the locking of an object that has not escaped.
pub(crate) fn compare_and_swap(heap: &mut HeapEmitter<'_>, access: Access, operands: [Value; 3]) {
    let [object, expected, new] = operands;
    let at = heap.memory_ref(Type::Int, access, object, Value::NONE);
    if load_virtual(heap, Type::Int, at) != Some(expected) || !store_virtual(heap, at, new) {
        let operands = operands.map(|value| materialize(heap, value));
        heap.compare_and_swap(access, operands);
    }
}

/// The operands for a guard. A virtual one stays so if the guard is sure to pass, and so to vanish.
pub(crate) fn guard_operands(
    heap: &mut HeapEmitter<'_>,
    condition: Condition,
    [a, b]: [Value; 2],
) -> [Value; 2] {
    let trace = &heap.out.trace;
    let (a, b) = (trace.resolve(a), trace.resolve(b));
    let has_virtual = trace.is_virtual(a) || trace.is_virtual(b);
    if has_virtual && heap.out.decide(condition, a, b) != Some(true) {
        return [materialize(heap, a), materialize(heap, b)];
    }
    [a, b]
}

/// Lets `value` escape: if it is a virtual object, gives the real one.
#[inline]
pub(crate) fn materialize(heap: &mut HeapEmitter<'_>, value: Value) -> Value {
    if matches!(heap.out.trace[value].op, Op::Virtual) { real_object(heap, value) } else { value }
}

#[inline(never)]
fn real_object(heap: &mut HeapEmitter<'_>, object: Value) -> Value {
    if heap.out.trace.is_virtual(object) {
        allocate_group(heap, object);
    }
    heap.out.trace.resolve(object)
}

/// Allocates `root` in one piece with the virtual objects that it refers to.
fn allocate_group(heap: &mut HeapEmitter<'_>, root: Value) {
    let group = heap.state.objects.reachable_from(&heap.out.trace, [root].into_iter());
    let size_of = |trace: &Trace, object: Value| trace.constant(trace[object].args[0]).unwrap_or(0);
    let total = group.iter().map(|&object| size_of(&heap.out.trace, object)).sum();
    let total = heap.out.constant(Type::Int, total);
    let block = allocate(heap, total);
    let (out, mut offset) = (&mut *heap.out, 0);
    for &object in &group {
        let real =
            if offset == 0 { block } else { fold(out).with_literal(Binary::Add, block, offset) };
        out.facts.refine(real, GuardSet::EMPTY, |facts| facts.is_fresh = true);
        out.facts.learn_known(real, out.facts.of(object).known, GuardSet::EMPTY);
        out.trace[object].args[1] = real;
        offset += size_of(&out.trace, object);
    }
    for &object in &group {
        initialize(heap, object);
        heap.state.objects.release(object);
    }
    heap.fence(Fence::Stores);
    heap.state.discard_snapshot();
}

fn allocate(heap: &mut HeapEmitter<'_>, size: Value) -> Value {
    let inst = Inst::new(Op::Allocate, Type::Int, [size]);
    let object = heap.state.append_exiting(heap.out, inst, Reason::Allocation);
    heap.out.facts.refine(object, GuardSet::EMPTY, |facts| facts.is_fresh = true);
    object
}

/// Writes a newly allocated object's fields, in order, so that neighbours can be paired.
fn initialize(heap: &mut HeapEmitter<'_>, object: Value) {
    let mut fields: Vec<_, MAX_FIELDS> = heap.state.objects.fields_of(object).copied().collect();
    sort_few_by_key(&mut fields, |field| field.access.offset);
    for Field { access, value, .. } in fields {
        let at = MemoryRef { object: heap.out.trace.resolve(object), index: Value::NONE, access };
        let value = heap.out.trace.resolve(value);
        // Nothing has read this memory, so the store changes nothing that is known.
        let fresh = Access { region: Region::Constant, ..access };
        heap.store(MemoryRef { access: fresh, ..at }, value);
        heap.contents.remember(at, value, Value::NONE);
    }
}

/// Unsafe and variable indices can reach any field, so they need a real object.
fn is_virtual_field(trace: &Trace, at: MemoryRef) -> bool {
    trace.is_virtual(at.object) && !at.index.is_some() && at.access.region != Region::Unknown
}

fn load_virtual(heap: &mut HeapEmitter<'_>, ty: Type, at: MemoryRef) -> Option<Value> {
    let (out, objects) = (&mut *heap.out, &heap.state.objects);
    if !is_virtual_field(&out.trace, at) {
        return None;
    }
    let is_halved = out.target.is_halved(ty);
    let mut field = |ty, offset| match objects.get(at.object, offset) {
        Some(stored) => out.trace.resolve(stored),
        None => out.constant(ty, 0),
    };
    let offset = at.access.offset;
    if is_halved {
        let (low, high) = (field(Type::Int, offset), field(Type::Int, offset + 4));
        return Some(fold(out).join(ty, low, high));
    }
    Some(field(ty, offset))
}

fn store_virtual(heap: &mut HeapEmitter<'_>, at: MemoryRef, value: Value) -> bool {
    let (out, objects) = (&mut *heap.out, &mut heap.state.objects);
    if !is_virtual_field(&out.trace, at) || !objects.has_room_for(2) {
        return false;
    }
    let MemoryRef { object, access, .. } = at;
    let value = fold(out).truncate(value, access.width);
    for (value, offset) in fold(out).parts(value).zip([access.offset, access.offset + 4]) {
        let access = Access::new(access.region, access.width, offset);
        objects.set(&mut out.trace, Field { object, access, value });
    }
    heap.state.discard_snapshot();
    true
}
