//! Shortens paths through the graph.

use super::ir::Function;

/// Returns where the code would jump to a return. Each path's result then needs no common register.
pub fn copy_returns(function: &mut Function) {
    for index in 0..function.blocks.len() {
        let block = &function.blocks[index];
        let Some(target) = block.next.filter(|&next| next != index + 1) else { continue };
        let first = function.blocks[target].real_insns().next();
        if let Some(exit) = first.filter(|insn| insn.op().is_return()).cloned()
            && block.successors().count() == 1
        {
            function.blocks[index].insns.push(exit);
            function.blocks[index].next = None;
        }
    }
    remove_unreachable(function, |_| false);
}

/// Sends jumps past the blocks that have nothing left in them.
pub fn skip_empty_blocks(function: &mut Function) {
    let blocks = &mut function.blocks;
    let mut destinations: Vec<usize> = (0..blocks.len()).collect();
    let last_stop = |destinations: &[usize], mut at: usize| {
        while destinations[at] != at {
            at = destinations[at];
        }
        at
    };
    // An empty loop ends up as one block that leads to itself.
    for (index, block) in blocks.iter().enumerate().rev() {
        if let (None, Some(next)) = (block.real_insns().next(), block.next) {
            destinations[index] = last_stop(&destinations, next);
        }
    }
    blocks.iter_mut().for_each(|block| block.retarget(|to| last_stop(&destinations, to)));
    // A skipped block stays where it is, for the names that it gives to locals.
    let is_skipped = |index: usize| index > 0 && destinations[index] != index;
    (0..blocks.len()).filter(|&index| is_skipped(index)).for_each(|at| blocks[at].next = None);
    remove_unreachable(function, is_skipped);
}

fn remove_unreachable(function: &mut Function, is_kept: impl Fn(usize) -> bool) {
    let mut is_reached = vec![false; function.blocks.len()];
    let mut pending = vec![0];
    for block in &mut function.blocks {
        if block.insns.iter().all(|insn| !insn.op().can_throw()) {
            block.catches.clear();
        }
    }
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            let block = &function.blocks[index];
            pending.extend(block.successors().chain(block.handlers()));
        }
    }
    let kept = (0..is_reached.len()).filter(|&index| is_reached[index] || is_kept(index));
    let kept: Vec<_> = kept.collect();
    if kept.len() < is_reached.len() {
        function.arrange(&kept);
    }
}
