//! A method's control-flow graph.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use dexfmt::{CodeItem, Error, Instruction, Opcode, Payload, Result, Switch};

/// A block's instructions start within so many code units. That bounds the cost of replaying it.
const MAX_BLOCK_UNITS: usize = u16::BITS as usize;

/// Entered only at its start, and inside at most one try block.
pub struct Block {
    pub start: u32,
    /// Where its successors start in the list of edges. Its handlers follow them.
    first_successor: u32,
    first_handler: u32,
    /// A bit for each code unit from `start` at which one of its instructions starts.
    instructions: u16,
    /// Saturating. The method's entry counts as one.
    predecessors: u8,
    /// A [`Looping`].
    looping: AtomicU8,
}

/// What is known of whether a block is a loop's header.
#[repr(u8)]
enum Looping {
    No,
    BranchedBackTo,
    /// Saves searching again, which takes as long as the method is large.
    Header,
}

impl Block {
    #[inline]
    pub fn pcs_backwards(&self) -> impl Iterator<Item = usize> + use<> {
        let (start, mut left) = (self.start as usize, self.instructions);
        std::iter::from_fn(move || {
            let offset = left.checked_ilog2()?;
            left ^= 1 << offset;
            Some(start + offset as usize)
        })
    }
}

/// Blocks are named by their position, in order of address.
pub struct Graph {
    code: &'static [u16],
    pub(super) registers: u16,
    blocks: Box<[Block]>,
    edges: Box<[u32]>,
    /// Has the [`filter_bit`] of each merge point, so that most other places need no search.
    merge_filter: u32,
}

impl Graph {
    /// Fails if an instruction is malformed, or a branch or handler leads to none.
    pub fn new(code: CodeItem<'static>) -> Result<Self> {
        let units = survey(&code)?;
        let (mut blocks, mut edges) = (Vec::<Block>::with_capacity(16), Vec::with_capacity(32));
        let mut pc = 0;
        while pc < code.insns.len() {
            if units[pc].opcode.is_none() {
                pc += 1;
                continue;
            }
            let (start, mut instructions, mut last) = (pc, 0, (pc, Opcode::Nop));
            while let Some(opcode) = units[pc].opcode
                && (pc == start || !units[pc].starts_block && pc - start < MAX_BLOCK_UNITS)
            {
                instructions |= 1 << (pc - start);
                last = (pc, opcode);
                pc += opcode.units();
            }
            // Edges hold addresses until every block is known.
            let first_successor = edges.len() as u32;
            for_each_target(code.insns, last, |target| edges.push(target as u32))?;
            // The padding before a payload, and dead code, may run on into nothing.
            if last.1.op().can_continue() && units[pc].opcode.is_some() {
                edges.push(pc as u32);
            }
            let first_handler = edges.len() as u32;
            if code.has_tries()
                && units[start..pc].iter().filter_map(|it| it.opcode).any(|it| it.op().can_throw())
                && let Some(covering) = code.try_at(start as u32)?
            {
                for handler in covering.handlers()? {
                    edges.push(handler?.address);
                }
            }
            blocks.push(Block {
                start: start as u32,
                first_successor,
                first_handler,
                instructions,
                predecessors: u8::from(start == 0),
                looping: AtomicU8::new(Looping::No as u8),
            });
        }
        if blocks.first().is_none_or(|block| block.start != 0) {
            return Err(Error::Malformed("code, which starts with no instruction"));
        }
        connect(&mut blocks, &mut edges)?;
        let merge_points = blocks.iter().filter(|block| block.predecessors > 1);
        Ok(Self {
            merge_filter: merge_points.fold(0, |bits, it| bits | filter_bit(it.start as usize)),
            code: code.insns,
            registers: code.registers,
            blocks: blocks.into(),
            edges: edges.into(),
        })
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn block_containing(&self, pc: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= pc) - 1
    }

    pub fn block_starting_at(&self, pc: usize) -> Option<usize> {
        self.blocks.binary_search_by_key(&(pc as u32), |block| block.start).ok()
    }

    #[inline]
    pub(super) fn is_merge_point(&self, pc: usize) -> bool {
        self.merge_filter & filter_bit(pc) != 0
            && self.block_starting_at(pc).is_some_and(|block| self.blocks[block].predecessors > 1)
    }

