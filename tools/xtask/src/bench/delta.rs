//! The patch that updates a packed program after one line of it has changed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Options;
use crate::measure::large::{self, Packed};
use crate::process::CommandExt;
use crate::program::{Packer, Program};
use crate::setup::Need;
use crate::table;

const PROGRAM: &str = "Uplink";

struct Edit {
    name: &'static str,
    old: &'static str,
    new: &'static str,
}

const EDITS: [Edit; 2] = [
    Edit { name: "Another constant", old: "number < 600", new: "number < 700" },
    // It brings a string and calls that the program did not have, and moves the lines below it.
    Edit {
        name: "A new statement",
        old: "log.addAppender(appender);",
        new: "log.addAppender(appender);\nlog.warn(\"restarted with {}\", String.join(\"+\", args).strip());",
    },
];

pub fn print(options: &Options) -> Result<()> {
    let jdk = large::prepare(&[], [Need::new("zstd", "zstd")])?;
    let packer = Packer::build(options.build)?;
    let program = large::select(&[PROGRAM])?.remove(0);
    let before = Packed::named(PROGRAM, &packer, &program.compile(&jdk)?)?;
    let (text, folder) = (fs::read_to_string(&program.source)?, tempfile::tempdir()?);
    let source = folder.path().join(format!("{PROGRAM}.java"));
    let mut rows = Vec::new();
    for (Edit { name, old, new }, number) in EDITS.into_iter().zip(1..) {
        ensure!(text.contains(old), "{PROGRAM} has no `{old}`");
        fs::write(&source, text.replacen(old, new, 1))?;
        let edited = Program::load(&source)?;
        let after = Packed::named(&format!("{PROGRAM}-{number}"), &packer, &edited.compile(&jdk)?)?;
        let (bytes, patch) = (after.bytes()?, patch_bytes(&before.dex, &after.dex)?);
        let share = format!("{:.2}%", patch / bytes * 100.0);
        rows.push(vec![name.to_owned(), bytes.to_string(), patch.to_string(), share]);
    }
    let header = ["Change", "Packed bytes", "Patch bytes", "Share"];
    table::print(&format!("Updating {PROGRAM} with zstd -19 --patch-from"), &header, rows);
    Ok(())
}

fn patch_bytes(before: &Path, after: &Path) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let patch = folder.path().join("patch");
    let mut zstd = Command::new("zstd");
    zstd.arg("-19").arg(format!("--patch-from={}", before.display()));
    zstd.arg(after).arg("-o").arg(&patch).read()?;
    Ok(patch.metadata()?.len() as f64)
}
