//! Pings, interfaces, multicast and other name services, in namespaces that hold nothing else.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::paths;
use crate::process::CommandExt;
use crate::program::{Outcome, Packer, Program};
use crate::setup::Jdk;

/// A probe that runs on the private host, and what it does there under `java`.
pub struct PrivateHost {
    program: Program,
    dex: PathBuf,
    expected: Outcome,
}

impl PrivateHost {
    /// `None` where namespaces are refused, as in most containers.
    pub fn prepare(jdk: &Jdk, packer: &Packer, probe: &str) -> Result<Option<Self>> {
        if Command::new("unshare").args(["--map-root-user", "--mount", "true"]).read().is_err() {
            return Ok(None);
        }
        let probes = paths::project("tests/probes");
        let mut program = Program::load(&probes.join(probe))?;
        let script = probes.join("private-host.sh");
        program.directives.env.push(("PRIVATE_HOST".into(), script.display().to_string()));
        let compiled = program.compile(jdk)?;
        let dex = packer.pack(&compiled, &paths::target("packed").join(&program.name))?;
        let expected = compiled.run_under_java(jdk, tempfile::tempdir()?.path())?;
        Ok(Some(Self { program, dex, expected }))
    }

    pub fn check(&self, vm: &dyn Fn() -> Command) -> Result<()> {
        let directives = &self.program.directives;
        let outcome = Outcome::of(vm().arg(&self.dex), directives, tempfile::tempdir()?.path())?;
        outcome.check_against(&self.expected, directives)
    }
}
