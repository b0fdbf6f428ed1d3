//! The moves that end a trace. Whatever they move escapes.

use crate::build::registers::Registers;
use crate::ir::*;
use crate::opt::forward::escape_analysis::materialize;
use crate::opt::forward::fold::fold;
use crate::opt::forward::heap_emitter::HeapEmitter;
use crate::target::MAX_ARGUMENT_WORDS;

pub(super) fn registers<'a>(heap: &'a mut HeapEmitter<'_>) -> Registers<'a> {
    Registers { out: heap.out, state: heap.state }
}

pub(super) fn transfer(heap: &mut HeapEmitter<'_>, value: Value, to: Location) {
    let value = materialize(heap, value);
    let trace = &mut heap.out.trace;
    trace.overflowed |= trace.transfers.push(Transfer { value, to }).is_err();
}

/// Moves arguments or a result to where the calling convention has them.
pub(super) fn pass(heap: &mut HeapEmitter<'_>, values: &[Value]) {
    let target = heap.out.target;
    let types: heapless::Vec<_, MAX_ARGUMENT_WORDS> =
        values.iter().map(|&value| heap.out.type_of(value)).collect();
    let mut places = target.convention(types);
    for &value in values {
        for part in fold(heap.out).parts(value) {
            transfer(heap, part, places.next().expect("one for each part").location);
        }
    }
}
