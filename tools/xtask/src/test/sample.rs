//! Picks a part of the programs, for checks that are too slow for all. Each change to the VM picks
//! another part.

use std::fmt;

use anyhow::Result;
use fastrand::Rng;

use super::Options;
use crate::cache::Key;
use crate::paths;
use crate::program::Program;

#[derive(Clone, Copy)]
pub struct Seed(pub u64);

impl Seed {
    /// `--seed`, or a digest of the VM's sources. Not of the commit, so that CI repeats what was
    /// run before committing or rebasing.
    pub fn of(options: &Options) -> Result<Self> {
        if let Some(seed) = options.seed {
            return Ok(Self(seed));
        }
        let sources = Key::default().with_files(paths::files_below(&paths::project("vm"))?)?;
        Ok(Self(u64::from_str_radix(&sources.digest()[..8], 16)?))
    }

    pub fn pick(self, programs: &mut Vec<Program>, count: usize) {
        programs.sort_by_cached_key(|program| self.choices_for(program).u64(..));
        programs.truncate(count);
    }

    /// Other programs have no bearing on them.
    pub fn choices_for(self, program: &Program) -> Rng {
        let digest = sha1_smol::Sha1::from(format!("{self} {}", program.name)).digest().bytes();
        Rng::with_seed(u64::from_le_bytes(*digest.first_chunk().expect("it has 20 bytes")))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
