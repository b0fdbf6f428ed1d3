//! `cargo xtask dist`: the stripped release binaries.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use goblin::elf::{Elf, header};

use crate::arch::Arch;
use crate::cargo::{self, Profile};
use crate::process::CommandExt;
use crate::{paths, setup};

pub fn main() -> Result<()> {
    setup::prepare(&Arch::ALL, [])?;
    let mut files = vec![strip(&cargo::packer(Profile::Release)?, Arch::Host)?];
    for arch in Arch::ALL {
        files.push(vm(arch)?);
    }
    for file in files {
        println!("{:>10} bytes  {}", file.metadata()?.len(), file.display());
    }
    Ok(())
}

/// Builds the VM as it is shipped, and returns its path.
pub fn vm(arch: Arch) -> Result<PathBuf> {
    let file = strip(&cargo::vm(arch, Profile::Release)?, arch)?;
    check_runs_on(arch, &fs::read(&file)?).with_context(|| file.display().to_string())?;
    Ok(file)
}

fn strip(binary: &Path, arch: Arch) -> Result<PathBuf> {
    let folder = paths::target("dist").join(arch.to_string());
    fs::create_dir_all(&folder)?;
    let stripped = folder.join(binary.file_name().context("a binary has a name")?);
    Command::new(arch.tool("strip")).arg(binary).arg("-o").arg(&stripped).run()?;
    Ok(stripped)
}

/// A device's binary must run on any distribution, so it may load nothing.
fn check_runs_on(arch: Arch, binary: &[u8]) -> Result<()> {
    let machine = match arch {
        Arch::Host => return Ok(()),
        Arch::Aarch64 => header::EM_AARCH64,
        Arch::Armv7 => header::EM_ARM,
    };
    let elf = Elf::parse(binary)?;
    let found = elf.header.e_machine;
    ensure!(found == machine, "is for {}, not {arch}", header::machine_to_str(found));
    ensure!(
        elf.interpreter.is_none() && elf.libraries.is_empty(),
        "is linked dynamically: RUSTFLAGS must not be set, as it replaces those in .cargo/config.toml"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(arch: Arch, linkage: &str) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("main.c"), "int main(void) { return 0; }")?;
        Command::new(arch.tool("gcc")).args([linkage, "main.c"]).current_dir(&folder).run()?;
        Ok(fs::read(folder.path().join("a.out"))?)
    }

    #[test]
    fn accepts_only_a_static_binary_for_the_right_machine() -> Result<()> {
        let refusal = |arch, binary| check_runs_on(arch, binary).unwrap_err().to_string();
        let (fixed, dynamic) = (link(Arch::Armv7, "-static")?, link(Arch::Armv7, "-pie")?);
        check_runs_on(Arch::Armv7, &fixed)?;
        assert_eq!(refusal(Arch::Aarch64, &fixed), "is for ARM, not aarch64");
        assert!(refusal(Arch::Armv7, &dynamic).starts_with("is linked dynamically"));
        Ok(())
    }
}
