//! Files that released packers wrote still run.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::paths::{self, has_extension};
use crate::process::CommandExt;

/// A result for each file of `tests/released`, which were all packed from one program.
pub fn run(vm: impl Fn() -> Command) -> Result<Vec<(String, Result<()>)>> {
    let folder = paths::project("tests/released");
    let expected = fs::read_to_string(folder.join("expected.txt"))?;
    let mut files = paths::files_below(&folder)?;
    files.retain(|file| has_extension(file, "dex"));
    ensure!(!files.is_empty(), "{} has no packed file", folder.display());
    let results = files.into_iter().map(|file| {
        let result = vm().arg("-Xmx16m").arg(&file).read().and_then(|printed| {
            ensure!(printed == expected, "it printed:\n{printed}");
            Ok(())
        });
        (file.display().to_string(), result)
    });
    Ok(results.collect())
}
