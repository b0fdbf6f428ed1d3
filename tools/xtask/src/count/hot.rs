//! Prints where a run's instructions went.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fulmar_qemu::Block;

use super::symbols::{Part, Symbols};

/// Blocks with less than this share of their function's instructions are not disassembled.
const COLD_SHARE: f64 = 0.002;

/// A function or a trace.
struct Place<'a> {
    part: Part,
    name: &'a str,
    instructions: u64,
    /// Executions, by address and code.
    blocks: BTreeMap<(u64, &'a [String]), u64>,
}

pub struct Places<'a> {
    hottest_first: Vec<Place<'a>>,
    total: u64,
}

impl<'a> Places<'a> {
    pub fn new(blocks: &'a [Block], symbols: &'a Symbols) -> Self {
        let mut places = BTreeMap::new();
        for block in blocks {
            let (part, name) = symbols.find(block.address);
            let empty = || Place { part, name, instructions: 0, blocks: BTreeMap::new() };
            let place = places.entry(name).or_insert_with(empty);
            place.instructions += block.instructions();
            let code = (block.address, block.disassembly.as_slice());
            *place.blocks.entry(code).or_default() += block.executions;
        }
        let mut hottest_first: Vec<_> = places.into_values().collect();
        hottest_first.sort_by_key(|place| Reverse(place.instructions));
        Self { hottest_first, total: blocks.iter().map(Block::instructions).sum() }
    }

    pub fn instructions_in(&self, part: Part) -> u64 {
        self.hottest_first
            .iter()
            .filter(|place| place.part == part)
            .map(|place| place.instructions)
            .sum()
    }

    pub fn print_hottest(&self, limit: usize) {
        let mut parts = BTreeMap::<Part, u64>::new();
        for place in &self.hottest_first {
            *parts.entry(place.part).or_default() += place.instructions;
        }
        for (part, instructions) in parts {
            println!("{}  {part:?}", self.share(instructions));
        }
        println!();
        for place in self.hottest_first.iter().take(limit) {
            println!("{}  {:.150}", self.share(place.instructions), place.name);
        }
    }

    pub fn print_code(&self, text: &str) {
        let is_hot = |part: u64, whole: u64| part as f64 >= whole as f64 * COLD_SHARE;
        let wanted =
            |place: &&Place| place.name.contains(text) && is_hot(place.instructions, self.total);
        for place in self.hottest_first.iter().filter(wanted) {
            println!("\n{}  {}", self.share(place.instructions), place.name);
            for (&(address, code), &executions) in &place.blocks {
                let instructions = executions * code.len() as u64;
                if is_hot(instructions, place.instructions) {
                    println!("{}  {address:#x}, {executions} times", self.share(instructions));
                    code.iter().for_each(|instruction| println!("{:24}{instruction}", ""));
                }
            }
        }
    }

    fn share(&self, instructions: u64) -> String {
        let instructions = instructions as f64;
        format!("{:6.1}% {:10.3} M", instructions * 100.0 / self.total as f64, instructions / 1e6)
    }
}
