//! Which registers hold references: a forward data-flow problem.
//!
//! One bit a register is enough: whether it holds a reference on *some* path. In verified code, a
//! register that holds a reference on one path and a number on another is never read, so a live
//! one with the bit set holds a reference or null on every path.

use dexfmt::{Instruction, Kind, Op};

use super::{Graph, RegisterSet};

/// The registers that may hold references at the start of each block.
pub(super) fn solve(graph: &Graph, arguments: RegisterSet) -> Box<[RegisterSet]> {
    let count = graph.blocks().len();
    let mut references = vec![RegisterSet::new(graph.registers); count];
    let (mut is_reached, mut is_due) = (vec![false; count], vec![false; count]);
    (references[0], is_reached[0], is_due[0]) = (arguments, true, true);
    while is_due.contains(&true) {
        for block in 0..count {
            if !std::mem::take(&mut is_due[block]) {
                continue;
            }
            let mut current = references[block].clone();
            let mut flow_to = |target: usize, current: &RegisterSet| {
                let is_new = !std::mem::replace(&mut is_reached[target], true);
                is_due[target] |= references[target].union_with(current) || is_new;
            };
            for (_, instruction) in graph.instructions(block) {
                if instruction.opcode.op().can_throw() {
                    graph.handlers(block).for_each(|handler| flow_to(handler, &current));
                }
                step(&mut current, &instruction);
            }
            graph.successors(block).for_each(|successor| flow_to(successor, &current));
        }
    }
    references.into()
}

pub(super) fn before(graph: &Graph, references: &[RegisterSet], pc: usize) -> RegisterSet {
    let block = graph.block_containing(pc);
    let mut current = references[block].clone();
    for (_, instruction) in graph.instructions(block).take_while(|&(at, _)| at < pc) {
        step(&mut current, &instruction);
    }
    current
}

fn step(references: &mut RegisterSet, instruction: &Instruction) {
    let Some(written) = instruction.def() else { return };
    let is_reference = match instruction.opcode.op() {
        // The constant zero stays a number until it meets a reference.
        Op::Move(Kind::Reference) => references.contains(instruction.register(1)),
        _ => written.1 == Kind::Reference,
    };
    references.set_operand(written, is_reference);
}
