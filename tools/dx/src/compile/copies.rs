//! Removes the moves and the unused values that stack code leaves behind.

use dexfmt::Op;

use super::ir::{Action, Function, Insn, Partition};

/// How far an increment is carried to find the last read of the old value.
const MAX_DELAY: usize = 24;

/// Where both sides of a move are written nowhere else, they are one value.
pub fn propagate(function: &mut Function) {
    let writes = function.write_counts();
    // A cast changes the type of its register, so it works on a copy of its own.
    let mut is_cast = function.shapes.with(false);
    for insn in function.insns().filter(|insn| insn.op() == Op::CheckCast) {
        is_cast[insn.args[0]] = true;
    }
    let mut partition = Partition::of(&function.shapes);
    for (dest, source) in function.insns().filter_map(Insn::as_copy) {
        if !is_cast[dest] && writes[dest] == 1 && writes[source] == 1 {
            partition.join(source, dest);
        }
    }
    function.rename(&mut partition);
}

pub fn remove_dead_code(function: &mut Function) {
    let mut reads = function.read_counts();
    for block in function.blocks.iter_mut().rev() {
        for insn in block.insns.iter_mut().rev() {
            if insn.dest.is_none_or(|dest| reads[dest] > 0) {
                continue;
            }
            if insn.op().takes_arguments() {
                insn.dest = None;
            } else if !insn.op().can_throw() {
                insn.args.iter().for_each(|&arg| reads[arg] -= 1);
                insn.action = Action::Dex(Op::Nop);
            }
        }
        block.insns.retain(|insn| insn.action != Action::Dex(Op::Nop));
    }
}

/// Compiles `a[i++]` as `a[i]; i++`, which needs no copy of the old value.
pub fn delay_increments(function: &mut Function) {
    let (reads, writes) = (function.read_counts(), function.write_counts());
    // A handler could tell the difference.
    for block in function.blocks.iter_mut().filter(|block| block.catches.is_empty()) {
        let insns = &mut block.insns;
        for at in 0..insns.len().saturating_sub(2) {
            let Some((old, counter)) = insns[at].as_copy() else { continue };
            let increment = &insns[at + 1];
            let is_increment = matches!(increment.op(), Op::BinaryLiteral(_))
                && !increment.op().can_throw()
                && (increment.dest, increment.args[0]) == (Some(counter), counter);
            if !is_increment || (reads[old], writes[old]) != (1, 1) {
                continue;
            }
            let leaves_counter_alone = |insn: &&Insn| {
                insn.targets().next().is_none()
                    && insn.op().can_continue()
                    && insn.dest != Some(counter)
                    && (insn.op() == Op::Nop || !insn.args.contains(&counter))
            };
            let mut later = insns[at + 2..].iter().take(MAX_DELAY).take_while(leaves_counter_alone);
            let Some(distance) = later.position(|insn| insn.args.contains(&old)) else { continue };
            let reader = at + 2 + distance;
            let args = insns[reader].args.iter_mut();
            args.filter(|arg| **arg == old).for_each(|arg| *arg = counter);
            insns[at].action = Action::Dex(Op::Nop);
            insns[at + 1].line = insns[reader].line;
            insns[at + 1..=reader].rotate_left(1);
        }
        insns.retain(|insn| insn.action != Action::Dex(Op::Nop));
    }
}
