//! rustfmt, circles of modules, clippy and javac's lint. The kernel is linted wherever it is
//! compiled: in the packer's build script, which clippy runs.

use std::path::PathBuf;

use anyhow::Result;

use super::{Options, Tally, circles};
use crate::arch::Arch;
use crate::cargo::{self, Package};
use crate::paths::{self, has_extension};
use crate::process::CommandExt;
use crate::setup::{self, Jdk, Need};

/// What `tests/support/Forge.java` writes bytecode with.
const ASM: &str = "/usr/share/java/asm.jar";

const JAVA_FOLDERS: [&str; 6] = [
    "tools/xtask/java",
    "tests/support",
    "tests/probes",
    "tests/board",
    "tests/released",
    "examples",
];

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let lint = |name: &str, check: &dyn Fn() -> Result<()>| {
        if options.filters.is_empty() || options.filters.iter().any(|it| name.contains(it)) {
            tally.record(name, check());
        }
    };
    let jdk = setup::prepare(&options.arches, [Need::new(ASM, "libasm-java")])?;
    let packages = cargo::packages()?;
    lint("rustfmt", &|| cargo::command("fmt", Arch::Host)?.args(["--all", "--check"]).run());
    for package in packages.iter().filter(|it| it.runs_on_device() || it.name == "fulmar-dx") {
        let check = || package.roots.iter().try_for_each(|root| circles::check(root));
        lint(&format!("circles in {}", package.name), &check);
    }
    for &arch in &options.arches {
        lint(&format!("clippy {arch}"), &|| clippy(arch, &packages));
    }
    lint("javac lint", &|| lint_java(&jdk, &JAVA_FOLDERS));
    Ok(())
}

fn clippy(arch: Arch, packages: &[Package]) -> Result<()> {
    let mut clippy = cargo::command("clippy", arch)?;
    for package in packages.iter().filter(|it| arch == Arch::Host || it.runs_on_device()) {
        clippy.args(["--package", &package.name]);
    }
    clippy.args(["--quiet", "--all-targets", "--", "--deny", "warnings"]).run()
}

fn lint_java(jdk: &Jdk, folders: &[&str]) -> Result<()> {
    let mut sources: Vec<PathBuf> = Vec::new();
    for folder in folders {
        sources.extend(paths::files_below(&paths::project(folder))?);
    }
    sources.retain(|file| has_extension(file, "java"));
    let output = tempfile::tempdir()?;
    jdk.javac()
        // Otherwise any use of `sun.misc` is a warning, which no annotation suppresses.
        .arg("-XDignore.symbol.file")
        .args(["-Xlint:all", "-Werror", "-cp", ASM, "-d"])
        .arg(output.path())
        .args(sources)
        .run()
}
