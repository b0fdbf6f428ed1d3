//! Which registers hold references: one bit of the verifier's types.

use dexfmt::{Instruction, Kind, Op};
use fulmar_object::Method;

use super::{Graph, RegisterSet};
use crate::verify::Verification;

/// The registers that hold references at the start of each block.
pub(super) fn at_blocks(
    verification: &Verification,
    method: &Method,
    graph: &Graph,
) -> Box<[RegisterSet]> {
    let mut references = vec![RegisterSet::new(graph.registers); graph.blocks().len()];
    verification.register_types(method, |pc, types| {
        let Some(block) = graph.block_starting_at(pc) else { return };
        for (ty, register) in types.iter().zip(0..graph.registers) {
            references[block].set(register, ty.is_reference());
        }
    });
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