    /// Where control goes from the block's last instruction.
    #[inline]
    pub fn successors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(self.blocks[block].first_successor..self.blocks[block].first_handler)
    }

    /// Where control goes from any of its instructions that can throw.
    #[inline]
    pub fn handlers(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(self.blocks[block].first_handler..edges_end(&self.blocks, &self.edges, block))
    }

    pub fn successors_and_handlers(&self, block: usize) -> impl Iterator<Item = usize> {
        self.targets(
            self.blocks[block].first_successor..edges_end(&self.blocks, &self.edges, block),
        )
    }

    #[inline]
    fn targets(&self, edges: Range<u32>) -> impl Iterator<Item = usize> {
        self.edges[edges.start as usize..edges.end as usize].iter().map(|&target| target as usize)
    }

    /// Searches only from the target of a backward branch, and few of those get hot.
    pub(super) fn is_loop_header(&self, header: usize) -> bool {
        let looping = &self.blocks[header].looping;
        if looping.load(Relaxed) == Looping::BranchedBackTo as u8 {
            let found =
                if self.reaches_branch_back(header) { Looping::Header } else { Looping::No };
            looping.store(found as u8, Relaxed);
        }
        looping.load(Relaxed) == Looping::Header as u8
    }

    /// Its pc.
    pub(super) fn last_branch_back(&self, header: usize) -> Option<usize> {
        let sources = (header..self.blocks.len()).rev();
        let sources = sources.filter(|&block| self.successors(block).any(|next| next == header));
        let mut ends = sources.filter_map(|block| self.blocks[block].pcs_backwards().next());
        ends.find(|&pc| self.instruction(pc).opcode.op().can_branch())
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
        let Block { start, instructions, .. } = self.blocks[block];
        let offsets = (0..MAX_BLOCK_UNITS).filter(move |offset| instructions >> offset & 1 != 0);
        offsets.map(move |offset| start as usize + offset).map(|pc| (pc, self.instruction(pc)))
    }

    /// `pc` is that of an instruction in a block.
    #[inline]
    pub fn instruction(&self, pc: usize) -> Instruction {
        let opcode = Opcode::from_byte(self.code[pc] as u8).expect("the survey has checked it");
        Instruction::decode_checked(opcode, &self.code[pc..])
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        size_of_val(&*self.blocks) + size_of_val(&*self.edges)
    }
}

#[inline]
fn filter_bit(pc: usize) -> u32 {
    1 << (pc % 32)
}

#[derive(Clone, Default)]
struct CodeUnit {
    /// That of the instruction which starts here.
    opcode: Option<Opcode>,
    starts_block: bool,
}

/// Describes each code unit, and one past the last. Only branches and switches are decoded.
fn survey(code: &CodeItem<'_>) -> Result<Vec<CodeUnit>> {
    let mut units = vec![CodeUnit::default(); code.insns.len() + 1];
    let mark = |units: &mut [CodeUnit], pc: usize| {
        units.get_mut(pc).map_or((), |unit| unit.starts_block = true)
    };
    let mut pc = 0;
    while let Some(&unit) = code.insns.get(pc) {
        if Payload::starts_with(unit) {
            pc += Payload::decode(code.insns, pc)?.units();
            continue;
        }
        let opcode = Instruction::opcode_at(code.insns, pc)?;
        let op = opcode.op();
        units[pc].opcode = Some(opcode);
        if op.can_branch() || op.is_switch() || !op.can_continue() {
            // Replaying a switch would visit each of its cases.
            units[pc].starts_block |= op.is_switch();
            for_each_target(code.insns, (pc, opcode), |target| mark(&mut units, target))?;
            mark(&mut units, pc + opcode.units());
        }
        pc += opcode.units();
    }
    if code.has_tries() {
        for covering in code.tries()? {
            mark(&mut units, covering.start as usize);
            mark(&mut units, covering.end as usize);
            for handler in covering.handlers()? {
                mark(&mut units, handler?.address as usize);
            }
        }
    }
    Ok(units)
}

fn for_each_target(
    code: &[u16],
    (pc, opcode): (usize, Opcode),
    mut visit: impl FnMut(usize),
) -> Result<()> {
    let target = || Instruction::decode(code, pc).map(|instruction| instruction.target(pc));
    if opcode.op().can_branch() {
        visit(target()?);
    } else if opcode.op().is_switch() {
        let cases = Switch::decode(code, target()?)?.cases();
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
            if target <= source && position < first_handler {
                *blocks[target].looping.get_mut() = Looping::BranchedBackTo as u8;
            }
        }
    }
    Ok(())
}
