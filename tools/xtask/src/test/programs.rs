//! Runs each program on each machine in each configuration, and compares it with `java`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{Options, Tally};
use crate::arch::Arch;
use crate::cargo;
use crate::config::Config;
use crate::process::CommandExt;
use crate::program::{self, Compiled, Directives, Outcome, Packer, Program};
use crate::setup::{Jdk, Need};
use crate::{fuzz, paths, setup};

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let mut programs = program::tests()?;
    programs.extend(Program::find_all(&paths::project("examples"), "examples/")?);
    programs.extend(fuzz::fixed_set()?);
    let programs = program::select(programs, &options.filters)?;
    let needs = programs.iter().flat_map(Program::needs).chain([Need::dexdump()]);
    let jdk = setup::prepare(&options.arches, needs)?;

    let matrix = Matrix::build(options)?;
    let compiled = program::compile_all(&jdk, &programs)?;
    programs.iter().zip(compiled).par_bridge().for_each(|(program, compiled)| {
        let folder = paths::target("programs").join(&program.name);
        match compiled.and_then(|compiled| matrix.check(&jdk, &compiled, &folder)) {
            Ok(results) => tally.record_group(&program.name, results),
            Err(error) => tally.record(&program.name, Err(error)),
        }
    });
    Ok(())
}

/// The builds to test, and the ways to run them.
struct Matrix<'a> {
    packer: Packer,
    vms: Vec<(Arch, PathBuf)>,
    options: &'a Options,
}

impl<'a> Matrix<'a> {
    fn build(options: &'a Options) -> Result<Self> {
        let profile = options.build;
        let vms = options.arches.iter().map(|&arch| Ok((arch, cargo::vm(arch, profile)?)));
        Ok(Self { vms: vms.collect::<Result<_>>()?, packer: Packer::build(profile)?, options })
    }

    fn check(
        &self,
        jdk: &Jdk,
        compiled: &Compiled,
        folder: &Path,
    ) -> Result<Vec<(String, Result<()>)>> {
        let expected = compiled.expected(jdk)?;
        let dex = self.packer.pack(compiled, folder)?;
        let case =
            Case { directives: &compiled.program.directives, dex: &dex, expected: &expected };
        let mut results = vec![("dexdump".to_owned(), check_with_dexdump(&dex))];
        for &(arch, ref vm) in &self.vms {
            for &config in &self.options.configs {
                let mut command = config.launch(vm, arch);
                command.args(&self.options.vm_options);
                let scratch = folder.join(format!("{arch}-{config}"));
                results
                    .push((format!("{arch} {config}"), case.run(command, arch, config, &scratch)));
            }
        }
        Ok(results)
    }
}

fn check_with_dexdump(dex: &Path) -> Result<()> {
    Command::new("dexdump").arg("-c").arg(dex).stdout(Stdio::null()).read().map(drop)
}

struct Case<'a> {
    directives: &'a Directives,
    dex: &'a Path,
    expected: &'a Outcome,
}

impl Case<'_> {
    fn run(&self, mut vm: Command, arch: Arch, config: Config, scratch: &Path) -> Result<()> {
        let assertions = self.directives.stats.iter().filter(|a| a.applies_to(arch, config));
        let assertions: Vec<_> = assertions.collect();
        let stats_file = scratch.join("stats.json");
        if !assertions.is_empty() {
            vm.arg(format!("--stats={}", stats_file.display()));
        }
        vm.args(&self.directives.vm_options).arg(self.dex);
        let outcome = Outcome::of(&mut vm, self.directives, scratch)?;
        outcome.check_against(self.expected, self.directives).with_context(|| vm.to_shell())?;
        if !assertions.is_empty() {
            let stats = serde_json::from_slice(&fs::read(stats_file).context("no --stats file")?)?;
            assertions.iter().try_for_each(|a| a.check(&stats)).with_context(|| vm.to_shell())?;
        }
        Ok(fs::remove_dir_all(scratch)?)
    }
}
