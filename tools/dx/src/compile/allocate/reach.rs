//! Which registers an instruction can name, and the moves that bring the others within reach.

use dexfmt::model::Operand;
use dexfmt::{Op, Opcode};

use super::assignment::Assignment;
use super::groups::{Groups, takes_range};
use super::{LOW_REGISTERS, lifetimes};
use crate::compile::copies;
use crate::compile::ir::{Function, Insn, Var, VarMap};
use crate::stack::Shape;

const BYTE_REGISTERS: u32 = 256;
const ANY_REGISTER: u32 = u32::MAX;
/// What a low register saves, as against the one code unit that a two-address form does.
const MOVE_COST: u32 = 4;
/// New relays displace other variables. After this many rounds, operands that only just fit get
/// relays too, so that the rounds soon end.
const PATIENT_ROUNDS: u32 = 6;

/// The first register that an instruction cannot name, as its result and as an argument.
struct Limits {
    dest: u32,
    args: u32,
}

fn limits(insn: &Insn, shapes: &VarMap<Shape>) -> Limits {
    let all = match (insn.op(), &insn.operand) {
        (Op::Nop | Op::Move(_), _) => ANY_REGISTER,
        (op, _) if op.takes_arguments() => {
            let is_range = insn.args.len() == 1 || takes_range(insn, shapes);
            let args = if is_range { ANY_REGISTER } else { LOW_REGISTERS };
            return Limits { dest: BYTE_REGISTERS, args };
        }
        (Op::BinaryLiteral(_) | Op::ReverseSub, &Operand::Literal(literal)) => {
            if i8::try_from(literal).is_ok() { BYTE_REGISTERS } else { LOW_REGISTERS }
        }
        (op, _) => Opcode::forms(op).last().map_or(0, |it| 1 << it.format().register_bits(0)),
    };
    Limits { dest: all, args: all }
}

/// The limits, given that arguments which happen to be consecutive can be named as a range.
fn limits_under(insn: &Insn, shapes: &VarMap<Shape>, assignment: &Assignment) -> Limits {
    let mut limits = limits(insn, shapes);
    let adjoin = |&one: &Var, &next: &Var| {
        assignment.of[one] + shapes[one].words() as u32 == assignment.of[next]
    };
    if insn.op().takes_arguments() && insn.args.is_sorted_by(adjoin) {
        limits.args = ANY_REGISTER;
    }
    limits
}

/// The highest register that the instruction spells out for `arg`.
fn named(insn: &Insn, arg: Var, shapes: &VarMap<Shape>, assignment: &Assignment) -> u32 {
    let names_both_halves = insn.op().takes_arguments() && shapes[arg] == Shape::Wide;
    assignment.of[arg] + names_both_halves as u32
}

pub fn all_in_reach(function: &Function, assignment: &Assignment) -> bool {
    function.insns().all(|insn| {
        let limits = limits_under(insn, &function.shapes, assignment);
        insn.dest.is_none_or(|dest| assignment.of[dest] < limits.dest)
            && insn
                .args
                .iter()
                .all(|&arg| named(insn, arg, &function.shapes, assignment) < limits.args)
    })
}

/// What each variable would save by having a low register.
pub fn needs(function: &Function) -> VarMap<u32> {
    let mut needs = function.shapes.with(0);
    for (block, frequency) in function.blocks.iter().zip(lifetimes::frequencies(function)) {
        for insn in &block.insns {
            let limits = limits(insn, &function.shapes);
            let has_short_form = matches!(insn.op(), Op::Binary(..) | Op::Move(_))
                || insn.op() == Op::Const && matches!(insn.as_constant(), Some(-8..8));
            let need = |limit| match limit {
                LOW_REGISTERS => MOVE_COST * frequency,
                _ => has_short_form as u32,
            };
            insn.dest.into_iter().for_each(|dest| needs[dest] += need(limits.dest));
            insn.args.iter().for_each(|&arg| needs[arg] += need(limits.args));
        }
    }
    needs
}

