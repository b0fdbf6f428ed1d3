//! Runs `fulmar-dx`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Compiled, Program};
use crate::arch::Arch;
use crate::cache::Key;
use crate::cargo::{self, Profile};
use crate::paths;
use crate::process::CommandExt;
use crate::setup::Jdk;

pub struct Packer {
    pub binary: PathBuf,
    options: Vec<OsString>,
    /// Of the binary and the options.
    digest: String,
}

impl Packer {
    pub fn build(profile: Profile) -> Result<Self> {
        let binary = cargo::packer(profile)?;
        Ok(Self {
            digest: Key::default().with_file(&binary)?.digest(),
            binary,
            options: Vec::new(),
        })
    }

    /// This packer with a training file. For an ARM target it stores code too.
    pub fn trained(&self, training: &Path, arch: Arch) -> Result<Self> {
        let mut options = vec!["--training".into(), training.into()];
        if arch != Arch::Host {
            options.extend(["--target".into(), arch.to_string().into()]);
        }
        let key = Key::default().with(&self.digest).with(arch.to_string()).with_file(training)?;
        Ok(Self { binary: self.binary.clone(), options, digest: key.digest() })
    }

    pub fn command(&self, compiled: &Compiled, output: &Path) -> Command {
        self.command_on(compiled, compiled.class_path(), output)
    }

    fn command_on(&self, compiled: &Compiled, inputs: Vec<PathBuf>, output: &Path) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(&compiled.program.directives.packer_options).args(&self.options);
        command.args(["--main", &compiled.program.main_class, "--output"]).arg(output);
        command.args(inputs);
        command
    }

    /// Compiles and packs one source file, and returns the path of the result.
    pub fn pack_source(&self, jdk: &Jdk, source: &Path) -> Result<PathBuf> {
        let program = Program::load(source)?;
        self.pack(&program.compile(jdk)?, &paths::target("packed").join(&program.name))
    }

    /// Brings `app.dex` in `folder` up to date, and returns its path.
    pub fn pack(&self, compiled: &Compiled, folder: &Path) -> Result<PathBuf> {
        self.pack_by(compiled, folder, |packer| packer.read().map(drop))
    }

    /// The same, where `run` runs the packer if the file is out of date.
    pub fn pack_by(
        &self,
        compiled: &Compiled,
        folder: &Path,
        run: impl FnOnce(&mut Command) -> Result<()>,
    ) -> Result<PathBuf> {
        let (dex, stamp_file) = (folder.join("app.dex"), folder.join("stamp"));
        let stamp = compiled.key.clone().with(&self.digest).digest();
        if !fs::read_to_string(&stamp_file).is_ok_and(|found| found == stamp) {
            paths::empty_folder(folder)?;
            let mut inputs = compiled.class_path();
            if let Some(options) = &compiled.program.directives.conversion_options {
                let plain = folder.join("plain.jar");
                let mut convert = Command::new(&self.binary);
                convert.arg("--dex").args(options).arg("--output").arg(&plain);
                convert.args(inputs).read()?;
                inputs = vec![plain];
            }
            run(&mut self.command_on(compiled, inputs, &dex))?;
            fs::write(stamp_file, stamp)?;
        }
        Ok(dex)
    }
}
