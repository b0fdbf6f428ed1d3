//! rustfmt, clippy and javac's lint. The kernel is linted wherever it is compiled: in the packer's
//! build script, which clippy runs.

use std::path::PathBuf;

use anyhow::Result;

use super::{Options, Tally};
use crate::arch::Arch;
use crate::cargo;
use crate::paths::{self, has_extension};
use crate::process::CommandExt;
use crate::setup::{self, Jdk, Need};

/// The crates that run on a device. The rest are the host's tools.
const DEVICE_CRATES: [&str; 5] =
    ["dexfmt", "fulmar-core", "fulmar-jit", "fulmar-verifier", "fulmar"];

/// What `tests/support/Forge.java` writes bytecode with.
const ASM: &str = "/usr/share/java/asm.jar";

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let jdk = setup::prepare(&options.arches, [Need::new(ASM, "libasm-java")])?;
    tally.record("rustfmt", cargo::command("fmt", Arch::Host)?.args(["--all", "--check"]).run());
    for &arch in &options.arches {
        let mut clippy = cargo::command("clippy", arch)?;
        match arch {
            Arch::Host => clippy.arg("--workspace"),
            _ => clippy.args(DEVICE_CRATES.map(|name| format!("--package={name}"))),
        };
        clippy.args(["--quiet", "--all-targets", "--", "--deny", "warnings"]);
        tally.record(&format!("clippy {arch}"), clippy.run());
    }
    tally.record(
        "javac lint",
        lint_java(
            &jdk,
            &[
                "tools/xtask/java",
                "tests/support",
                "tests/probes",
                "tests/board",
                "tests/released",
                "examples",
            ],
        ),
    );
    Ok(())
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
