//! `fulmar --train` and `fulmar-dx --training`, as a user meets them.

mod packing;
mod recording;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dexfmt::training::{Id, Recording};

use super::{Options, Tally};
use crate::arch::Arch;
use crate::program::{Directives, Outcome, Packer};
use crate::{cargo, paths, setup};

const PROBE: &str = "tests/probes/Trainee.java";

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let jdk = setup::prepare(&options.arches, [])?;
    let packer = Packer::build(options.build)?;
    let dex = packer.pack_source(&jdk, &paths::project(PROBE))?;
    let vm = |arch| anyhow::Ok(Vm { arch, binary: cargo::vm(arch, options.build)? });
    let host = vm(Arch::Host)?;
    let vms = options.arches.iter().map(|&arch| vm(arch)).collect::<Result<Vec<_>>>()?;
    for vm in &vms {
        let results = recording::run(vm, &host, &dex);
        tally.record_group(&format!("a run is recorded on {}", vm.arch), results);
    }
    let results = packing::run(&jdk, &packer, &host, &vms, &dex)?;
    tally.record_group("the packer uses training files", results);
    Ok(())
}

struct Vm {
    arch: Arch,
    binary: PathBuf,
}

impl Vm {
    fn command(&self) -> Command {
        cargo::launch(&self.binary, self.arch.usual_cpu())
    }

    fn trainer(&self, file: &Path, dex: &Path) -> Command {
        let mut command = self.command();
        command.arg(format!("--train={}", file.display())).arg(dex);
        command
    }

    /// Adds a run that returns from `main` to `file`.
    fn train(&self, file: &Path, dex: &Path) -> Result<Outcome> {
        succeeded(outcome(self.trainer(file, dex).arg("return"), "")?)
    }
}

fn outcome(command: &mut Command, directives: &str) -> Result<Outcome> {
    Outcome::of(command, &Directives::parse(directives)?, tempfile::tempdir()?.path())
}

fn succeeded(outcome: Outcome) -> Result<Outcome> {
    let is_success = outcome.status.is_some_and(|status| status.success());
    ensure!(is_success, "{}{}", outcome.ending(), outcome.stderr_excerpt());
    Ok(outcome)
}

/// Status 1, and one line that names `file` and `cause`.
fn check_complaint(outcome: &Outcome, file: &Path, cause: &str) -> Result<()> {
    let said = String::from_utf8_lossy(&outcome.stderr);
    ensure!(
        outcome.status.and_then(|status| status.code()) == Some(1)
            && said.lines().count() == 1
            && said.contains(&*file.to_string_lossy())
            && said.contains(cause),
        "expected one line about {} and `{cause}`, but found {}{}",
        file.display(),
        outcome.ending(),
        outcome.stderr_excerpt()
    );
    Ok(())
}

/// What happens to files, each with what a complaint must say.
fn spoiled(intact: &[u8]) -> [(Vec<u8>, &'static str); 6] {
    let mut flipped = intact.to_vec();
    flipped[intact.len() / 2] ^= 0x10;
    [
        (flipped, "damaged"),
        (intact[..intact.len() / 2].to_vec(), "damaged"),
        ([intact, intact].concat(), "damaged"),
        (bstr::ByteSlice::replace(intact, "\n", "\r\n"), "damaged"),
        (["\u{feff}".as_bytes(), intact].concat(), "not a training file"),
        (b"Trainee.main\nTrainee.work\n".to_vec(), "not a training file"),
    ]
}

fn read(file: &Path) -> Result<Recording> {
    Ok(Recording::parse(&fs::read(file).context("no training file")?)?)
}

/// Such as `LTrainee;work()V`.
fn method_name(recording: &Recording, id: Id) -> String {
    let method = &recording.methods[id.index()];
    let class = &recording.classes[method.class.index()].descriptor;
    String::from_utf8_lossy(&[&class[..], &method.signature].concat()).into_owned()
}
