//! Puts each variable, or each group, in the first registers that are free throughout its life.

use dexfmt::Op;
use smallvec::SmallVec;
use std::cmp::Reverse;

use super::assignment::Assignment;
use super::groups::{Groups, PARAMETERS};
use super::lifetimes::{self, Lifetime};
use super::reach::{self, Relays};
use crate::compile::constants::commutes;
use crate::compile::ir::{Function, Var, VarMap};

const DENSITY_FRACTION_BITS: u32 = 20;

/// Uses as few registers as it can. Sparing the parameters' keeps them in a debugger's view.
pub fn packed(function: &Function, groups: &Groups, spare_parameters: bool) -> Assignment {
    let mut frame = Frame::new(function, groups);
    let lowest = if spare_parameters { frame.incoming } else { 0 };
    let mut order = frame.unplaced();
    order.sort_by_key(|&var| (groups.group_of(var).is_none(), frame.lifetimes[var].start()));
    order.into_iter().for_each(|var| frame.place(var, lowest));
    frame.finish()
}

/// Serves first the variables that gain most from a low register for the time that they hold it.
pub fn by_need(function: &Function, groups: &Groups, relays: &Relays) -> Assignment {
    let mut frame = Frame::new(function, groups);
    let needs = reach::needs(function);
    let total = |var: Var, measure: &dyn Fn(Var) -> u32| -> u64 {
        frame.unit(&var).iter().map(|&member| u64::from(measure(member))).sum()
    };
    let room = |var: Var| frame.lifetimes[var].length() * function.shapes[var].words() as u32;
    let density = |var| (total(var, &|it| needs[it]) << DENSITY_FRACTION_BITS) / total(var, &room);
    let mut order = frame.unplaced();
    order.sort_by_cached_key(|&var| (!relays.contains(var), Reverse(density(var))));
    for var in order {
        // The parameters' registers will be the highest.
        let wants_low = relays.contains(var) || frame.unit(&var).iter().any(|&it| needs[it] > 0);
        if relays.contains(var) {
            frame.hints[var].clear();
        }
        frame.place(var, if wants_low { frame.incoming } else { 0 });
    }
    frame.finish()
}

/// Until its size is known, the frame is numbered with the parameters first.
struct Frame<'a> {
    function: &'a Function,
    groups: &'a Groups,
    lifetimes: VarMap<Lifetime>,
    /// Variables whose register would save a move or allow a two-address form.
    hints: VarMap<SmallVec<[Var; 4]>>,
    registers: VarMap<Option<usize>>,
    occupied: Vec<Lifetime>,
    incoming: usize,
}

impl<'a> Frame<'a> {
    fn new(function: &'a Function, groups: &'a Groups) -> Self {
        let mut frame = Self {
            function,
            groups,
            lifetimes: lifetimes::lifetimes(function),
            hints: hints(function),
            registers: function.shapes.with(None),
            occupied: Vec::new(),
            incoming: 0,
        };
        frame.occupy(&groups.members[PARAMETERS], 0);
        frame.incoming = frame.occupied.len();
        frame
    }

    fn unplaced(&self) -> Vec<Var> {
        let is_used = |var: Var| self.lifetimes[var].start().is_some();
        self.registers.vars().filter(|&var| is_used(var) && self.registers[var].is_none()).collect()
    }

    /// The variable's group, or the variable alone.
    fn unit<'v>(&self, var: &'v Var) -> &'v [Var]
    where
        'a: 'v,
    {
        let group = self.groups.group_of(*var);
        group.map_or(std::slice::from_ref(var), |group| &self.groups.members[group])
    }

    fn place(&mut self, var: Var, lowest: usize) {
        if self.registers[var].is_some() {
            return;
        }
        let unit = self.unit(&var);
        let hints = if unit.len() == 1 { &self.hints[var][..] } else { &[] };
        let hinted = hints.iter().filter_map(|&hint| self.registers[hint]);
        let mut candidates = hinted.filter(|&first| first >= lowest).chain(lowest..);
        let first = candidates.find(|&first| self.is_free(unit, first));
        self.occupy(unit, first.expect("the frame can grow"));
    }

    /// The variable that each register from the first on would hold.
    fn spread<'v>(&self, unit: &'v [Var]) -> impl Iterator<Item = Var> + use<'a, 'v> {
        let shapes = &self.function.shapes;
        unit.iter().flat_map(|&var| std::iter::repeat_n(var, shapes[var].words()))
    }

    fn is_free(&self, unit: &[Var], first: usize) -> bool {
        self.spread(unit).zip(first..).all(|(var, register)| {
            let crosses_banks = first < self.incoming && register >= self.incoming;
            let is_taken = |held: &Lifetime| held.overlaps(&self.lifetimes[var]);
            !crosses_banks && !self.occupied.get(register).is_some_and(is_taken)
        })
    }

    fn occupy(&mut self, unit: &[Var], first: usize) {
        for (var, register) in self.spread(unit).zip(first..) {
            self.occupied.resize_with(self.occupied.len().max(register + 1), Lifetime::default);
            self.occupied[register].add(&self.lifetimes[var]);
            self.registers[var].get_or_insert(register);
        }
    }

    fn finish(self) -> Assignment {
        let count = self.occupied.len();
        let renumber = |register| ((register + count - self.incoming) % count) as u32;
        let of = self.registers.0.iter().map(|register| register.map_or(0, renumber));
        Assignment { of: VarMap(of.collect()), count: count as u32 }
    }
}

fn hints(function: &Function) -> VarMap<SmallVec<[Var; 4]>> {
    let mut hints = function.shapes.with(SmallVec::new());
    for insn in function.insns() {
        let sources = match insn.op() {
            op if commutes(op) => &insn.args[..],
            Op::Move(_) | Op::Binary(..) => &insn.args[..1],
            _ => continue,
        };
        for (dest, &source) in insn.dest.into_iter().cycle().zip(sources) {
            if dest != source {
                hints[dest].push(source);
                hints[source].push(dest);
            }
        }
    }
    hints
}