/// Copies on entry each high parameter that would otherwise need several relays.
pub fn lower_parameters(function: &mut Function, groups: &mut Groups, assignment: &Assignment) {
    let (needs, writes) = (needs(function), function.write_counts());
    let mut in_range = function.shapes.with(false);
    for insn in function.insns().filter(|insn| takes_range(insn, &function.shapes)) {
        insn.args.iter().for_each(|&arg| in_range[arg] = true);
    }
    let mut lowered = function.shapes.with(None);
    let mut copies = Vec::new();
    for (position, (parameter, _)) in function.parameters.iter_mut().enumerate() {
        let (var, shape) = (*parameter, function.shapes[*parameter]);
        // A range call that names the parameters must go on finding its value among them.
        let is_tied = in_range[var] && writes[var] > 1;
        let is_high = assignment.of[var] + shape.words() as u32 > LOW_REGISTERS;
        if is_high && !is_tied && needs[var] >= 2 * MOVE_COST {
            *parameter = function.shapes.push(shape);
            lowered[var] = Some(*parameter);
            groups.replace_parameter(position, *parameter);
            copies.push(Insn::copy(shape, var, *parameter, 0));
        }
    }
    for insn in function.blocks.iter_mut().flat_map(|block| &mut block.insns) {
        if takes_range(insn, &function.shapes) {
            insn.args.iter_mut().for_each(|arg| *arg = lowered[*arg].unwrap_or(*arg));
        }
    }
    function.blocks[0].insns.splice(0..0, copies);
}

/// Variables that carry one operand to or from its instruction. They are placed before all others,
/// and so few are live at once that they always get low registers.
#[derive(Default)]
pub struct Relays {
    is_relay: VarMap<bool>,
}

impl Relays {
    pub fn contains(&self, var: Var) -> bool {
        self.is_relay.0.get(var.0 as usize).is_some_and(|&is_relay| is_relay)
    }

    fn add(&mut self, shapes: &mut VarMap<Shape>, shape: Shape) -> Var {
        self.is_relay.0.resize(shapes.0.len(), false);
        self.is_relay.push(true);
        shapes.push(shape)
    }

    /// Gives a relay to each operand that is out of reach.
    pub fn insert(&mut self, function: &mut Function, assignment: &Assignment, round: u32) {
        let caution = round.saturating_sub(PATIENT_ROUNDS).min(u32::BITS - 1);
        let constants = function.constants();
        let shapes = &mut function.shapes;
        for block in &mut function.blocks {
            for mut insn in std::mem::take(&mut block.insns) {
                let limits = limits_under(&insn, shapes, assignment);
                let is_far =
                    |register, limit| limit != ANY_REGISTER && register >= limit >> caution;
                let mut after = None;
                for (position, arg) in insn.args.clone().into_iter().enumerate() {
                    let is_done = insn.args[position] != arg || self.contains(arg);
                    if is_done || !is_far(named(&insn, arg, shapes, assignment), limits.args) {
                        continue;
                    }
                    let shape = shapes[arg];
                    let relay = self.add(shapes, shape);
                    insn.args.iter_mut().filter(|it| **it == arg).for_each(|it| *it = relay);
                    block.insns.push(match constants[arg] {
                        Some(value) => Insn::constant(shape, relay, value, insn.line),
                        None => Insn::copy(shape, relay, arg, insn.line),
                    });
                    if insn.op() == Op::CheckCast {
                        after = Some(Insn::copy(shape, arg, relay, insn.line));
                    }
                }
                if let Some(dest) = insn.dest.filter(|&dest| !self.contains(dest))
                    && is_far(assignment.of[dest], limits.dest)
                {
                    let shape = shapes[dest];
                    let relay = *insn.dest.insert(self.add(shapes, shape));
                    after = Some(Insn::copy(shape, dest, relay, insn.line));
                }
                block.insns.push(insn);
                block.insns.extend(after);
            }
        }
        copies::remove_dead_code(function);
    }
}
