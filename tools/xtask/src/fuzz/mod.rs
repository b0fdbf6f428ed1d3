//! `cargo xtask fuzz`: compares Fulmar with `java` on random programs, or feeds one part of it
//! damaged files.

mod batch;
mod code;
pub mod damage;
pub mod forge;
mod generate;
mod guided;
mod shrink;
mod types;

use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;
use std::slice;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use rayon::prelude::*;

use crate::arch::Arch;
use crate::cargo::{self, Profile};
use crate::config::Config;
use crate::paths;
use crate::process::CommandExt;
use crate::program::{Packer, Program, Trainer, Training};
use crate::setup::{self, Jdk};
use batch::Batch;
use code::Code;

const BATCH_SIZE: u64 = 200;
/// A file stores only its hottest traces, so more would leave most programs without any.
const TRAINED_BATCH_SIZE: u64 = 40;
/// More would fill the cache, and the compiler would back off.
const PROGRAMS_PER_PROCESS: usize = 10;
/// How many seeds `cargo xtask test` runs.
const FIXED_SEEDS: u64 = 40;

/// What can be fed damaged files.
#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Dex and packed files, guided by coverage
    Reader,
    /// Methods in dex, guided by coverage
    Verifier,
    /// Class files, guided by coverage
    Packer,
    /// Test programs with forged instructions and declarations
    Vm,
    /// Test programs with damaged bytes
    Checksums,
}

#[derive(clap::Args)]
pub struct Options {
    /// Feed this part damaged files, in place of running random programs
    #[arg(long = "target", value_name = "TARGET")]
    part: Option<Part>,
    /// How long to go on with --target
    #[arg(long, default_value_t = 20, requires = "part")]
    minutes: u64,
    /// The first program's seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// How many programs to try
    #[arg(long, default_value_t = 10_000)]
    count: u64,
    #[arg(long = "arch", value_name = "ARCH", value_delimiter = ',', default_values_t = Arch::ALL)]
    arches: Vec<Arch>,
    /// For the ARM targets. The host only interprets
    #[arg(long = "config", value_name = "CONFIG", value_delimiter = ',', default_values_t = [Config::Default, Config::Eager])]
    configs: Vec<Config>,
    #[arg(long, value_enum, default_value_t = Profile::Dev)]
    build: Profile,
    /// An option for every run of the VM, such as --vm=-Xjitverify
    #[arg(long = "vm", value_name = "OPTION", allow_hyphen_values = true)]
    vm_options: Vec<String>,
    /// Pack for each target with a training file. A foreign one has the same names, and other code
    #[arg(long, value_enum, conflicts_with = "part")]
    training: Option<Training>,
    /// Stop at a failure without cutting it down
    #[arg(long)]
    no_shrink: bool,
}

/// A build of the VM and a way to run it.
pub struct Target<'a> {
    pub arch: Arch,
    pub config: Config,
    pub vm: PathBuf,
    pub vm_options: &'a [String],
}

impl Target<'_> {
    fn command(&self) -> Command {
        let mut command = self.config.launch(&self.vm, self.arch);
        command.args(self.vm_options);
        command
    }
}

/// The programs that `cargo xtask test` runs with the rest.
pub fn fixed_set() -> Result<Vec<Program>> {
    let folder = paths::target("generated");
    paths::empty_folder(&folder)?;
    let programs: Vec<_> = (0..FIXED_SEEDS).map(generate::program).collect();
    for (index, some) in programs.chunks(PROGRAMS_PER_PROCESS).enumerate() {
        batch::write_source(&folder.join(format!("Batch{index}.java")), some)?;
    }
    Program::find_all(&folder, "generated/")
}

/// Returns whether no difference was found.
pub fn main(options: &Options) -> Result<bool> {
    let duration = Duration::from_secs(60 * options.minutes);
    let first = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    match options.part {
        Some(Part::Reader) => guided::run("reader", guided::dex_and_packed_seeds, duration),
        Some(Part::Verifier) => guided::run("verifier", guided::dex_seeds, duration),
        Some(Part::Packer) => guided::run("packer", guided::class_seeds, duration),
        Some(Part::Vm) => forge::run(&targets(options)?, first..first + options.count, duration),
        Some(Part::Checksums) => {
            damage::run(&targets(options)?, first..first + options.count, duration)
        }
        None => return compare_with_java(options, first),
    }
    .map(|()| true)
}

