//! Gives each web its own variable, so that a reused local slot ties no values together.

use anyhow::{Result, ensure};

use super::ir::{Action, Function, Partition, Var, VarMap};
use super::liveness::{Liveness, Names};
use crate::stack::Shape;

pub fn split(function: &mut Function) -> Result<()> {
    let liveness = Liveness::of(function, Names::Ignored);
    let is_parameter = |var| function.parameters.iter().any(|parameter| parameter.0 == var);
    ensure!(
        liveness.live_in[0].iter().all(is_parameter),
        "the code reads a local variable that holds no value of that type"
    );

    let old_shapes = std::mem::take(&mut function.shapes);
    let mut webs = Webs { partition: Partition::of(&function.shapes), shapes: VarMap::default() };
    let mut entries: Vec<Vec<(Var, Var)>> = (liveness.live_in.iter())
        .map(|live| live.iter().map(|var| (var, webs.start(old_shapes[var]))).collect())
        .collect();
    // Parameters have values whether or not anything reads them.
    entries[0].clear();
    for (var, _) in &mut function.parameters {
        let web = webs.start(old_shapes[*var]);
        entries[0].push((std::mem::replace(var, web), web));
    }

    // Each variable's web, and the block in which that was so.
    let mut current = old_shapes.with((Var(0), usize::MAX));
    for (index, block) in function.blocks.iter_mut().enumerate() {
        entries[index].iter().for_each(|&(var, web)| current[var] = (web, index));
        let handlers: Vec<_> = block.handlers().collect();
        let flow = |webs: &mut Webs, current: &VarMap<(Var, usize)>, to: usize| {
            entries[to].iter().for_each(|&(var, web)| webs.partition.join(web, current[var].0));
        };
        let mut handlers_are_current = false;
        block.insns.retain_mut(|insn| {
            let names_no_value = |arg: &Var| current[*arg].1 != index;
            if matches!(insn.action, Action::Name(_)) && insn.args.iter().any(names_no_value) {
                return false;
            }
            if !handlers_are_current && insn.op().can_throw() {
                handlers.iter().for_each(|&to| flow(&mut webs, &current, to));
                handlers_are_current = true;
            }
            insn.args.iter_mut().for_each(|arg| *arg = current[*arg].0);
            if let Some(dest) = &mut insn.dest {
                handlers_are_current &=
                    !handlers.iter().any(|&to| liveness.live_in[to].contains(*dest));
                current[*dest] = (webs.start(old_shapes[*dest]), index);
                *dest = current[*dest].0;
            }
            true
        });
        block.successors().for_each(|to| flow(&mut webs, &current, to));
    }

    let mut numbers = webs.shapes.with(None);
    let mut number = |var: &mut Var| {
        let web = webs.partition.find(*var);
        *var = *numbers[web].get_or_insert_with(|| function.shapes.push(webs.shapes[web]));
    };
    function.parameters.iter_mut().for_each(|(var, _)| number(var));
    for insn in function.blocks.iter_mut().flat_map(|block| &mut block.insns) {
        insn.args.iter_mut().chain(&mut insn.dest).for_each(&mut number);
    }
    Ok(())
}

struct Webs {
    partition: Partition,
    shapes: VarMap<Shape>,
}

impl Webs {
    fn start(&mut self, shape: Shape) -> Var {
        self.partition.add();
        self.shapes.push(shape)
    }
}
