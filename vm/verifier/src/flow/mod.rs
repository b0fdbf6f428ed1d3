//! Finds every register's type at every instruction, checking each instruction as it goes.
//!
//! Types are stored only at branch targets and handlers. From one of those the walk runs straight
//! on, past conditional branches too, until it stops or comes to another.

mod calls;
mod instructions;
mod outline;
mod registers;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dexfmt::{AccessFlags, CodeItem, Dex, Instruction, Switch, TypeIdx};

use crate::Method;
use crate::error::{Checked, VerifyError, refuse, require};
use crate::hierarchy::{Hierarchy, Implied};
use crate::types::Type;
use outline::Mark;

/// Branch targets times registers, which bounds the memory at 16 MiB.
const MAX_STORED_TYPES: usize = 1 << 22;
/// Instructions, edges and types visited, which bounds the time.
const MAX_WORK: usize = 1 << 26;

/// An instruction that is about to be checked.
pub struct Visit<'a> {
    pub pc: usize,
    pub instruction: &'a Instruction,
    pub registers: &'a [Type],
}

pub type Observer<'o, 'a> = &'o mut dyn FnMut(&mut Hierarchy<'a>, Visit) -> Checked;

/// What follows the registers' types in a state, as offsets from its end.
mod extra {
    pub const COUNT: usize = 2;
    /// The type that the receiver would have, had no instruction overwritten its register.
    pub const THIS: usize = 2;
    /// What was caught, at a handler that only exceptions reach.
    pub const EXCEPTION: usize = 1;
}

struct Flow<'f, 'a> {
    hierarchy: &'f mut Hierarchy<'a>,
    dex: &'a Dex<'a>,
    file: usize,
    code: &'f CodeItem<'a>,
    class: Type,
    return_type: TypeIdx,
    /// Whether the receiver starts uninitialised.
    is_constructing: bool,
    pc: usize,
    /// The types before the instruction at `pc`.
    state: Vec<Type>,
    /// What the instruction before left for a `move-result`.
    result: Type,
    /// For each code unit.
    marks: Vec<Mark>,
    /// The states of the targets that have been reached, one after another.
    stored: Vec<Type>,
    /// The targets whose states have changed. Taking the lowest first settles most code in a pass.
    due: BinaryHeap<Reverse<u32>>,
    work_left: usize,
}

pub fn solve<'a>(
    hierarchy: &mut Hierarchy<'a>,
    method: &Method<'a>,
    observer: Option<Observer<'_, 'a>>,
) -> Result<(), VerifyError> {
    let code = &method.code;
    let mut flow = Flow {
        dex: &hierarchy.files[method.file],
        hierarchy,
        file: method.file,
        code,
        class: Type::NULL,
        return_type: TypeIdx(0),
        is_constructing: false,
        pc: 0,
        state: vec![Type::UNUSABLE; code.registers as usize + extra::COUNT],
        result: Type::UNUSABLE,
        marks: Vec::new(),
        stored: Vec::new(),
        due: BinaryHeap::new(),
        work_left: MAX_WORK,
    };
    flow.run(method, observer).map_err(|problem| problem.at(flow.pc))
}

