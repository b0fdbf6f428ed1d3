//! Gives each variable a register.
//!
//! Registers are plentiful, but many instructions can name only the first 16, and the parameters
//! must be the last. So nothing is spilled. A method that fits in 16 is simply packed. In a larger
//! one the low registers go to the variables that gain most from them; an operand that is then out
//! of reach is moved through a short-lived variable, and the method is assigned again.

mod assign;
mod assignment;
mod groups;
mod lifetimes;
mod reach;

use anyhow::{Context, Result};
use dexfmt::VReg;
use std::cmp::Reverse;

use super::ir::{Function, Partition, VarMap};
use assignment::Assignment;
use groups::Groups;

/// Every instruction can name a register below this.
pub const LOW_REGISTERS: u32 = 16;

pub struct Registers {
    pub of: VarMap<VReg>,
    pub count: u16,
}

pub fn allocate(function: &mut Function) -> Result<Registers> {
    coalesce(function);
    let mut groups = Groups::form(function);
    let has_names = function.parameter_names.iter().any(Option::is_some);
    let mut assignment = assign::packed(function, &groups, has_names);
    if assignment.count > LOW_REGISTERS && has_names {
        assignment = assign::packed(function, &groups, false);
    }
    if assignment.count > LOW_REGISTERS {
        assignment = allocate_crowded(function, &mut groups);
    }
    let count = assignment.count.try_into().ok().context("needs more than 65,535 registers")?;
    let of = VarMap(assignment.of.0.into_iter().map(|register| register as VReg).collect());
    for block in &mut function.blocks {
        block.insns.retain(|insn| insn.as_copy().is_none_or(|(to, from)| of[to] != of[from]));
    }
    Ok(Registers { of, count })
}

/// Merges the two sides of each move unless they are needed at the same time, busiest move first.
fn coalesce(function: &mut Function) {
    let blocks = function.blocks.iter().zip(lifetimes::frequencies(function));
    let mut moves: Vec<_> = blocks
        .flat_map(|(block, frequency)| {
            block.insns.iter().filter_map(move |insn| Some((frequency, insn.as_copy()?)))
        })
        .collect();
    if moves.is_empty() {
        return;
    }
    moves.sort_by_key(|&(frequency, _)| Reverse(frequency));
    let mut lifetimes = lifetimes::lifetimes(function);
    let mut partition = Partition::of(&function.shapes);
    for (_, (dest, source)) in moves {
        let (dest, source) = (partition.find(dest), partition.find(source));
        if dest != source && !lifetimes[dest].overlaps(&lifetimes[source]) {
            let absorbed = std::mem::take(&mut lifetimes[source]);
            lifetimes[dest].add(&absorbed);
            partition.join(dest, source);
        }
    }
    function.rename(&mut partition);
}

fn allocate_crowded(function: &mut Function, groups: &mut Groups) -> Assignment {
    let mut relays = reach::Relays::default();
    for round in 0.. {
        let assignment = assign::by_need(function, groups, &relays);
        if reach::all_in_reach(function, &assignment) {
            return assignment;
        }
        if round == 0 {
            reach::lower_parameters(function, groups, &assignment);
        } else {
            relays.insert(function, &assignment, round);
        }
    }
    unreachable!("in the end every operand has a relay, and relays always fit")
}
