//! Gives each instruction its width and address, widening branches until all of them reach.

use crate::model::{Code, Insn, Item, Label, Operand};
use crate::write::{CodeError, pools::Pools};
use crate::{Instruction, Op, Opcode};

/// Widening one branch can put another out of reach. Real code settles in two or three rounds;
/// after this many every branch is widened, which keeps the time linear.
const MAX_ROUNDS: usize = 16;

pub struct Placed<'a> {
    pub insn: &'a Insn,
    pub address: u32,
    pub opcode: Opcode,
    /// A conditional branch that is written as its opposite, over a `goto/32`.
    pub far: bool,
}

impl Placed<'_> {
    pub fn units(&self) -> u32 {
        (self.opcode.units() + if self.far { Opcode::Goto32.units() } else { 0 }) as u32
    }

    fn reaches(&self, offset: i64) -> bool {
        // Only goto/32 may branch to itself.
        self.is_widest()
            || offset != 0 && Instruction::new(self.opcode, self.insn.registers, offset).fits()
    }

    fn is_widest(&self) -> bool {
        self.far || self.opcode == Opcode::Goto32
    }

    fn widen(&mut self) {
        match self.opcode {
            Opcode::Goto => self.opcode = Opcode::Goto16,
            Opcode::Goto16 | Opcode::Goto32 => self.opcode = Opcode::Goto32,
            _ => self.far = true,
        }
    }
}

pub struct Addresses<'a> {
    pub insns: Vec<Placed<'a>>,
    /// For each label, how many instructions precede it.
    labels: Vec<Option<u32>>,
    /// The address after the last instruction.
    pub end: u32,
}

impl<'a> Addresses<'a> {
    pub fn new(code: &'a Code, pools: &Pools) -> Result<Self, CodeError> {
        let mut this =
            Self { insns: Vec::with_capacity(code.items.len()), labels: Vec::new(), end: 0 };
        let mut branches = Vec::new();
        for item in &code.items {
            match *item {
                Item::Label(Label(number)) => {
                    let number = number as usize;
                    this.labels.resize(this.labels.len().max(number + 1), None);
                    this.labels[number] = Some(this.insns.len() as u32);
                }
                Item::Insn(ref insn) => {
                    let mut opcode = insn.opcode;
                    match (opcode.op(), &insn.operand) {
                        (Op::ConstString, &Operand::String(text))
                            if pools.strings.index(text) > u16::MAX.into() =>
                        {
                            opcode = Opcode::ConstStringJumbo;
                        }
                        (op, &Operand::Target(label)) if op.can_branch() => {
                            branches.push((this.insns.len(), label));
                        }
                        _ => {}
                    }
                    this.insns.push(Placed { insn, address: 0, opcode, far: false });
                }
                _ => {}
            }
        }
        this.relax(&branches)?;
        // Even in dead code: the opposite branch would have no instruction to go to.
        if this.insns.last().is_some_and(|last| last.far) {
            return Err(CodeError::EndsWithBranch);
        }
        Ok(this)
    }

    fn relax(&mut self, branches: &[(usize, Label)]) -> Result<(), CodeError> {
        for round in 0.. {
            self.end = 0;
            for placed in &mut self.insns {
                placed.address = self.end;
                self.end += placed.units();
            }
            let mut settled = true;
            for &(at, label) in branches {
                let target = self.of(label)?;
                let branch = &mut self.insns[at];
                let reaches = branch.reaches(target as i64 - branch.address as i64);
                if !reaches || round >= MAX_ROUNDS && !branch.is_widest() {
                    branch.widen();
                    settled = false;
                }
            }
            if settled {
                break;
            }
        }
        Ok(())
    }

    pub fn of(&self, label: Label) -> Result<u32, CodeError> {
        let position = self.labels.get(label.0 as usize).copied().flatten();
        let position = position.ok_or(CodeError::UnplacedLabel(label))?;
        Ok(self.insns.get(position as usize).map_or(self.end, |placed| placed.address))
    }
}