impl<'a> Flow<'_, 'a> {
    fn run(&mut self, method: &Method, mut observer: Option<Observer<'_, 'a>>) -> Checked {
        self.outline()?;
        self.pc = 0;
        self.receive_arguments(method)?;
        match self.marks[0] {
            Mark::Instruction => self.walk(&mut observer)?,
            _ => self.merge_into(0)?,
        }
        while let Some(Reverse(pc)) = self.due.pop() {
            self.pc = pc as usize;
            let Mark::Due(at) = self.marks[self.pc] else { continue };
            self.marks[self.pc] = Mark::Settled(at);
            let size = self.state.len();
            self.state.copy_from_slice(&self.stored[at as usize..][..size]);
            self.walk(&mut observer)?;
        }
        Ok(())
    }

    fn receive_arguments(&mut self, method: &Method) -> Checked {
        let id = self.dex.method(method.index)?;
        let (name, proto) = (self.dex.string(id.name)?, self.dex.proto(id.proto)?);
        (self.class, self.return_type) = (self.class_type(id.class)?, proto.return_type);
        let mut next = u32::from(self.code.registers - self.code.ins);
        if !method.access.contains(AccessFlags::STATIC) {
            let is_root = self
                .hierarchy
                .class(self.class.element())
                .is_some_and(|it| it.superclass.is_none());
            self.is_constructing = !is_root && name == "<init>";
            let this = if self.is_constructing { Type::UNINITIALIZED_THIS } else { self.class };
            *self.extra(extra::THIS) = this;
            next += self.receive(next, this)?;
        }
        for parameter in proto.parameters.iter() {
            let ty = self.ty(parameter)?;
            next += self.receive(next, ty.in_register())?;
        }
        require!(self.code.ins == 0 || name != "<clinit>", "a class initialiser takes arguments");
        require!(
            next == self.code.registers.into(),
            "it has more argument registers than arguments"
        );
        Ok(())
    }

    /// Returns how many registers the argument takes.
    fn receive(&mut self, register: u32, ty: Type) -> Checked<u32> {
        let words = registers::words(ty);
        require!(
            register + words <= self.code.registers.into(),
            "it has too few argument registers"
        );
        self.write(register as u16, ty).map(|()| words)
    }

    fn extra(&mut self, from_end: usize) -> &mut Type {
        let at = self.state.len() - from_end;
        &mut self.state[at]
    }

    /// Checks instructions from `pc` until control stops or comes to a target.
    fn walk(&mut self, observer: &mut Option<Observer<'_, 'a>>) -> Checked {
        let (code, start) = (self.code.insns, self.pc);
        let mut caught = std::mem::replace(self.extra(extra::EXCEPTION), Type::UNUSABLE);
        self.result = Type::UNUSABLE;
        loop {
            let (pc, instruction) = (self.pc, &Instruction::decode(code, self.pc)?);
            let op = instruction.opcode.op();
            if let Some(observer) = observer {
                let registers = &self.state[..self.code.registers.into()];
                observer(self.hierarchy, Visit { pc, instruction, registers })?;
            }
            // An instruction that throws writes nothing.
            if self.code.has_tries() && op.can_throw() {
                self.merge_into_handlers()?;
            }
            self.check(instruction, std::mem::replace(&mut caught, Type::UNUSABLE))?;
            if op.can_branch() {
                self.merge_into(instruction.target(pc))?;
            } else if op.is_switch() {
                for (_, offset) in Switch::decode(code, instruction.target(pc))?.cases() {
                    self.merge_into(pc.wrapping_add_signed(offset as isize))?;
                }
            }
            let next = pc + instruction.units();
            if op.can_continue() {
                match self.marks.get(next) {
                    Some(Mark::Instruction) => {
                        self.pc = next;
                        continue;
                    }
                    None => refuse!("control runs off the end of the code"),
                    Some(Mark::Table) => refuse!("control runs into a table"),
                    Some(_) => self.merge_into(next)?,
                }
            }
            return self.spend(next - start);
        }
    }

    fn merge_into_handlers(&mut self) -> Checked {
        let Some(block) = self.code.try_at(self.pc as u32)? else { return Ok(()) };
        let throwable = self.hierarchy.implied(Implied::Throwable)?;
        for handler in block.handlers()? {
            let handler = handler?;
            let caught = handler.exception.map_or(Ok(throwable), |ty| self.ty(ty))?;
            require!(
                self.hierarchy.is_assignable(caught, throwable),
                "a handler catches {}, which is not a Throwable",
                self.hierarchy.describe(caught)
            );
            *self.extra(extra::EXCEPTION) = caught;
            self.merge_into(handler.address as usize)?;
        }
        *self.extra(extra::EXCEPTION) = Type::UNUSABLE;
        Ok(())
    }

    fn merge_into(&mut self, target: usize) -> Checked {
        self.spend(self.state.len())?;
        let mark = self.marks[target];
        let at = match mark {
            Mark::Due(at) => return self.join_with(at).map(drop),
            Mark::Settled(at) if self.join_with(at)? => at,
            Mark::Settled(_) => return Ok(()),
            _ => {
                let at = self.stored.len();
                require!(at < MAX_STORED_TYPES, "it has too many registers and branches to verify");
                self.stored.extend_from_slice(&self.state);
                at as u32
            }
        };
        self.marks[target] = Mark::Due(at);
        self.due.push(Reverse(target as u32));
        Ok(())
    }

    /// Returns whether the stored state changed.
    fn join_with(&mut self, at: u32) -> Checked<bool> {
        let mut changed = false;
        for (stored, &current) in self.stored[at as usize..].iter_mut().zip(&self.state) {
            if *stored != current && *stored != Type::UNUSABLE {
                let joined = self.hierarchy.join(*stored, current)?;
                changed |= joined != std::mem::replace(stored, joined);
            }
        }
        Ok(changed)
    }

    fn spend(&mut self, work: usize) -> Checked {
        let Some(left) = self.work_left.checked_sub(work) else {
            refuse!("it is too intricate to verify")
        };
        self.work_left = left;
        Ok(())
    }
}
