//! Figures that are recorded in `tests/bench`, because they cannot be measured again here.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};

use crate::paths;

/// A TSV file with a row for each program, under a row that names the columns. A figure that has
/// not been measured is `-`.
pub struct Figures(HashMap<(String, String), u64>);

impl Figures {
    pub fn read(file: &str) -> Result<Self> {
        Self::parse(&fs::read_to_string(paths::project(file))?).with_context(|| file.to_owned())
    }

    fn parse(text: &str) -> Result<Self> {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let mut rows = lines.map(|line| line.split('\t').collect::<Vec<_>>());
        let columns = rows.next().context("it is empty")?;
        let mut figures = HashMap::new();
        for row in rows {
            for (&column, &cell) in columns.iter().zip(&row).skip(1).filter(|it| *it.1 != "-") {
                figures.insert((row[0].to_owned(), column.to_owned()), cell.parse()?);
            }
        }
        Ok(Self(figures))
    }

    pub fn get(&self, program: &str, column: &str) -> Option<u64> {
        self.0.get(&(program.to_owned(), column.to_owned())).copied()
    }
}

/// The instructions of peers that cannot be run here.
pub struct Recorded(Figures);

impl Recorded {
    pub fn read() -> Result<Self> {
        Figures::read("tests/bench/peers.tsv").map(Self)
    }

    /// Whether it is one of the six small programs that Dalvik was measured on.
    pub fn is_kernel(&self, program: &str) -> bool {
        program != "Hello" && self.dalvik_jit(program).is_some()
    }

    pub fn dalvik_jit(&self, program: &str) -> Option<u64> {
        self.get(program, "dalvik_jit_armv7")
    }

    pub fn dalvik_interpreter(&self, program: &str) -> Option<u64> {
        self.get(program, "dalvik_interpreter_armv7")
    }

    fn get(&self, program: &str, peer: &str) -> Option<u64> {
        Some(self.0.get(program, peer)? * 1_000_000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_may_be_missing_but_not_malformed() -> Result<()> {
        let figures = Figures::parse("# A comment\nprogram\ta\tb\nHello\t-\t7\n")?;
        assert_eq!([figures.get("Hello", "a"), figures.get("Hello", "b")], [None, Some(7)]);
        assert!(Figures::parse("program\ta\nHello\t7 KB\n").is_err());
        Ok(())
    }
}
