//! One test program, packed and with its expected outcome, and the checks of one run of it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Tally;
use crate::arch::Arch;
use crate::config::Config;
use crate::paths;
use crate::process::CommandExt;
use crate::program::{self, Compiled, Outcome, Packer, Program, ir};
use crate::setup::Jdk;

/// A way to run any program.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub vm: &'a Path,
    pub arch: Arch,
    pub config: Config,
    /// These win over the configuration's, as those do over the program's.
    pub vm_options: &'a [String],
}

/// The result of each of a program's runs, by the name of the run.
pub type Results = Vec<(String, Result<()>)>;

pub struct Case<'a> {
    pub program: &'a Program,
    pub dex: PathBuf,
    expected: Outcome,
    folder: PathBuf,
}

impl<'a> Case<'a> {
    /// Prepares `programs` in parallel, and reports what `check` says of each.
    pub fn check_all(
        jdk: &Jdk,
        packer: &Packer,
        programs: &[Program],
        tally: &Tally,
        check: impl Fn(&Case) -> Results + Sync,
    ) -> Result<()> {
        let compiled = program::compile_all(jdk, programs)?;
        programs.iter().zip(compiled).par_bridge().for_each(|(program, compiled)| {
            match compiled.and_then(|compiled| Case::prepare(jdk, packer, &compiled)) {
                Ok(case) => tally.record_group(&program.name, check(&case)),
                Err(error) => tally.record(&program.name, Err(error)),
            }
        });
        Ok(())
    }

    fn prepare(jdk: &Jdk, packer: &Packer, compiled: &Compiled<'a>) -> Result<Self> {
        let program = compiled.program;
        let folder = paths::target("programs").join(&program.name);
        let (expected, dex) = (compiled.expected(jdk)?, packer.pack(compiled, &folder)?);
        Ok(Self { program, dex, expected, folder })
    }

    /// Checks the output alone. What a failed run leaves is kept in the folder `name`.
    pub fn check_output(&self, variant: Variant, name: &str) -> Result<()> {
        self.run(self.command(variant), &self.folder.join(name), || Ok(()))
    }

    /// Checks the output, and the program's assertions on `--stats`.
    pub fn check_stats(&self, variant: Variant) -> Result<()> {
        let Variant { arch, config, .. } = variant;
        let name = format!("{arch}-{config}");
        let assertions = self.program.directives.stats.iter();
        let assertions: Vec<_> = assertions.filter(|it| it.applies_to(arch, config)).collect();
        if assertions.is_empty() {
            return self.check_output(variant, &name);
        }
        let (mut command, scratch) = (self.command(variant), self.folder.join(name));
        let file = scratch.join("stats.json");
        command.arg(format!("--stats={}", file.display()));
        self.run(command, &scratch, || {
            let stats = serde_json::from_slice(&fs::read(&file).context("no --stats file")?)?;
            assertions.iter().try_for_each(|assertion| assertion.check(&stats))
        })
    }

    /// Checks the program's assertions on the IR, and then that each control makes its own false.
    pub fn check_ir(&self, variant: Variant) -> Result<()> {
        let assertions = &self.program.directives.ir;
        self.inspect_ir(variant, None, |dump| assertions.iter().try_for_each(|it| it.check(dump)))?;
        let controls: BTreeSet<_> = assertions.iter().map(|it| it.control.as_deref()).collect();
        controls.into_iter().filter(Option::is_some).try_for_each(|control| {
            let mut controlled = assertions.iter().filter(|it| it.control.as_deref() == control);
            self.inspect_ir(variant, control, |dump| {
                controlled.try_for_each(|it| it.check_control(dump))
            })
        })
    }

    fn inspect_ir(
        &self,
        variant: Variant,
        option: Option<&str>,
        check: impl FnOnce(&ir::Dump) -> Result<()>,
    ) -> Result<()> {
        let scratch = self.folder.join(format!("{}-ir", variant.arch));
        let (mut command, dump) = (self.command(variant), scratch.join("dump"));
        command.args(option).arg(format!("-Xjitdump:{}", dump.display()));
        self.run(command, &scratch, || check(&ir::Dump::read(&dump, &self.program.main_class)?))
    }

    fn command(&self, Variant { vm, arch, config, vm_options }: Variant) -> Command {
        let mut command = config.launch_over(&self.program.directives.vm_options, vm, arch);
        command.args(vm_options);
        command
    }

    /// `check_files` looks at what the run has left in `scratch`.
    fn run(
        &self,
        mut vm: Command,
        scratch: &Path,
        check_files: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let directives = &self.program.directives;
        let outcome = Outcome::of(vm.arg(&self.dex), directives, scratch)?;
        let checked = outcome.check_against(&self.expected, directives);
        checked.and_then(|()| check_files()).with_context(|| vm.to_shell())?;
        Ok(fs::remove_dir_all(scratch)?)
    }
}
