//! Which registers hold references: a forward data-flow problem.
//!
//! It needs only the instructions, and no class. The verifier has proved that each read suits every
//! value that can reach it, so it is enough to know what kinds of value those are. The constant
//! zero is both a number and `null`, and takes the kind of whatever it meets.

use dexfmt::{Instruction, Kind, Op, VReg};

use super::{BlockSets, Graph, RegisterSet};

/// What the registers may hold. One that is in neither set holds zero on every path.
struct Contents {
    references: RegisterSet,
    /// A number, half of a pair, or nothing yet.
    others: RegisterSet,
}

/// The [`Contents`] at the start of each block.
pub(super) struct References {
    references: BlockSets,
    others: BlockSets,
}

impl References {
    /// `arguments` are the registers that hold references on entry.
    pub fn solve(graph: &Graph, arguments: &[VReg]) -> Self {
        let mut solution =
            Self { references: BlockSets::new(graph), others: BlockSets::new(graph) };
        let count = graph.blocks().len();
        // Dead code is not verified, so nothing may flow from it.
        let (mut is_reached, mut is_due) = (vec![false; count], vec![false; count]);
        solution.merge(0, &Contents::on_entry(graph.registers, arguments));
        (is_reached[0], is_due[0]) = (true, true);
        // Taking the lowest block first settles most code in one pass.
        let mut lowest_due = 0;
        while let Some(block) = (lowest_due..count).find(|&block| is_due[block]) {
            (is_due[block], lowest_due) = (false, block + 1);
            let mut contents = solution.at_block(block);
            let mut flow = |target: usize, contents: &Contents| {
                if solution.merge(target, contents) || !is_reached[target] {
                    (is_reached[target], is_due[target]) = (true, true);
                    lowest_due = lowest_due.min(target);
                }
            };
            for (_, instruction) in graph.instructions(block) {
                // An instruction that throws writes nothing.
                if instruction.opcode.op().can_throw() {
                    graph.handlers(block).for_each(|handler| flow(handler, &contents));
                }
                contents.step(&instruction);
            }
            graph.successors(block).for_each(|successor| flow(successor, &contents));
        }
        solution
    }

    /// The registers that hold a reference on some path to `pc`, and a reference or zero on all.
    pub fn before(&self, graph: &Graph, pc: usize) -> RegisterSet {
        let block = graph.block_containing(pc);
        let mut contents = self.at_block(block);
        for (_, instruction) in graph.instructions(block).take_while(|&(at, _)| at < pc) {
            contents.step(&instruction);
        }
        contents.others.iter().for_each(|register| contents.references.set(register, false));
        contents.references
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of::<Self>() + self.references.size_in_bytes() + self.others.size_in_bytes()
    }

    fn at_block(&self, block: usize) -> Contents {
        Contents { references: self.references.get(block), others: self.others.get(block) }
    }

    /// Returns whether anything new may reach the block.
    fn merge(&mut self, block: usize, contents: &Contents) -> bool {
        self.references.grow(block, &contents.references)
            | self.others.grow(block, &contents.others)
    }
}

impl Contents {
    fn on_entry(registers: u16, arguments: &[VReg]) -> Self {
        let mut contents =
            Self { references: RegisterSet::new(registers), others: RegisterSet::new(registers) };
        (0..registers).for_each(|register| contents.others.insert(register));
        for &argument in arguments {
            contents.references.insert(argument);
            contents.others.set(argument, false);
        }
        contents
    }

    fn step(&mut self, instruction: &Instruction) {
        if instruction.opcode.op() == Op::CheckCast {
            return self.references.insert(instruction.register(0));
        }
        let Some(written) = instruction.def() else { return };
        let (is_reference, is_other) = match instruction.opcode.op() {
            Op::Const if instruction.value == 0 => (false, false),
            // Either may copy a zero.
            Op::Move(Kind::Reference | Kind::Narrow) => {
                let source = instruction.register(1);
                (self.references.contains(source), self.others.contains(source))
            }
            _ => (written.1 == Kind::Reference, written.1 != Kind::Reference),
        };
        self.references.set_operand(written, is_reference);
        self.others.set_operand(written, is_other);
    }
}
