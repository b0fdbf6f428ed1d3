//! `cargo xtask run`: from a source file to a running program.

use std::os::unix::process::CommandExt as _;
use std::path::PathBuf;

use anyhow::{Error, Result};

use crate::arch::Arch;
use crate::cargo::{self, Profile};
use crate::process::CommandExt;
use crate::program::{Packer, Program};
use crate::{paths, setup};

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = Arch::Aarch64)]
    arch: Arch,
    #[arg(long, value_enum, default_value_t = Profile::Release)]
    build: Profile,
    /// An option for the VM, such as --vm=-verbose:jit
    #[arg(long = "vm", value_name = "OPTION", allow_hyphen_values = true)]
    vm_options: Vec<String>,
    /// A .java, .kt or .smali file
    source: PathBuf,
    /// The program's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

pub fn main(options: Options) -> Result<()> {
    let program = Program::load(&options.source)?;
    let jdk = setup::prepare(&[options.arch], program.needs())?;
    let compiled = program.compile(&jdk)?;
    let vm = cargo::vm(options.arch, options.build)?;

    let folder = paths::target("run");
    std::fs::create_dir_all(&folder)?;
    let dex = folder.join(format!("{}.dex", program.name));
    Packer::build(Profile::Dev)?.command(&compiled, &dex).stdout(std::io::stderr()).run()?;

    let directives = &program.directives;
    let mut command = cargo::launch(&vm, options.arch.usual_cpu());
    command.args(&directives.vm_options).args(&options.vm_options).arg(dex);
    command.args(if options.args.is_empty() { &directives.args } else { &options.args });
    command.envs(directives.env.iter().cloned());
    eprintln!("Running {}", command.to_shell());
    Err(Error::new(command.exec()).context("cannot start the VM"))
}
