//! Builds `tools/fuzz` with libFuzzer, and runs one of its targets.
//!
//! The Rust under test forbids unsafe code, so it needs no sanitizer, and stable Rust will do.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result};
use dexfmt::model::Class;
use dexfmt::write::{self, Draft, Package, Plan, Resource, tamper};
use dexfmt::{Dex, lift};

use crate::arch::Arch;
use crate::cargo::{self, Profile};
use crate::paths::{self, has_extension};
use crate::process::CommandExt;
use crate::program::{self, Program};
use crate::setup::{self, Need};

/// Small inputs run faster, and their mutations land on what matters.
const LARGEST_INPUT: usize = 6000;

const INSTRUMENTATION: [&str; 8] = [
    "--cfg=fuzzing",
    "-Cdebug-assertions",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0",
];

type Seeds = Vec<Vec<u8>>;

/// Goes on from the corpus of earlier runs.
pub fn run(target: &str, seeds: fn() -> Result<Seeds>, duration: Duration) -> Result<()> {
    let folder = paths::target("fuzz-targets").join(target);
    let corpus = folder.join("corpus");
    fs::create_dir_all(&corpus)?;
    for (index, seed) in seeds()?.iter().filter(|seed| seed.len() <= LARGEST_INPUT).enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed)?;
    }
    let mut fuzzer = Command::new(build()?);
    fuzzer.env("FUZZ_TARGET", target).current_dir(&folder).arg(&corpus);
    fuzzer.args(["-rss_limit_mb=2048", "-timeout=20", "-print_final_stats=1"]);
    fuzzer.arg(format!("-max_len={LARGEST_INPUT}"));
    // To libFuzzer, zero means for ever.
    fuzzer.arg(format!("-max_total_time={}", duration.as_secs().max(1)));
    fuzzer.run().with_context(|| format!("the input is kept in {}", folder.display()))
}

fn build() -> Result<PathBuf> {
    setup::prepare(&[], [Need::new("c++", "g++")])?;
    // With an explicit target, build scripts are not instrumented.
    let host = Command::new("rustc").args(["--print", "host-tuple"]).read()?;
    let mut cargo = cargo::command("build", Arch::Host)?;
    cargo.args(["--package=fulmar-fuzz", "--target", host.trim()]);
    cargo.env("RUSTFLAGS", INSTRUMENTATION.join(" ")).run()?;
    Ok(paths::target(host.trim()).join("debug/fulmar-fuzz"))
}

/// The class folders and dex files of the tests of the language and of bytecode.
fn inputs() -> Result<Vec<PathBuf>> {
    let programs = program::select(program::tests()?, &["lang/", "bytecode/", "smali/"])?;
    let jdk = setup::prepare(&[], programs.iter().flat_map(Program::needs))?;
    let mut inputs = Vec::new();
    for compiled in program::compile_all(&jdk, &programs)? {
        inputs.extend(compiled?.class_path());
    }
    inputs.retain(|input| !has_extension(input, "jar"));
    Ok(inputs)
}

pub fn class_seeds() -> Result<Seeds> {
    let mut seeds = Vec::new();
    for input in inputs()? {
        for class in paths::files_below(&input)?.iter().filter(|f| has_extension(f, "class")) {
            seeds.push(fs::read(class)?);
        }
    }
    Ok(seeds)
}

/// The classes of all the inputs.
fn converted() -> Result<Vec<Class>> {
    let (packer, folder) = (cargo::packer(Profile::Dev)?, tempfile::tempdir()?);
    let mut classes = Vec::new();
    for input in inputs()? {
        let mut convert = Command::new(&packer);
        convert.args(["--dex", "--multi-dex", "--output"]).args([folder.path(), &input]).read()?;
        let file = fs::read(folder.path().join("classes.dex"))?;
        classes.extend(lift::classes(&Dex::parse(&file)?)?);
    }
    Ok(classes)
}

/// Each class as a dex file of its own.
pub fn dex_seeds() -> Result<Seeds> {
    converted()?.iter().map(|class| Ok(write::dex([class], write::OLDEST_VERSION)?)).collect()
}

/// Each class in a file of its own: by turns dex, or packed in one of three ways.
pub fn dex_and_packed_seeds() -> Result<Seeds> {
    let resources = vec![Resource { name: "notes".to_owned(), contents: b"text".repeat(9) }];
    let package = Package { resources, ..Package::default() };
    let mut seeds = Vec::new();
    for (index, class) in converted()?.iter().enumerate() {
        let pack = |plain_classes| {
            let (draft, plan) =
                (Draft::new(slice::from_ref(class))?, Plan { plain_classes, ..Plan::default() });
            package.write(&draft, &plan, |_, _| Vec::new()).map(|written| written.bytes)
        };
        // A class with what only a plain dex file can hold makes no packed seed.
        seeds.extend(match index % 8 {
            0..3 => Some(write::dex([class], write::OLDEST_VERSION)?),
            3 => pack(Vec::new()).ok(),
            4 => pack(vec![class.ty]).ok().and_then(|file| tamper::uncompressed(&file)),
            _ => pack(Vec::new()).ok().and_then(|file| tamper::uncompressed(&file)),
        });
    }
    Ok(seeds)
}
