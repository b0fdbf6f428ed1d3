//! Code that is stored in a packed file: where it runs, and what memory it takes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dexfmt::write::tamper;
use serde_json::Value;

use super::case::Results;
use super::hardened::{self, GUEST_BASE, Refusal};
use crate::arch::Arch;
use crate::cargo::Profile;
use crate::config::Config;
use crate::measure::Running;
use crate::paths;
use crate::process::CommandExt;
use crate::program::{PackedFiles, Packer, Program, Trainer, Training};
use crate::setup::Jdk;

/// Of the first loop in `Warm.java`.
const CONSTANT: u32 = 0xb3d7;

/// One program, trained and packed for each target.
pub struct Stored {
    files: PackedFiles,
    expected: String,
}

/// What `--stats` says of compiled code.
#[derive(Debug)]
struct Traces {
    mapped: u64,
    compiled: u64,
    exits: u64,
}

impl Stored {
    pub fn pack(jdk: &Jdk, packer: &Packer, build: Profile) -> Result<Self> {
        let program = Program::load(&paths::project("tests/probes/Warm.java"))?;
        let (compiled, folder) = (program.compile(jdk)?, paths::target("packed/Warm"));
        let trainer = Trainer::new(jdk, packer, build, Training::Own)?;
        Ok(Self {
            files: trainer.pack(&compiled, &folder, &Arch::DEVICES)?,
            expected: String::from_utf8(compiled.expected(jdk)?.stdout)?,
        })
    }

    pub fn run(&self, vm: &Path, arch: Arch) -> Results {
        let launch = || Config::Default.launch(vm, arch);
        let mut results = Vec::new();
        for target in Arch::DEVICES {
            let mut command = launch();
            command.arg("-Xjitmaxtraces:0");
            let traces = self.traces(command, target, |mut command| command.read());
            let result = if target == arch { Traces::are_used } else { Traces::are_ignored };
            results.push((format!("packed for {target}"), traces.and_then(result)));
        }
        if arch != Arch::Host {
            let hardened = |command| Ok(hardened::run(Refusal::FromTheStart, command)?.stdout);
            let result = self.traces(launch(), arch, hardened).and_then(Traces::are_used);
            results.push(("where executable memory is refused".to_owned(), result));
            results.push(("in shared pages".to_owned(), self.is_shared(launch, arch)));
            results.push(("overwritten".to_owned(), self.outlives_its_file(launch(), arch)));
            results.push(("miscompiled".to_owned(), self.is_verified(launch(), arch)));
        }
        results
    }

    /// `run` returns what the command printed.
    fn traces(
        &self,
        mut vm: Command,
        target: Arch,
        run: impl FnOnce(Command) -> Result<String>,
    ) -> Result<Traces> {
        let stats_file = tempfile::NamedTempFile::new()?;
        vm.arg(format!("--stats={}", stats_file.path().display())).arg(self.files.of(target));
        let printed = run(vm)?;
        ensure!(printed == self.expected, "it printed {printed:?}");
        let stats: Value = serde_json::from_reader(stats_file)?;
        // The host has no JIT, and no figures for one.
        let count = |name: &str| stats["jit"][name].as_u64().unwrap_or(0);
        Ok(Traces {
            mapped: count("stored_traces"),
            compiled: count("traces_compiled"),
            exits: count("branch_exits"),
        })
    }

    /// Once two processes have run the code, neither has a page of it to itself.
    fn is_shared(&self, launch: impl Fn() -> Command, arch: Arch) -> Result<()> {
        let file: PathBuf = self.files.of(arch).canonicalize()?;
        let start = || {
            let mut vm = launch();
            vm.env("QEMU_GUEST_BASE", GUEST_BASE.to_string()).args([&file, &file]);
            let running = Running::start(&mut vm)?;
            anyhow::Ok((running.read_through("waiting")?, running))
        };
        let ((printed, first), _second) = (start()?, start()?);
        let (range, permissions) = printed
            .split_once(' ')
            .with_context(|| format!("none of {} is executable", file.display()))?;
        ensure!(permissions.starts_with("r-x"), "it is mapped as {permissions}");
        let address = u64::from_str_radix(range.split('-').next().unwrap_or_default(), 16)?;
        let kib = |field| first.mapping_figure(GUEST_BASE + address, field);
        ensure!(kib("Anonymous")? == 0.0, "some of its pages have been written to");
        let (resident, own_share) = (kib("Rss")?, kib("Pss")?);
        ensure!(own_share < resident, "of {resident} KiB, {own_share} are not shared");
        Ok(())
    }

    fn outlives_its_file(&self, mut vm: Command, arch: Arch) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let live = folder.path().join("live.dex");
        let size = fs::copy(self.files.of(arch), &live)?;
        let running = Running::start(vm.arg(&live).arg("live.dex"))?;
        ensure!(running.read_through("waiting")?.contains("r-x"), "its file is not executable");
        fs::write(&live, vec![0; size as usize])?;
        let rest = running.finish()?;
        ensure!(rest == self.expected, "it then printed {rest:?}");
        Ok(())
    }

    /// `-Xjitverify` stops at a wrong constant in the file's code.
    fn is_verified(&self, mut vm: Command, arch: Arch) -> Result<()> {
        let mut bytes = fs::read(self.files.of(arch))?;
        miscompile(&mut bytes, arch)?;
        tamper::reseal(&mut bytes);
        let folder = tempfile::tempdir()?;
        let wrong = folder.path().join("wrong.dex");
        fs::write(&wrong, bytes)?;
        let output = vm.arg("-Xjitverify").arg(wrong).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let is_stopped = !output.status.success() && output.stdout.is_empty();
        let is_named = said.contains("-Xjitverify:") && said.contains("stored code");
        ensure!(is_stopped && is_named, "{}, after:\n{said}", output.status);
        Ok(())
    }
}

/// Changes one bit in each instruction that moves [`CONSTANT`] to a register.
fn miscompile(file: &mut [u8], arch: Arch) -> Result<()> {
    let (instruction, register, lowest_bit): (u32, u32, u32) = if arch == Arch::Aarch64 {
        let movz = 0x5280_0000 | CONSTANT << 5;
        (movz, 0x1f, 1 << 5)
    } else {
        let movw_first = 0xf240 | (CONSTANT >> 11 & 1) << 10 | CONSTANT >> 12;
        let movw_second = (CONSTANT >> 8 & 7) << 12 | CONSTANT & 0xff;
        (movw_first | movw_second << 16, 0xf << 24, 1 << 16)
    };
    let mut is_found = false;
    for at in (0..file.len() - 3).step_by(2) {
        let bytes = file[at..].first_chunk_mut().expect("four bytes are left");
        let word = u32::from_le_bytes(*bytes);
        if word & !register == instruction {
            *bytes = (word ^ lowest_bit).to_le_bytes();
            is_found = true;
        }
    }
    ensure!(is_found, "no instruction loads {CONSTANT:#x}");
    Ok(())
}

impl Traces {
    fn are_used(self) -> Result<()> {
        ensure!(self.exits > 0 && self.compiled == 0, "stored traces alone should run: {self:?}");
        Ok(())
    }

    fn are_ignored(self) -> Result<()> {
        ensure!(self.mapped == 0, "another machine's traces were mapped: {self:?}");
        Ok(())
    }
}
