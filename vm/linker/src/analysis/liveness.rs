//! Which registers may still be read: a backward data-flow problem.

use dexfmt::{Instruction, VReg};

use super::{BlockSets, Graph, RegisterSet};

/// A register that counts as read during the instruction at a pc. Lists are in order of pc.
pub(super) type Hold = (usize, VReg);

/// The registers that are live at the start of each block.
pub(super) fn solve(graph: &Graph, holds: &[Hold]) -> BlockSets {
    let count = graph.blocks().len();
    let mut live = BlockSets::new(graph);
    // A block is replayed only if a successor has grown since its last turn.
    let (mut replayed_at, mut grown_at) = (vec![0; count], vec![0; count]);
    let mut clock = 0u32;
    loop {
        let pass_start = clock;
        for block in (0..count).rev() {
            let since = replayed_at[block];
            if since == 0
                || graph.successors_and_handlers(block).any(|next| grown_at[next] >= since)
            {
                clock += 1;
                replayed_at[block] = clock;
                let found = replay(graph, holds, &live, block, 0);
                if live.grow(block, &found) {
                    grown_at[block] = clock;
                }
            }
        }
        if clock == pass_start {
            return live;
        }
    }
}

pub(super) fn before(graph: &Graph, holds: &[Hold], live: &BlockSets, pc: usize) -> RegisterSet {
    match graph.block_containing(pc) {
        block if graph.blocks()[block].start as usize == pc => live.get(block),
        block => replay(graph, holds, live, block, pc),
    }
}

pub(super) fn across(graph: &Graph, holds: &[Hold], live: &BlockSets, pc: usize) -> RegisterSet {
    let block = graph.block_containing(pc);
    let mut across = replay(graph, holds, live, block, pc + 1);
    add_held(&mut across, holds, pc);
    add_all(&mut across, live, graph.handlers(block));
    across
}

/// What is live before the block's first instruction at or after `from`.
fn replay(
    graph: &Graph,
    holds: &[Hold],
    live: &BlockSets,
    block: usize,
    from: usize,
) -> RegisterSet {
    let mut current = RegisterSet::new(graph.registers);
    add_all(&mut current, live, graph.successors(block));
    let instructions: Vec<_> = graph.instructions(block).skip_while(|&(pc, _)| pc < from).collect();
    for (pc, instruction) in instructions.iter().rev() {
        step_back(&mut current, instruction);
        add_held(&mut current, holds, *pc);
        // An instruction that throws writes nothing.
        if instruction.opcode.op().can_throw() {
            add_all(&mut current, live, graph.handlers(block));
        }
    }
    current
}

fn step_back(live: &mut RegisterSet, instruction: &Instruction) {
    if let Some(written) = instruction.def() {
        live.set_operand(written, false);
    }
    if instruction.opcode.op().takes_arguments() {
        instruction.registers.iter().for_each(|register| live.insert(register));
    } else {
        instruction.uses().for_each(|read| live.set_operand(read, true));
    }
}

fn add_held(set: &mut RegisterSet, holds: &[Hold], pc: usize) {
    let later = &holds[holds.partition_point(|hold| hold.0 < pc)..];
    later.iter().take_while(|hold| hold.0 == pc).for_each(|hold| set.insert(hold.1));
}

fn add_all(set: &mut RegisterSet, live: &BlockSets, blocks: impl Iterator<Item = usize>) {
    for block in blocks {
        live.add_to(set, block);
    }
}
