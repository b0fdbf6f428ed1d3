//! Which registers may still be read: a backward data-flow problem.

use dexfmt::{Access, Instruction, Registers, VReg};

use super::{BlockSets, Graph, RegisterSet};

/// A register that counts as read during the instruction at a pc. Lists are in order of pc.
pub(super) type Hold = (usize, VReg);

/// When a block was last replayed, and when that last added a register.
#[derive(Clone, Default)]
struct Turn {
    replayed_at: u32,
    grown_at: u32,
}

/// The registers that are live at the start of each block.
pub(super) fn solve(graph: &Graph, holds: &[Hold]) -> BlockSets {
    let count = graph.blocks().len();
    let mut live = BlockSets::new(graph);
    // A block is replayed only if a successor has grown since its last turn.
    let (mut turns, mut clock) = (vec![Turn::default(); count], 0);
    loop {
        let pass_start = clock;
        for block in (0..count).rev() {
            let since = turns[block].replayed_at;
            if since == 0
                || graph.successors_and_handlers(block).any(|next| turns[next].grown_at >= since)
            {
                clock += 1;
                turns[block].replayed_at = clock;
                let found = replay(graph, holds, &live, block, 0);
                if live.grow(block, &found) {
                    turns[block].grown_at = clock;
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
    let has_handlers = graph.handlers(block).next().is_some();
    for pc in graph.blocks()[block].pcs_backwards().take_while(|&pc| pc >= from) {
        let instruction = graph.instruction(pc);
        step_back(&mut current, &instruction);
        if !holds.is_empty() {
            add_held(&mut current, holds, pc);
        }
        // An instruction that throws writes nothing.
        if has_handlers && instruction.opcode.op().can_throw() {
            add_all(&mut current, live, graph.handlers(block));
        }
    }
    current
}

#[inline]
fn step_back(live: &mut RegisterSet, instruction: &Instruction) {
    match (instruction.opcode.operands(), &instruction.registers) {
        // Only the first can be written, so a later one that reads the same register revives it.
        (operands @ [_, ..], Registers::List { list, .. }) => {
            for (&(access, kind), &register) in operands.iter().zip(list) {
                live.set_operand((register, kind), access != Access::Def);
            }
        }
        (_, arguments) => arguments.iter().for_each(|argument| live.insert(argument)),
    }
}

#[inline]
fn add_held(set: &mut RegisterSet, holds: &[Hold], pc: usize) {
    let later = &holds[holds.partition_point(|hold| hold.0 < pc)..];
    later.iter().take_while(|hold| hold.0 == pc).for_each(|hold| set.insert(hold.1));
}

#[inline]
fn add_all(set: &mut RegisterSet, live: &BlockSets, blocks: impl Iterator<Item = usize>) {
    for block in blocks {
        live.add_to(set, block);
    }
}
