//! Runs test programs whose files are damaged at random, as flash and transfers damage them. The VM
//! must do what it does with the intact file, or stop with a complaint that names it.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dexfmt::write::tamper;
use fastrand::Rng;

use super::{Target, forge};
use crate::paths;
use crate::process::CommandExt;
use crate::program::{Directives, Outcome};

/// Stops after `seeds` or `duration`, whichever ends first.
pub fn run(targets: &[Target], seeds: Range<u64>, duration: Duration) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("damaged-").tempdir_in(paths::target(""))?;
    let [file, scratch] = ["app.dex", "run"].map(|name| folder.path().join(name));
    let run = |target: &Target, bytes: &[u8]| {
        fs::write(&file, bytes)?;
        Outcome::of(target.command().arg(&file), &Directives::default(), &scratch)
    };
    let originals = forge::original_files()?;
    let start = Instant::now();
    let (mut runs, mut refused) = (0, 0);
    for seed in seeds.take_while(|_| start.elapsed() < duration) {
        let random = &mut Rng::with_seed(seed);
        let original = &originals[random.usize(..originals.len())];
        let damaged = damaged(original, random);
        for target in targets {
            let (intact, outcome) = (run(target, original)?, run(target, &damaged)?);
            if outcome.check_against(&intact, &Directives::default()).is_err() {
                if let Err(fault) = check_refusal(&outcome, &intact.stdout, &file) {
                    _ = folder.keep();
                    let command = target.command().arg(&file).to_shell();
                    return Err(fault).context(format!("seed {seed}: {command}"));
                }
                refused += 1;
            }
            runs += 1;
        }
    }
    println!("no fault in {runs} runs of damaged files, of which {refused} were refused");
    Ok(())
}

/// The VM stopped with one line about `file`, and until then printed only what it should.
pub fn check_refusal(outcome: &Outcome, intact_output: &[u8], file: &Path) -> Result<()> {
    let (complaint, name) = (String::from_utf8_lossy(&outcome.stderr), file.to_string_lossy());
    ensure!(
        outcome.status.is_some_and(|status| status.code() == Some(1))
            && complaint.lines().count() == 1
            && complaint.contains(&*name),
        "expected status 1 and one line about {name}, but found {}{}",
        outcome.ending(),
        outcome.stderr_excerpt()
    );
    ensure!(intact_output.starts_with(&outcome.stdout), "it printed something wrong first");
    Ok(())
}

fn damaged(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut file, blocks) = (original.to_vec(), tamper::block_ranges(original));
    // Most bytes are in the head, where any damage is found at once.
    let at = match random.u32(..8) {
        0 => random.usize(..file.len()),
        // The end of the table of the blocks' offsets, which has no checksum.
        1 => blocks[0].start - random.usize(1..=size_of::<u32>() * blocks.len()),
        _ => random.usize(blocks[0].start..file.len()),
    };
    let end = file.len().min(at + (1 << random.u32(..13)));
    match random.u32(..16) {
        0 => file.truncate(at),
        1..4 => file[at..end].fill(if random.bool() { 0 } else { 0xff }),
        4..7 => file.copy_within(..end - at, at),
        _ => file[at] ^= 1 << random.u32(..8),
    }
    file
}
