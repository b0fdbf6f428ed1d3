//! Where in the code each variable needs its register.
//!
//! Each instruction has two positions: it reads at the first and writes at the second.

use smallvec::SmallVec;

use crate::compile::ir::{Function, VarMap};
use crate::compile::liveness::{Liveness, Names};

/// Half-open ranges of positions, in order and apart.
#[derive(Clone, Default)]
pub struct Lifetime(SmallVec<[(u32, u32); 2]>);

impl Lifetime {
    pub fn start(&self) -> Option<u32> {
        self.0.first().map(|range| range.0)
    }

    pub fn length(&self) -> u32 {
        self.0.iter().map(|(start, end)| end - start).sum()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let (short, long) =
            if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        short.0.iter().any(|&(start, end)| {
            let at = long.0.partition_point(|range| range.1 <= start);
            long.0.get(at).is_some_and(|range| range.0 < end)
        })
    }

    /// The two must not overlap.
    pub fn add(&mut self, other: &Self) {
        for &(start, mut end) in &other.0 {
            let at = self.0.partition_point(|range| range.1 <= start);
            if self.0.get(at).is_some_and(|after| after.0 == end) {
                end = self.0.remove(at).1;
            }
            match self.0[..at].last_mut() {
                Some(before) if before.1 == start => before.1 = end,
                _ => self.0.insert(at, (start, end)),
            }
        }
    }

    /// While ranges are being found, last first.
    fn add_earlier(&mut self, start: u32, end: u32) {
        match self.0.last_mut() {
            Some(later) if later.0 <= end => later.0 = start,
            _ => self.0.push((start, end)),
        }
    }
}

pub fn lifetimes(function: &Function) -> VarMap<Lifetime> {
    let liveness = Liveness::of(function, Names::Read);
    let mut lifetimes = function.shapes.with(Lifetime::default());
    // For each variable that is live at `position`, where it stops being so.
    let mut ends = function.shapes.with(None);
    // A block has one more position, so that even an empty one shows what lives through it.
    let mut position: u32 = function.blocks.iter().map(|it| 2 * it.insns.len() as u32 + 1).sum();
    for (block, live_in) in function.blocks.iter().zip(&liveness.live_in).rev() {
        liveness.entering(block.successors()).iter().for_each(|var| ends[var] = Some(position));
        let caught = liveness.entering(block.handlers());
        let mut has_caught = false;
        for insn in block.insns.iter().rev() {
            position -= 2;
            if let Some(dest) = insn.dest {
                lifetimes[dest]
                    .add_earlier(position + 1, ends[dest].take().unwrap_or(position + 2));
                has_caught &= !caught.contains(dest);
            }
            let mut read = |var| _ = ends[var].get_or_insert(position + 1);
            insn.args.iter().copied().for_each(&mut read);
            if !has_caught && insn.op().can_throw() {
                caught.iter().for_each(read);
                has_caught = true;
            }
        }
        position -= 1;
        for var in live_in.iter() {
            lifetimes[var].add_earlier(position, ends[var].take().expect("live on entry"));
        }
    }
    function.parameters.iter().for_each(|&(var, _)| lifetimes[var].add_earlier(0, 1));
    lifetimes.0.iter_mut().for_each(|lifetime| lifetime.0.reverse());
    lifetimes
}

/// A guess at how often each block runs, from the backward branches around it.
pub fn frequencies(function: &Function) -> Vec<u32> {
    const PER_LOOP: u32 = 4;
    const MAX_DEPTH: usize = 3;
    let mut loop_ends = vec![None; function.blocks.len()];
    for (from, block) in function.blocks.iter().enumerate() {
        block.successors().filter(|&to| to <= from).for_each(|head| loop_ends[head] = Some(from));
    }
    let mut open = Vec::new();
    let frequency = |(index, end): (usize, Option<usize>)| {
        while open.pop_if(|end| *end < index).is_some() {}
        open.extend(end);
        PER_LOOP.pow(open.len().min(MAX_DEPTH) as u32)
    };
    loop_ends.into_iter().enumerate().map(frequency).collect()
}
