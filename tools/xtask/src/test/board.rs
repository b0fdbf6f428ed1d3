//! The VM with its default options, under a real kernel that has 22 MB of RAM and no swap.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::{Options, Tally};
use crate::arch::Arch;
use crate::process::CommandExt;
use crate::program::Packer;
use crate::{cargo, paths, setup};

const MEMORY_KIB: u32 = 22 << 10;

const STRICT_OVERCOMMIT: &str = "echo 2 > /proc/sys/vm/overcommit_memory";
const SMALL_ADDRESS_SPACE: &str = "ulimit -v 65536";

/// A program of `tests/board` prints how it ended, a count, and its resident KiB.
struct Case {
    name: &'static str,
    /// A command for the shell that starts the VM.
    before: &'static str,
    command: &'static str,
    /// `full` if it caught an `OutOfMemoryError`.
    outcome: &'static str,
    /// Giving up at once would not be killed either.
    least_count: u32,
}

const fn case(
    name: &'static str,
    command: &'static str,
    outcome: &'static str,
    least_count: u32,
) -> Case {
    Case { name, before: ":", command, outcome, least_count }
}

impl Case {
    const fn after(self, before: &'static str) -> Self {
        Self { before, ..self }
    }
}

const CASES: &[Case] = &[
    case("churn", "Appetite.dex churn", "done", 3000),
    case("a leak", "Appetite.dex leak", "full", 12_000),
    case("direct buffers", "Appetite.dex direct", "full", 40),
    case("direct buffers after a full heap", "Appetite.dex heap-and-direct", "full", 4),
    case("direct buffers beside untouched arrays", "Appetite.dex untouched", "done", 2),
    case("dropped buffers and streams", "Appetite.dex dropped", "done", 300),
    case("zlib's streams", "Appetite.dex zlib", "full", 8),
    case("threads", "Appetite.dex threads", "full", 40),
    case("deep stacks", "Appetite.dex stacks", "full", 4),
    case("a clock step", "ClockStep.dex", "done", 0),
    case("churn, ulimit -v", "Appetite.dex churn", "done", 3000).after(SMALL_ADDRESS_SPACE),
    case("threads, ulimit -v", "Appetite.dex threads", "full", 8).after(SMALL_ADDRESS_SPACE),
    case("churn, strict", "Appetite.dex churn", "done", 3000).after(STRICT_OVERCOMMIT),
    case("a leak, strict", "Appetite.dex leak", "full", 7000).after(STRICT_OVERCOMMIT),
    case("threads, strict", "Appetite.dex threads", "full", 3).after(STRICT_OVERCOMMIT),
    case("reflection, strict", "Appetite.dex reflection", "done", 200).after(STRICT_OVERCOMMIT),
];

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let arches: Vec<_> =
        Arch::DEVICES.into_iter().filter(|it| options.arches.contains(it)).collect();
    let jdk = setup::prepare(&arches, setup::board::needs())?;
    let packer = Packer::build(options.build)?;
    let is_chosen = |case: &&Case| {
        options.filters.is_empty() || options.filters.iter().any(|it| case.name.contains(it))
    };
    let cases: Vec<_> = CASES.iter().filter(is_chosen).collect();
    let mut programs = Vec::new();
    for source in paths::files_below(&paths::project("tests/board"))? {
        programs.push((packer.pack_source(&jdk, &source)?, source.with_extension("dex")));
    }

    let mut boards = Vec::new();
    for arch in arches {
        let flash = paths::target("board").join(arch.to_string());
        fill_flash(&flash, &programs, &cases)?;
        let mut strip = Command::new(arch.tool("strip"));
        strip.arg("-o").arg(flash.join("fulmar")).arg(cargo::vm(arch, options.build)?).run()?;
        boards.push((arch, setup::board::with_memory(arch, MEMORY_KIB)?, flash));
    }
    boards.par_iter().try_for_each(|(arch, board, flash)| {
        let console = board.run(flash)?;
        let mut parts = console.split("\n#\n");
        let memory =
            parts.next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        tally.record(&format!("board {arch}: {memory}"), has_little_memory(&memory));
        for case in &cases {
            let name = format!("board {arch}: {}", case.name);
            match check(case, parts.next().unwrap_or_default()) {
                Ok(figures) => tally.record(&format!("{name}{figures}"), Ok(())),
                Err(error) => tally.record(&name, Err(error)),
            }
        }
        Ok(())
    })
}

fn fill_flash(flash: &Path, programs: &[(PathBuf, PathBuf)], cases: &[&Case]) -> Result<()> {
    paths::empty_folder(flash)?;
    for (packed, name) in programs {
        fs::copy(packed, flash.join(name.file_name().context("a program has a name")?))?;
    }
    let mut script = "grep -E '^Mem(Total|Available)' /proc/meminfo\n".to_owned();
    for Case { before, command, .. } in cases {
        writeln!(script, "echo '#'; ({before}; ./fulmar {command}) 2>&1; echo status $?")?;
    }
    Ok(fs::write(flash.join("run.sh"), script)?)
}

fn has_little_memory(report: &str) -> Result<()> {
    let total: u32 = report.split(' ').nth(1).context("no MemTotal")?.parse()?;
    ensure!(total.abs_diff(MEMORY_KIB) < 1 << 10, "it should have about {MEMORY_KIB} KiB");
    Ok(())
}

/// Returns the figures to show.
fn check(case: &Case, printed: &str) -> Result<String> {
    let words: Vec<_> = printed.split_whitespace().collect();
    let [outcome, count, resident, "status", "0"] = words[..] else {
        anyhow::bail!("it printed:\n{printed}")
    };
    ensure!(outcome == case.outcome, "it ended as {outcome}, after {count}");
    ensure!(count.parse::<u32>()? >= case.least_count, "it got only to {count}");
    Ok(if resident == "0" { String::new() } else { format!(": {count}, in {resident} KiB") })
}
