//! A method's control-flow graph.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dexfmt::{CodeItem, Error, Instruction, Result, Switch};

/// Longer runs of instructions are cut, which bounds the cost of replaying a block.
const MAX_BLOCK_LENGTH: usize = 12;

/// Entered only at its start, and inside at most one try block.
pub struct Block {
    pub start: u32,
    /// Where its successors start in the list of edges. Its handlers follow them.
    first_successor: u32,
    first_handler: u32,
    /// In code units.
    length: u8,
    /// Saturating. The method's entry counts as one.
    pub(super) predecessors: u8,
    is_branched_back_to: bool,
    /// Saves searching again, which takes as long as the method is large.
    is_known_loop_header: AtomicBool,
}

/// Blocks are named by their position, in order of address.
pub struct Graph {
    code: &'static [u16],
    pub(super) registers: u16,
    blocks: Box<[Block]>,
    edges: Box<[u32]>,
}

impl Graph {
    /// Fails if an instruction is malformed, or a branch or handler leads to none.
    pub fn new(code: CodeItem<'static>) -> Result<Self> {
        let starts = block_starts(&code)?;
        // Edges hold addresses until every block is known.
        let (mut blocks, mut edges) = (Vec::<Block>::new(), Vec::new());
        let mut instructions = code.instructions().peekable();
        while let Some(first) = instructions.next() {
            let (start, mut last) = first?;
            let (mut pc, mut can_throw) = (start, last.opcode.op().can_throw());
            for _ in 1..MAX_BLOCK_LENGTH {
                let follows = pc + last.units();
                let is_inside = |next: &Result<_>| matches!(next, Ok((at, _)) if *at == follows);
                let Some(next) = instructions.next_if(|next| is_inside(next) && !starts[follows])
                else {
                    break;
                };
                (pc, last) = next?;
                can_throw |= last.opcode.op().can_throw();
            }
            let (end, first_successor) = ((pc + last.units()) as u32, edges.len() as u32);
            for_each_target(code.insns, pc, &last, |target| edges.push(target as u32))?;
            // The padding before a payload, and dead code, may run on into nothing.
            if last.opcode.op().can_continue()
                && matches!(instructions.peek(), Some(Ok((next, _))) if *next as u32 == end)
            {
                edges.push(end);
            }
            let first_handler = edges.len() as u32;
            if can_throw
                && code.has_tries()
                && let Some(covering) = code.try_at(start as u32)?
            {
                for handler in covering.handlers()? {
                    edges.push(handler?.address);
                }
            }
            let predecessors = u8::from(start == 0);
            blocks.push(Block {
                start: start as u32,
                first_successor,
                first_handler,
                length: (end - start as u32) as u8,
                predecessors,
                is_branched_back_to: false,
                is_known_loop_header: AtomicBool::new(false),
            });
        }
        if blocks.first().is_none_or(|block| block.start != 0) {
            return Err(Error::Malformed("code, which starts with no instruction"));
        }
        connect(&mut blocks, &mut edges)?;
        Ok(Self {
            code: code.insns,
            registers: code.registers,
            blocks: blocks.into(),
            edges: edges.into(),
        })
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn block_containing(&self, pc: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= pc) - 1
    }

    pub fn block_starting_at(&self, pc: usize) -> Option<usize> {
        self.blocks.binary_search_by_key(&(pc as u32), |block| block.start).ok()
    }

