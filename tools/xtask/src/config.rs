//! The VM configurations that every program is run in.

use std::fmt;
use std::path::Path;
use std::process::Command;

use clap::ValueEnum;

use crate::arch::Arch;
use crate::cargo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Config {
    /// -Xint
    Interpreter,
    /// No options
    Default,
    /// -Xjitthreshold:1
    Eager,
    /// -Xjitcodecachesize:16
    SmallCache,
}

impl Config {
    pub const ALL: [Self; 4] = [Self::Interpreter, Self::Default, Self::Eager, Self::SmallCache];

    /// The start of a command that runs `vm` in this configuration. A target's cores share the
    /// configurations, so that both of ARMv7's get compiled code.
    pub fn launch(self, vm: &Path, arch: Arch) -> Command {
        let cpu = match self {
            Self::Default | Self::SmallCache => arch.cpus().first(),
            Self::Interpreter | Self::Eager => arch.cpus().last(),
        };
        let mut command = cargo::launch(vm, cpu.copied());
        command.args(self.vm_option());
        command
    }

    pub fn vm_option(self) -> Option<&'static str> {
        match self {
            Self::Interpreter => Some("-Xint"),
            Self::Default => None,
            Self::Eager => Some("-Xjitthreshold:1"),
            Self::SmallCache => Some("-Xjitcodecachesize:16"),
        }
    }
}

impl fmt::Display for Config {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.to_possible_value().expect("no variant is hidden").get_name())
    }
}
