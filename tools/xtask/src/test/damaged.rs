//! Damage to each part of a graded file is found when that part is used, and only then.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dexfmt::write::tamper;

use crate::fuzz::damage::check_refusal;
use crate::program::{Directives, Outcome};

/// What `tests/probes/Parts.java` prints before it uses the part that its argument names.
const GREETING: &[u8] = b"started\n";
/// The contents of its resource. Text this short is stored as it is.
const RESOURCE: &[u8] = b"Kept apart.\n";

enum Expected {
    RefusedAtOnce,
    RefusedWhenUsed,
    AsUsual,
}

/// `parts` is that probe, packed.
pub fn run(vm: impl Fn() -> Command, parts: &Path) -> Result<Vec<(String, Result<()>)>> {
    use Expected::*;

    let (intact, folder) = (fs::read(parts)?, tempfile::tempdir()?);
    let blocks = tamper::block_ranges(&intact);
    let resource = blocks.iter().find(|&block| intact[block.clone()].ends_with(RESOURCE));
    let resource = resource.context("no block holds the resource")?.end - 1;
    let flipped = |positions: &[usize]| {
        let mut bytes = intact.clone();
        positions.iter().for_each(|&at| bytes[at] ^= 0x10);
        bytes
    };
    let head = [blocks[0].start / 2];
    let every_block: Vec<_> = blocks.iter().map(|block| block.end - 1).collect();
    let cases = [
        ("the head", flipped(&head), "nothing", RefusedAtOnce),
        ("cut inside the head", intact[..head[0]].to_vec(), "nothing", RefusedAtOnce),
        ("cut inside an unused block", intact[..resource].to_vec(), "nothing", RefusedAtOnce),
        ("a resource that is read", flipped(&[resource]), "resource", RefusedWhenUsed),
        ("a resource that is not read", flipped(&[resource]), "lines", AsUsual),
        ("every block", flipped(&every_block), "lines", RefusedWhenUsed),
    ];

    let (file, scratch) = (folder.path().join("damaged.dex"), folder.path().join("run"));
    let run = |bytes: &[u8], part: &str| {
        fs::write(&file, bytes)?;
        Outcome::of(vm().arg(&file).arg(part), &Directives::default(), &scratch)
    };
    let check = |bytes: &[u8], part: &str, expected| {
        let (usual, outcome) = (run(&intact, part)?, run(bytes, part)?);
        ensure!(usual.status.is_some_and(|it| it.success()), "intact: {}", usual.stderr_excerpt());
        match expected {
            RefusedAtOnce => check_refusal(&outcome, b"", &file),
            RefusedWhenUsed => check_refusal(&outcome, GREETING, &file),
            AsUsual => outcome.check_against(&usual, &Directives::default()),
        }
    };
    Ok(cases.map(|(name, bytes, part, it)| (name.to_owned(), check(&bytes, part, it))).into())
}
