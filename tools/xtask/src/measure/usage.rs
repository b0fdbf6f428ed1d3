//! The cost of a process on the host, once it has ended.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process::CommandExt;
use crate::setup::Need;

pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_resident_kib: f64,
}

impl Usage {
    pub fn need() -> Need {
        Need::new("/usr/bin/time", "time")
    }

    pub fn of(command: &Command) -> Result<Self> {
        Self::of_run(command, |timed| timed.read().map(drop))
    }

    /// A child's peak starts at its parent's size, so it is started by `time`, which is small.
    /// `run` runs that, and may add to the command's arguments.
    pub fn of_run(command: &Command, run: impl FnOnce(&mut Command) -> Result<()>) -> Result<Self> {
        let report = tempfile::NamedTempFile::new()?;
        let mut time = Command::new("/usr/bin/time");
        time.args(["--format=%U %S %M", "--output"]).arg(report.path());
        run(time.arg(command.get_program()).args(command.get_args()))?;
        let text = fs::read_to_string(&report)?;
        let figures: Vec<f64> =
            text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self { cpu_seconds: figures[0] + figures[1], peak_resident_kib: figures[2] })
    }
}
