//! Variables that must lie side by side: the parameters, and the arguments of long calls.

use crate::compile::ir::{Function, Insn, MAX_LISTED_WORDS, Var, VarMap};
use crate::stack::Shape;

pub const PARAMETERS: usize = 0;

pub struct Groups {
    pub members: Vec<Vec<Var>>,
    /// Each member's group, and its position there. Later variables are in no group.
    places: VarMap<Option<(usize, usize)>>,
}

pub fn takes_range(insn: &Insn, shapes: &VarMap<Shape>) -> bool {
    insn.op().takes_arguments()
        && insn.args.iter().map(|&arg| shapes[arg].words()).sum::<usize>() > MAX_LISTED_WORDS
}

impl Groups {
    /// A variable can be in one group only, so an argument that is in another is copied.
    pub fn form(function: &mut Function) -> Self {
        let mut groups = Self { members: vec![Vec::new()], places: VarMap::default() };
        function.parameters.iter().for_each(|&(var, _)| groups.add(var));
        for block in &mut function.blocks {
            if !block.insns.iter().any(|insn| takes_range(insn, &function.shapes)) {
                continue;
            }
            for mut insn in std::mem::take(&mut block.insns) {
                if takes_range(&insn, &function.shapes) && !groups.are_side_by_side(&insn.args) {
                    groups.members.push(Vec::new());
                    for arg in &mut insn.args {
                        if groups.group_of(*arg).is_some() {
                            let shape = function.shapes[*arg];
                            let copy = function.shapes.push(shape);
                            block.insns.push(Insn::copy(shape, copy, *arg, insn.line));
                            *arg = copy;
                        }
                        groups.add(*arg);
                    }
                }
                block.insns.push(insn);
            }
        }
        groups
    }

    pub fn group_of(&self, var: Var) -> Option<usize> {
        self.place(var).map(|place| place.0)
    }

    pub fn replace_parameter(&mut self, position: usize, new: Var) {
        let old = std::mem::replace(&mut self.members[PARAMETERS][position], new);
        self.places[old] = None;
        self.set_place(new, (PARAMETERS, position));
    }

    fn place(&self, var: Var) -> Option<(usize, usize)> {
        self.places.0.get(var.0 as usize).copied().flatten()
    }

    fn set_place(&mut self, var: Var, place: (usize, usize)) {
        self.places.0.resize(self.places.0.len().max(var.0 as usize + 1), None);
        self.places[var] = Some(place);
    }

    /// To the newest group.
    fn add(&mut self, var: Var) {
        let group = self.members.len() - 1;
        self.set_place(var, (group, self.members[group].len()));
        self.members[group].push(var);
    }

    fn are_side_by_side(&self, vars: &[Var]) -> bool {
        self.place(vars[0]).is_some_and(|(group, at)| self.members[group][at..].starts_with(vars))
    }
}
