//! Keeps the object in a local variable reachable until the variable is overwritten, as `java`'s
//! interpreter does, although the code never reads it again.
//!
//! A `Hold` after a call keeps the variable in its register, and becomes an entry of the debug
//! information that the collector reads. It costs no instruction.

use dexfmt::Op;
use dexfmt::model::Operand;

use super::ir::{Action, Function, Insn, Var};
use super::liveness::{Liveness, Names, VarSet};
use crate::stack::{Shape, Slot};

/// Comes before anything splits or merges the variables that stand for locals.
pub fn insert(function: &mut Function) {
    let filled = filled_at_blocks(function);
    // A hold is needed only where no later read or hold does the same. Those that a backward branch
    // leads to are not yet known, which at worst repeats one.
    let mut needed = Liveness::of(function, Names::Ignored);
    for (index, filled) in filled.into_iter().enumerate().rev() {
        let (block, Some(mut filled)) = (&function.blocks[index], filled) else { continue };
        let mut at_calls = Vec::new();
        for insn in &block.insns {
            step(function, &mut filled, insn);
            at_calls.extend(insn.op().is_invoke().then(|| filled.clone()));
        }

        let mut live = needed.entering(block.successors());
        let caught = needed.entering(block.handlers());
        let mut insns: Vec<Insn> = Vec::with_capacity(block.insns.len());
        for insn in std::mem::take(&mut function.blocks[index].insns).into_iter().rev() {
            if insn.op().can_throw() {
                live.add_all(&caught);
            }
            if let Some(filled) = at_calls.pop_if(|_| insn.op().is_invoke()) {
                // In `node = node.next()`, holding the old value would cost a move.
                let replaced = insns.last().and_then(Insn::as_copy).map(|(dest, _)| dest);
                let is_lost = |&var: &Var| !live.contains(var) && Some(var) != replaced;
                let lost: Vec<_> = filled.iter().filter(is_lost).collect();
                if !lost.is_empty() {
                    lost.iter().for_each(|&var| live.insert(var));
                    let nop = Insn::new(Op::Nop, None, &lost, Operand::None, insn.line);
                    insns.push(Insn { action: Action::Hold, ..nop });
                }
            }
            insn.dest.into_iter().filter(|&it| !caught.contains(it)).for_each(|it| live.remove(it));
            if insn.op() != Op::Nop {
                insn.args.iter().for_each(|&arg| live.insert(arg));
            }
            insns.push(insn);
        }
        insns.reverse();
        (function.blocks[index].insns, needed.live_in[index]) = (insns, live);
    }
}

/// Null needs no holding.
pub fn drop_constants(function: &mut Function) {
    let constants = function.constants();
    for hold in function.insns_mut().filter(|insn| insn.action == Action::Hold) {
        hold.args.retain(|var| constants[*var].is_none());
    }
}

/// The locals that hold a reference on every path to each block, if any path leads there.
fn filled_at_blocks(function: &Function) -> Vec<Option<VarSet>> {
    let mut at_blocks: Vec<Option<VarSet>> = vec![None; function.blocks.len()];
    let parameters = function.parameters.iter().map(|parameter| parameter.0);
    let mut at_entry = VarSet::default();
    parameters
        .filter(|&var| function.shapes[var] == Shape::Reference)
        .for_each(|var| at_entry.insert(var));
    at_blocks[0] = Some(at_entry);
    let mut pending = std::collections::BTreeSet::from([0]);
    while let Some(index) = pending.pop_first() {
        let (block, mut filled) =
            (&function.blocks[index], at_blocks[index].clone().unwrap_or_default());
        let mut flow = |filled: &VarSet, to: usize| {
            let has_changed = match &mut at_blocks[to] {
                Some(known) => known.retain(|var| filled.contains(var)),
                unknown => unknown.replace(filled.clone()).is_none(),
            };
            pending.extend(has_changed.then_some(to));
        };
        for insn in &block.insns {
            if insn.op().can_throw() {
                block.handlers().for_each(|to| flow(&filled, to));
            }
            step(function, &mut filled, insn);
        }
        block.successors().for_each(|to| flow(&filled, to));
    }
    at_blocks
}

fn step(function: &Function, filled: &mut VarSet, insn: &Insn) {
    let Some((dest, &slot)) = insn.dest.and_then(|it| Some((it, function.slots.get(&it)?))) else {
        return;
    };
    match function.shapes[dest] {
        Shape::Reference => filled.insert(dest),
        shape => {
            let written = slot..slot + shape.words() as Slot;
            filled.retain(|var| !written.contains(&function.slots[&var]));
        }
    }
}
