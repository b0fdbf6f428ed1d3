//! `tests/bench/peers.tsv`: counts for peers that cannot be run here.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};

use crate::paths;

pub struct Recorded(HashMap<(String, String), u64>);

impl Recorded {
    pub fn read() -> Result<Self> {
        let text = fs::read_to_string(paths::project("tests/bench/peers.tsv"))?;
        let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let peers = rows.next().context("peers.tsv is empty")?;
        let mut counts = HashMap::new();
        for row in rows {
            for (peer, millions) in peers.iter().zip(&row).skip(1) {
                let count = millions.parse::<u64>()? * 1_000_000;
                counts.insert((row[0].to_owned(), (*peer).to_owned()), count);
            }
        }
        Ok(Self(counts))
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
        self.0.get(&(program.to_owned(), peer.to_owned())).copied()
    }
}