    /// Where control goes from the block's last instruction.
    pub fn successors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(self.blocks[block].first_successor..self.blocks[block].first_handler)
    }

    /// Where control goes from any of its instructions that can throw.
    pub fn handlers(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(self.blocks[block].first_handler..edges_end(&self.blocks, &self.edges, block))
    }

    pub fn successors_and_handlers(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(
            self.blocks[block].first_successor..edges_end(&self.blocks, &self.edges, block),
        )
    }

    fn targets(&self, edges: Range<u32>) -> impl Iterator<Item = usize> {
        self.edges[edges.start as usize..edges.end as usize].iter().map(|&target| target as usize)
    }

    /// Searches only from the target of a backward branch, and few of those get hot.
    pub(super) fn is_loop_header(&self, header: usize) -> bool {
        let Block { is_branched_back_to, is_known_loop_header, .. } = &self.blocks[header];
        if *is_branched_back_to && !is_known_loop_header.load(Relaxed) {
            is_known_loop_header.store(self.reaches_branch_back(header), Relaxed);
        }
        is_known_loop_header.load(Relaxed)
    }

    fn reaches_branch_back(&self, header: usize) -> bool {
        let (mut due, mut is_seen) = (vec![header], vec![false; self.blocks.len()]);
        while let Some(block) = due.pop() {
            if block >= header && self.successors(block).any(|target| target == header) {
                return true;
            }
            let targets = self.successors_and_handlers(block);
            due.extend(targets.filter(|&target| !std::mem::replace(&mut is_seen[target], true)));
        }
        false
    }

    /// Each with its pc.
    pub fn instructions(&self, block: usize) -> impl Iterator<Item = (usize, Instruction)> {
        let Block { start, length, .. } = self.blocks[block];
        let (code, mut next) = (&self.code[..start as usize + usize::from(length)], start as usize);
        std::iter::from_fn(move || {
            let (pc, instruction) = (next, Instruction::decode(code, next).ok()?);
            next += instruction.units();
            Some((pc, instruction))
        })
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        size_of_val(&*self.blocks) + size_of_val(&*self.edges)
    }
}

/// For each code unit, and one past the last, whether a block must start there.
fn block_starts(code: &CodeItem<'_>) -> Result<Vec<bool>> {
    let mut starts = vec![false; code.insns.len() + 1];
    let mut mark = |pc: usize| starts.get_mut(pc).map_or((), |start| *start = true);
    for entry in code.instructions() {
        let (pc, instruction) = entry?;
        let op = instruction.opcode.op();
        if op.can_branch() || op.is_switch() || !op.can_continue() {
            for_each_target(code.insns, pc, &instruction, &mut mark)?;
            mark(pc + instruction.units());
        }
        // Replaying a switch would visit each of its cases.
        if op.is_switch() {
            mark(pc);
        }
    }
    if code.has_tries() {
        for covering in code.tries()? {
            mark(covering.start as usize);
            mark(covering.end as usize);
            for handler in covering.handlers()? {
                mark(handler?.address as usize);
            }
        }
    }
    Ok(starts)
}

fn for_each_target(
    code: &[u16],
    pc: usize,
    instruction: &Instruction,
    mut visit: impl FnMut(usize),
) -> Result<()> {
    let op = instruction.opcode.op();
    if op.can_branch() {
        visit(instruction.target(pc));
    } else if op.is_switch() {
        let cases = Switch::decode(code, instruction.target(pc))?.cases();
        cases.for_each(|(_, offset)| visit(pc.wrapping_add_signed(offset as isize)));
    }
    Ok(())
}

/// A block's edges end where the next one's start.
fn edges_end(blocks: &[Block], edges: &[u32], block: usize) -> u32 {
    blocks.get(block + 1).map_or(edges.len() as u32, |next| next.first_successor)
}

/// Turns the addresses in `edges` into blocks, and tells each block how it is entered.
fn connect(blocks: &mut [Block], edges: &mut [u32]) -> Result<()> {
    let mut last_source = vec![usize::MAX; blocks.len()];
    for source in 0..blocks.len() {
        let Block { first_successor, first_handler, .. } = blocks[source];
        for position in first_successor..edges_end(blocks, edges, source) {
            let edge = &mut edges[position as usize];
            let target = blocks.binary_search_by_key(edge, |block| block.start);
            let target = target.map_err(|_| Error::Malformed("branch target"))?;
            *edge = target as u32;
            let is_new = std::mem::replace(&mut last_source[target], source) != source;
            blocks[target].predecessors = blocks[target].predecessors.saturating_add(is_new.into());
            blocks[target].is_branched_back_to |= target <= source && position < first_handler;
        }
    }
    Ok(())
}
