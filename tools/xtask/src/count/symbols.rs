//! Names for addresses, from the VM's symbol table and the JIT's perf map.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use goblin::elf::Elf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    CompiledCode,
    Compiler,
    Interpreter,
    Heap,
    Rest,
}

/// The first of these that a function's name contains decides its part.
const MODULES: [(&str, Part); 4] = [
    ("fulmar_jit::", Part::Compiler),
    ("fulmar_tracer::", Part::Compiler),
    ("fulmar_interpreter::", Part::Interpreter),
    ("fulmar_heap::", Part::Heap),
];

struct Symbol {
    end: u64,
    part: Part,
    name: String,
}

#[derive(Default)]
pub struct Symbols(BTreeMap<u64, Symbol>);

impl Symbols {
    pub fn new(binary: &[u8], perf_map: &str) -> Result<Self> {
        let elf = Elf::parse(binary)?;
        ensure!(!elf.is_lib, "the VM is position-independent, so its addresses are unknown");
        let mut symbols = Self::default();
        for symbol in elf.syms.iter().filter(|symbol| symbol.is_function()) {
            let name = elf.strtab.get_at(symbol.st_name).unwrap_or_default();
            let name = format!("{:#}", rustc_demangle::demangle(name));
            let module = MODULES.iter().find(|(module, _)| name.contains(module));
            let part = module.map_or(Part::Rest, |&(_, part)| part);
            symbols.add(symbol.st_value, symbol.st_size, part, name);
        }
        symbols.add_perf_map(perf_map)?;
        Ok(symbols)
    }

    /// After a flush, addresses are used again and the later name stands.
    fn add_perf_map(&mut self, perf_map: &str) -> Result<()> {
        for line in perf_map.lines() {
            let mut fields = line.splitn(3, ' ');
            let mut number = || {
                let digits = fields.next()?.trim_start_matches("0x");
                u64::from_str_radix(digits, 16).ok()
            };
            let (start, size) = number().zip(number()).context("the perf map is damaged")?;
            self.add(start, size, Part::CompiledCode, fields.collect());
        }
        Ok(())
    }

    fn add(&mut self, start: u64, size: u64, part: Part, name: String) {
        // A Thumb function's address is odd, and assembly often has no size.
        let start = start & !1;
        let end = if size == 0 { u64::MAX } else { start + size };
        self.0.insert(start, Symbol { end, part, name });
    }

    pub fn find(&self, address: u64) -> (Part, &str) {
        match self.0.range(..=address).next_back() {
            Some((_, symbol)) if address < symbol.end => (symbol.part, &symbol.name),
            _ => (Part::CompiledCode, "(no symbol)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_trace_that_covers_an_address() -> Result<()> {
        let mut symbols = Symbols::default();
        symbols.add_perf_map("1000 20 old\n1001 10 trace 2 A.f:7\n")?;
        assert_eq!(symbols.find(0x1000), (Part::CompiledCode, "trace 2 A.f:7"));
        assert_eq!(symbols.find(0x100e).1, "trace 2 A.f:7");
        assert_eq!([0xffe, 0x1010].map(|address| symbols.find(address).1), ["(no symbol)"; 2]);
        assert!(symbols.add_perf_map("1000").is_err());
        Ok(())
    }
}
