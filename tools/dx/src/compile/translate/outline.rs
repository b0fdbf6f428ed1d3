//! Cuts stack code into basic blocks.

use anyhow::{Context, Result};
use dexfmt::model::Type;
use smallvec::SmallVec;

use crate::stack::{Body, Insn, Label};

#[derive(Default)]
pub struct SourceBlock<'a> {
    pub insns: &'a [Insn],
    /// The line and the named variables in force where it begins.
    pub line: u32,
    pub scope: Vec<usize>,
    /// What is caught, and the block that catches it.
    pub catches: Vec<(Option<Type>, usize)>,
    /// How many blocks lead here. All exceptions count as one.
    pub predecessors: usize,
}

pub struct Outline<'a> {
    pub blocks: Vec<SourceBlock<'a>>,
    pub has_subroutines: bool,
    by_label: Vec<Option<u32>>,
}

impl<'a> Outline<'a> {
    pub fn of(body: &'a Body) -> Result<Self> {
        let mut outline = Self {
            blocks: Vec::new(),
            has_subroutines: body.insns.iter().any(|insn| matches!(insn, Insn::Jsr(_))),
            by_label: vec![None; body.label_count as usize],
        };
        outline.cut(body);
        outline.add_catches(body)?;
        outline.count_predecessors()?;
        Ok(outline)
    }

    pub fn block_at(&self, label: Label) -> Result<usize> {
        let block = self.by_label.get(label.0 as usize).copied().flatten();
        Ok(block.context("a branch leads nowhere")? as usize)
    }

    fn cut(&mut self, body: &'a Body) {
        let stay_together = |insn: &Insn, next: &Insn| {
            insn.can_continue()
                && insn.targets().next().is_none()
                && !matches!(next, Insn::Label(_))
        };
        let (mut line, mut scope) = (0, Vec::new());
        for insns in body.insns.chunk_by(stay_together) {
            let block = SourceBlock { insns, line, scope: scope.clone(), ..SourceBlock::default() };
            for insn in insns {
                match *insn {
                    Insn::Label(at) => {
                        self.by_label[at.0 as usize] = Some(self.blocks.len() as u32)
                    }
                    Insn::Line(number) => line = number,
                    Insn::EnterScope(variable) => scope.push(variable),
                    Insn::LeaveScope(variable) => scope.retain(|&other| other != variable),
                    _ => {}
                }
            }
            self.blocks.push(block);
        }
    }

    fn add_catches(&mut self, body: &Body) -> Result<()> {
        let mut is_handler = vec![false; self.blocks.len()];
        for handler in &body.handlers {
            let covered = self.block_at(handler.start)?..self.block_at(handler.end)?;
            let (exception, target) =
                (handler.catch.exception, self.block_at(handler.catch.handler)?);
            for block in self.blocks.get_mut(covered).unwrap_or_default() {
                if block
                    .catches
                    .iter()
                    .all(|&(earlier, _)| earlier.is_some() && earlier != exception)
                {
                    block.catches.push((exception, target));
                }
            }
            if !std::mem::replace(&mut is_handler[target], true) {
                self.blocks[target].predecessors += 1;
            }
        }
        Ok(())
    }

    fn count_predecessors(&mut self) -> Result<()> {
        self.blocks.first_mut().context("the code is empty")?.predecessors += 1;
        for index in 0..self.blocks.len() {
            let Some(last) = self.blocks[index].insns.last() else { continue };
            let targets = last.targets().map(|label| self.block_at(label));
            let mut successors = targets.collect::<Result<SmallVec<[_; 2]>>>()?;
            successors.extend(Some(index + 1).filter(|_| last.can_continue()));
            successors.sort_unstable();
            successors.dedup();
            for successor in successors {
                if let Some(block) = self.blocks.get_mut(successor) {
                    block.predecessors += 1;
                }
            }
        }
        Ok(())
    }
}
