//! Finds where instructions start, and checks that branches, tables and handlers respect that.
//! Code that is never reached is held to this too, so that whoever decodes the method can.

use dexfmt::{ArrayData, Instruction, Op, Opcode, Payload, Switch};

use super::Flow;
use crate::error::{Checked, refuse, require};
use crate::types::Type;

/// What is at a code unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The middle of an instruction or a table.
    Inside,
    Table,
    /// One that only the instruction before it leads to.
    Instruction,
    /// A branch target or a handler that has not been reached.
    Target,
    /// A target, with the position of its stored state, that must be walked from.
    Due(u32),
    Settled(u32),
}

impl Flow<'_, '_> {
    pub(super) fn outline(&mut self) -> Checked {
        let code = self.code.insns;
        require!(code.len() < Type::OFFSET_LIMIT, "it is too long to verify");
        self.marks = vec![Mark::Inside; code.len()];
        let mut referring = Vec::new();
        let mut pc = 0;
        while let Some(&unit) = code.get(pc) {
            self.pc = pc;
            if Payload::starts_with(unit) {
                require!(pc % 2 == 0, "a table is not aligned");
                self.marks[pc] = Mark::Table;
                pc += Payload::decode(code, pc)?.units();
                continue;
            }
            let opcode = Instruction::opcode_at(code, pc)?;
            if opcode.op().can_branch() || opcode.op().has_payload() {
                referring.push(pc);
            }
            self.marks[pc] = Mark::Instruction;
            pc += opcode.units();
        }
        require!(self.marks.first() == Some(&Mark::Instruction), "it starts with no instruction");
        for pc in referring {
            self.pc = pc;
            self.mark_targets(&Instruction::decode(code, pc)?)?;
        }
        if self.code.has_tries() { self.mark_handlers() } else { Ok(()) }
    }

    fn mark_targets(&mut self, instruction: &Instruction) -> Checked {
        let (code, opcode, target) =
            (self.code.insns, instruction.opcode, instruction.target(self.pc));
        if opcode.op().can_branch() {
            require!(target != self.pc || opcode == Opcode::Goto32, "{opcode} branches to itself");
            return self.mark_target(target, "a branch");
        }
        require!(self.marks.get(target) == Some(&Mark::Table), "{opcode} refers to no table");
        if opcode.op() == Op::FillArrayData {
            ArrayData::decode(code, target)?;
            return Ok(());
        }
        let table = Switch::decode(code, target)?;
        self.spend(table.cases().len())?;
        require!(
            table.is_packed() == (opcode == Opcode::PackedSwitch),
            "{opcode} has the other kind's table"
        );
        require!(
            table.cases().is_sorted_by(|a, b| a.0 < b.0),
            "the keys of {opcode} do not ascend"
        );
        table.cases().try_for_each(|(_, offset)| {
            self.mark_target(self.pc.wrapping_add_signed(offset as isize), "a case")
        })
    }

    fn mark_handlers(&mut self) -> Checked {
        let mut last_end = 0;
        for block in self.code.tries()? {
            let (start, end) = (block.start as usize, block.end as usize);
            self.pc = start;
            let is_boundary = |pc| {
                self.marks.get(pc).map_or(pc == self.marks.len(), |&mark| mark != Mark::Inside)
            };
            require!(last_end <= start, "try blocks overlap, or are out of order");
            require!(is_boundary(start) && is_boundary(end), "a try block divides an instruction");
            last_end = end;
            for handler in block.handlers()? {
                self.spend(1)?;
                self.mark_target(handler?.address as usize, "a handler")?;
            }
        }
        Ok(())
    }

    fn mark_target(&mut self, target: usize, what: &str) -> Checked {
        match self.marks.get_mut(target) {
            Some(mark @ (Mark::Instruction | Mark::Target)) => *mark = Mark::Target,
            _ => refuse!("{what} leads to {:#06x}, where no instruction starts", target as u32),
        }
        Ok(())
    }
}
