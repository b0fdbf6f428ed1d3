//! The JVM reads and writes `boolean[]` with the instructions for `byte[]`; dex has its own.
//!
//! Verified code reaches such an instruction with one kind of array only, or null. So it is enough
//! to follow the boolean arrays, and to find the places that any of them may reach.

use dexfmt::model::{Operand, Type};
use dexfmt::{Op, Storage};
use std::collections::BTreeSet;

use super::ir::{Action, Function, Insn, Var};
use super::liveness::{Liveness, Names};

/// Variables that may hold boolean arrays, each with the number of dimensions.
type Arrays = BTreeSet<(Var, usize)>;

pub fn distinguish(function: &mut Function) {
    let accesses_bytes = |insn: &Insn| {
        matches!(insn.op(), Op::ArrayGet(Storage::Byte) | Op::ArrayPut(Storage::Byte))
    };
    if !function.insns().any(accesses_bytes) {
        return;
    }
    let parameters = function.parameters.iter();
    let initial: Arrays =
        parameters.filter_map(|&(var, ty)| Some((var, dimensions(ty)?))).collect();
    if initial.is_empty() && function.insns().all(|insn| produced(insn).is_none()) {
        return;
    }

    let liveness = Liveness::of(function, Names::Ignored);
    let mut entries = vec![Arrays::new(); function.blocks.len()];
    entries[0] = initial;
    let mut pending: BTreeSet<_> = (0..function.blocks.len()).collect();
    while let Some(index) = pending.pop_first() {
        let mut arrays = entries[index].clone();
        let mut flow = |arrays: &Arrays, to: usize| {
            for &array in arrays {
                if liveness.live_in[to].contains(array.0) && entries[to].insert(array) {
                    pending.insert(to);
                }
            }
        };
        let block = &mut function.blocks[index];
        let handlers: Vec<_> = block.handlers().collect();
        for insn in &mut block.insns {
            if insn.op().can_throw() {
                handlers.iter().for_each(|&to| flow(&arrays, to));
            }
            step(insn, &mut arrays);
        }
        block.successors().for_each(|to| flow(&arrays, to));
    }
}

fn step(insn: &mut Insn, arrays: &mut Arrays) {
    let held = |var| arrays.range((var, 0)..(var, usize::MAX)).map(|array| array.1);
    let is_boolean = |position: usize| arrays.contains(&(insn.args[position], 1));
    let mut written = insn.dest;
    let mut results = Vec::from_iter(produced(insn));
    match insn.op() {
        Op::ArrayGet(Storage::Byte) if is_boolean(0) => {
            insn.action = Action::Dex(Op::ArrayGet(Storage::Boolean));
        }
        Op::ArrayPut(Storage::Byte) if is_boolean(1) => {
            insn.action = Action::Dex(Op::ArrayPut(Storage::Boolean));
        }
        Op::ArrayGet(Storage::Object) => {
            results.extend(held(insn.args[0]).filter(|&count| count > 1).map(|count| count - 1));
        }
        Op::Move(_) => results.extend(held(insn.args[0])),
        Op::CheckCast => written = Some(insn.args[0]),
        _ => {}
    }
    if let Some(var) = written {
        for count in held(var).collect::<Vec<_>>() {
            arrays.remove(&(var, count));
        }
        arrays.extend(results.into_iter().map(|count| (var, count)));
    }
}

/// The dimensions of the boolean array that an instruction is declared to give.
fn produced(insn: &Insn) -> Option<usize> {
    match (insn.op(), &insn.operand) {
        (Op::CheckCast, Operand::Type(ty)) => dimensions(*ty),
        _ => dimensions(insn.result_type()?),
    }
}

fn dimensions(ty: Type) -> Option<usize> {
    ty.descriptor().ends_with("[Z").then(|| ty.descriptor().len() - 1)
}