fn targets(options: &Options) -> Result<Vec<Target<'_>>> {
    setup::prepare(&options.arches, [])?;
    let mut targets = Vec::new();
    for &arch in &options.arches {
        let (vm, vm_options) = (cargo::vm(arch, options.build)?, &options.vm_options);
        let configs = if arch == Arch::Host { &[Config::Interpreter] } else { &*options.configs };
        targets.extend(configs.iter().map(|&config| Target {
            arch,
            config,
            vm: vm.clone(),
            vm_options,
        }));
    }
    Ok(targets)
}

fn compare_with_java(options: &Options, first: u64) -> Result<bool> {
    let (jdk, targets) = (setup::prepare(&[], [])?, targets(options)?);
    let packer = Packer::build(options.build)?;
    let trainer = options.training.map(|training| {
        let others: Vec<_> = (0..TRAINED_BATCH_SIZE).map(|seed| generate::program(!seed)).collect();
        let folder = tempfile::tempdir()?;
        let foreign = batch::as_one_program(&others, folder.path())?;
        Trainer::with_foreign(&jdk, &packer, options.build, training, &foreign)
    });
    let fuzzer =
        Fuzzer { options, jdk: &jdk, packer: &packer, trainer: trainer.transpose()?, targets };
    let batch_size = if options.training.is_some() { TRAINED_BATCH_SIZE } else { BATCH_SIZE };
    let end = first + options.count;
    for start in (first..end).step_by(batch_size as usize) {
        let seeds = start..end.min(start + batch_size);
        if !fuzzer.try_seeds(seeds.clone())? {
            return Ok(false);
        }
        println!("no difference in {} programs from seed {first}", seeds.end - first);
    }
    Ok(true)
}

struct Fuzzer<'a> {
    options: &'a Options,
    jdk: &'a Jdk,
    packer: &'a Packer,
    trainer: Option<Trainer<'a>>,
    targets: Vec<Target<'a>>,
}

impl Fuzzer<'_> {
    fn batch(&self, arches: &[Arch], programs: &[Code]) -> Result<Batch> {
        Batch::new(self.jdk, self.packer, self.trainer.as_ref(), arches, programs)
    }

    fn try_seeds(&self, seeds: Range<u64>) -> Result<bool> {
        let programs: Vec<_> = seeds.clone().map(generate::program).collect();
        let batch = self.batch(&self.options.arches, &programs)?;
        let groups = (0..programs.len()).step_by(PROGRAMS_PER_PROCESS);
        let groups = groups.map(|start| start..programs.len().min(start + PROGRAMS_PER_PROCESS));
        let runs = groups.flat_map(|group| self.targets.iter().map(move |t| (t, group.clone())));
        let failure = runs.par_bridge().find_map_any(|(target, group)| {
            Some((target, batch.fault(target, group.clone()).transpose()?, group))
        });
        let Some((target, fault, mut group)) = failure else { return Ok(true) };

        let mut fault = fault?;
        for index in group.clone() {
            if let Some(alone) = batch.fault(target, index..index + 1)? {
                (fault, group) = (alone, index..index + 1);
                break;
            }
        }
        let seed = seeds.start + group.start as u64;
        let file = paths::target("fuzz").join(format!("Seed{seed}.java"));
        batch::write_source(&file, &programs[group.clone()])?;
        println!(
            "FAIL --seed {seed} --count {}\n{}\n{fault}",
            group.len(),
            target.command().to_shell()
        );
        println!("The program is {}", file.display());
        if let ([program], false) = (&programs[group], self.options.no_shrink) {
            shrink::shrink(
                program.clone(),
                |some| self.failing(target, some),
                |smaller| {
                    println!("  cut down to {} bytes", smaller.to_string().len());
                    batch::write_source(&file, slice::from_ref(smaller))
                },
            )?;
        }
        Ok(false)
    }

    fn failing(&self, target: &Target, programs: &[Code]) -> Result<Vec<bool>> {
        let batch = self.batch(&[target.arch], programs)?;
        let fails = |index| Ok(batch.fault(target, index..index + 1)?.is_some());
        (0..programs.len()).into_par_iter().map(fails).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edited_programs_compile_and_end() -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        let edit = |program: Code| program.edited(&rng.choose_multiple(program.edits(), 25));
        let programs: Vec<_> = (0..30).map(generate::program).map(edit).collect();
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("Edited.java");
        batch::write_source(&source, &programs)?;
        let program = Program::load(&source)?.cached_in(folder.path());
        let jdk = setup::prepare(&[], [])?;
        let outcome = program.compile(&jdk)?.expected(&jdk)?;
        assert_eq!(String::from_utf8(outcome.stdout)?.lines().count(), programs.len());
        Ok(())
    }
}
