//! Copies between arrays.

use fulmar_memory::{address_of, pointer};
use fulmar_object::{Class, Fault, Kind, Object, Result, Shape, Slot, source_name};

use crate::cards::Barrier;

/// `System.arraycopy`. It is no safepoint.
pub fn copy_array(
    barrier: Barrier,
    from: Object<'_>,
    start: i32,
    to: Object<'_>,
    target: i32,
    count: i32,
) -> Result<()> {
    let (from_class, to_class) = (from.class(), to.class());
    let both_hold_objects =
        from_class.shape == Shape::ObjectArray && to_class.shape == Shape::ObjectArray;
    if !both_hold_objects && (from_class != to_class || !from_class.is_array()) {
        return Err(type_mismatch(from_class, to_class));
    }
    let [start_at, target_at, length] = [start, target, count].map(|value| value as u32);
    if (start | target | count) < 0
        || start_at + length > from.length()
        || target_at + length > to.length()
    {
        return Err(out_of_bounds(from, start, to, target, count));
    }
    if !both_hold_objects {
        let shift = from_class.element_shift;
        let at = |array: Object<'_>, index| {
            array.address() + from_class.instance_size + (index << shift)
        };
        // SAFETY: both ranges are inside their arrays, which have the same type.
        unsafe {
            pointer::<u8>(at(from, start_at))
                .copy_to(pointer(at(to, target_at)), (length << shift) as usize)
        };
        return Ok(());
    }
    let sources = &from.reference_elements()[start as usize..][..count as usize];
    let targets = &to.reference_elements()[target as usize..][..count as usize];
    let mismatch =
        to_class.component.filter(|_| !from_class.is_subtype_of(to_class)).and_then(|component| {
            sources.iter().position(|it| {
                it.get(from.no_gc()).is_some_and(|it| !it.class().is_subtype_of(&component))
            })
        });
    let copied = mismatch.map_or(length, |at| at as u32);
    // SAFETY: both ranges are inside their arrays, and the target may hold these elements.
    unsafe { move_references(address_of(targets), address_of(sources), copied, barrier) };
    mismatch.map_or(Ok(()), |_| Err(element_mismatch(from_class, to_class)))
}

/// Copies `count` references between elements at these addresses, which may overlap. It goes word
/// by word, so that no other thread sees half a reference.
///
/// # Safety
/// Both ranges are elements of arrays of references, and the target may hold the source's.
pub unsafe extern "C" fn move_references(to: u32, from: u32, count: u32, barrier: Barrier) {
    // SAFETY: the caller's promise.
    unsafe { barrier.mark_range(to..to + 4 * count) };
    // SAFETY: the caller's promise.
    let [targets, sources] = [to, from]
        .map(|at| unsafe { std::slice::from_raw_parts(pointer::<Slot>(at), count as usize) });
    let pairs = sources.iter().zip(targets);
    // SAFETY: the cards are marked.
    let copy = |(source, target): (&Slot, &Slot)| unsafe { target.set_bits(source.bits()) };
    if to > from { pairs.rev().for_each(copy) } else { pairs.for_each(copy) }
}

/// As `arraycopy`'s messages name an array's type.
fn element_name(array: &Class) -> String {
    match array.component {
        Some(component) if component.is_primitive() => source_name(component.descriptor()),
        _ => "object array".to_owned(),
    }
}

#[cold]
fn type_mismatch(from: &Class, to: &Class) -> Fault {
    Kind::ArrayStore.because(if !from.is_array() {
        format!("arraycopy: source type {from} is not an array")
    } else if !to.is_array() {
        format!("arraycopy: destination type {to} is not an array")
    } else {
        format!(
            "arraycopy: type mismatch: can not copy {}[] into {}[]",
            element_name(from),
            element_name(to)
        )
    })
}

#[cold]
fn element_mismatch(from: &Class, to: &Class) -> Fault {
    let name = |array: &Class| array.component.map(|it| it.get().to_string()).unwrap_or_default();
    let (from_name, to_name) = (name(from), name(to));
    Kind::ArrayStore.because(if to.is_subtype_of(from) {
        format!(
            "arraycopy: element type mismatch: can not cast one of the elements of {from_name}[] \
             to the type of the destination array, {to_name}"
        )
    } else {
        format!("arraycopy: type mismatch: can not copy {from_name}[] into {to_name}[]")
    })
}

#[cold]
fn out_of_bounds(from: Object<'_>, start: i32, to: Object<'_>, target: i32, count: i32) -> Fault {
    let end = |index: i32| i64::from(index) + i64::from(count);
    let (what, index, array) = match () {
        _ if start < 0 => ("source", start.into(), from),
        _ if target < 0 => ("destination", target.into(), to),
        _ if count < 0 => {
            return Kind::ArrayIndex.because(format!("arraycopy: length {count} is negative"));
        }
        _ if end(start) > from.length().into() => ("last source", end(start), from),
        _ => ("last destination", end(target), to),
    };
    let (name, length) = (element_name(array.class()), array.length());
    Kind::ArrayIndex
        .because(format!("arraycopy: {what} index {index} out of bounds for {name}[{length}]"))
}
