//! Writes the blocks out in order, as the model's code.

mod locals;

use dexfmt::model::{self, Code, Item, Label, Local, Method, Operand, Try};
use dexfmt::{Op, VReg};
use smallvec::SmallVec;
use std::collections::BTreeSet;

use super::allocate::{LOW_REGISTERS, Registers};
use super::constants::commutes;
use super::ir::{Action, Function, Insn, MAX_LISTED_WORDS, Var};
use crate::options::Positions;
use crate::stack::Variable;
use locals::Locals;

struct Emitter<'a> {
    function: &'a Function,
    registers: &'a Registers,
    positions: Positions,
    locals: Locals<'a>,
    line: u32,
    /// The position among the items of the last call.
    last_call: usize,
    code: Code,
}

pub fn emit(
    function: &Function,
    registers: &Registers,
    method: &Method,
    variables: &[Variable],
    positions: Positions,
) -> Code {
    let locals = Locals::new(function, registers, variables);
    let code = Code {
        registers: registers.count,
        items: Vec::with_capacity(2 * function.insns().count()),
        parameter_names: locals.parameter_names(method),
        ..Code::default()
    };
    let mut emitter =
        Emitter { function, registers, positions, locals, line: 0, last_call: 0, code };
    emitter.blocks();
    emitter.code.items.shrink_to_fit();
    emitter.code
}

impl Emitter<'_> {
    fn blocks(&mut self) {
        let blocks = &self.function.blocks;
        let predecessors = self.function.predecessor_counts();
        let mut falls_in = true;
        let mut is_try_open = false;
        for (index, block) in blocks.iter().enumerate() {
            // Skipped blocks have no way in, and only name locals.
            if index > 0 && predecessors[index] == 0 {
                block.insns.iter().for_each(|insn| self.insn(insn));
                continue;
            }
            let start = Label(index as u32);
            if predecessors[index] > falls_in as u32 {
                self.locals.forget_at_join();
            }
            if predecessors[index] > falls_in as u32 || !block.catches.is_empty() {
                self.code.items.push(Item::Label(start));
            }
            let following = (index + 1..blocks.len()).find(|&next| predecessors[next] > 0);
            falls_in = self.block(index, following);

            if !block.catches.is_empty() {
                let end = Label((blocks.len() + index) as u32);
                self.code.items.push(Item::Label(end));
                match self.code.tries.last_mut() {
                    Some(last) if is_try_open && last.catches == block.catches => last.end = end,
                    _ => self.code.tries.push(Try { start, end, catches: block.catches.clone() }),
                }
                is_try_open = true;
            } else if block.insns.iter().any(|insn| insn.op().can_throw()) {
                is_try_open = false;
            }
        }
    }

    /// Returns whether control falls through to the block that follows.
    fn block(&mut self, index: usize, following: Option<usize>) -> bool {
        let block = &self.function.blocks[index];
        let Some(mut next) = block.next else {
            block.insns.iter().for_each(|insn| self.insn(insn));
            return false;
        };
        for insn in &block.insns {
            let negated = match insn.op() {
                Op::If(condition) => Some(Op::If(condition.negated())),
                Op::IfZero(condition) => Some(Op::IfZero(condition.negated())),
                _ => None,
            };
            match negated.zip(following) {
                Some((op, following)) if insn.targets().eq([following]) => {
                    let target = Operand::Target(Label(next as u32));
                    self.insn(&Insn::new(op, None, &insn.args, target, insn.line));
                    next = following;
                }
                _ => self.insn(insn),
            }
        }
        if Some(next) != following {
            self.push(Op::Goto, [].into(), Operand::Target(Label(next as u32)));
        }
        Some(next) == following
    }

    fn insn(&mut self, insn: &Insn) {
        let op = match insn.action {
            Action::Dex(op) => op,
            Action::Hold => return self.hold(&insn.args),
            Action::Name(variable) => {
                return self.locals.name(variable, insn.args.first().copied());
            }
        };
        self.locals.announce(&mut self.code.items);
        let wants_line = self.positions == Positions::Lines || op.can_throw();
        if wants_line && insn.line != 0 && insn.line != self.line {
            self.line = insn.line;
            self.code.items.push(Item::Line(insn.line));
        }
        let register = |var| self.registers.of[var];
        if op.takes_arguments() {
            self.last_call = self.code.items.len();
            self.push(op, self.arguments(insn), insn.operand.clone());
            if let Some(dest) = insn.dest {
                let op = Op::MoveResult(self.function.shapes[dest].kind());
                self.push(op, [self.registers.of[dest]].into(), Operand::None);
            }
        } else {
            let vars = insn.dest.iter().chain(&insn.args);
            let mut registers: SmallVec<[VReg; 3]> = vars.copied().map(register).collect();
            if commutes(op) && registers[0] == registers[2] {
                registers.swap(1, 2);
            }
            self.push(op, dexfmt::Registers::list(&registers), insn.operand.clone());
        }
        insn.dest.into_iter().for_each(|dest| self.locals.overwrite(dest));
    }

    /// Announces locals without names at the last call.
    fn hold(&mut self, vars: &[Var]) {
        let registers: BTreeSet<_> = vars.iter().map(|&var| self.registers.of[var]).collect();
        let unnamed = Local { name: None, ty: None, signature: None };
        let starts = registers.into_iter().map(|it| Item::StartLocal(it, Box::new(unnamed)));
        self.code.items.splice(self.last_call..self.last_call, starts);
    }

    fn arguments(&self, insn: &Insn) -> dexfmt::Registers {
        let halves = |&arg| (self.registers.of[arg]..).take(self.function.shapes[arg].words());
        let words: SmallVec<[VReg; 8]> = insn.args.iter().flat_map(halves).collect();
        let are_low = words.iter().all(|&word| u32::from(word) < LOW_REGISTERS);
        if are_low && words.len() <= MAX_LISTED_WORDS {
            dexfmt::Registers::list(&words)
        } else {
            debug_assert!(words.is_sorted_by(|word, next| word + 1 == *next));
            dexfmt::Registers::Range { first: words[0], count: words.len() as u8 }
        }
    }

    fn push(&mut self, op: Op, registers: dexfmt::Registers, operand: Operand) {
        let insn = model::Insn::select(op, registers, operand);
        self.code.items.push(insn.expect("the allocator keeps operands within reach").into());
    }
}
