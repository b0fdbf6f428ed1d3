//! Rust's standard library for the ARM targets.
//!
//! rustup normally supplies it. Where rustup cannot download, it is compiled from source into the
//! user's cache: once, where `-Zbuild-std` would do so again for every profile and checkout.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustc_build_sysroot::{SysrootBuilder, SysrootConfig, rustc_sysroot_src};

use super::{announce, find_command};
use crate::paths;
use crate::process::CommandExt;

/// Behind some proxies rustup hangs instead of failing.
const RUSTUP_LIMIT: Duration = Duration::from_secs(45);

/// What to give rustc as `--sysroot`, if its own has no library for `triple`.
pub fn private_sysroot(triple: &str) -> Result<Option<PathBuf>> {
    let folder =
        Command::new("rustc").args(["--print=target-libdir", "--target", triple]).read()?;
    let installed = fs::read_dir(folder.trim()).is_ok_and(|mut files| files.next().is_some());
    Ok(if installed { None } else { Some(cache_folder()?.join("sysroot")) })
}

pub(super) fn install_target(triple: &str) -> Result<()> {
    let Some(sysroot) = private_sysroot(triple)? else { return Ok(()) };
    if sysroot.join("lib/rustlib").join(triple).is_dir() || add_with_rustup(triple)? {
        return Ok(());
    }
    let advice =
        || format!("there is no Rust library for {triple}: try `rustup target add {triple}`");
    let source = library_source().with_context(advice)?;
    eprintln!("Compiling Rust's standard library for {triple} into {}", sysroot.display());
    let mut cargo = Command::new("cargo");
    cargo.env("RUSTC_BOOTSTRAP", "1").current_dir(paths::project(""));
    let std_features = vec!["panic-unwind".to_owned(), "backtrace".to_owned()];
    SysrootBuilder::new(&sysroot, triple)
        .sysroot_config(SysrootConfig::WithStd { std_features })
        // Link-time optimisation reads the bitcode.
        .rustflag("-Cembed-bitcode=yes")
        .cargo(cargo)
        .build_from_source(&source)
        .with_context(advice)?;
    Ok(())
}

/// A failure is remembered, so that the wait is paid once.
fn add_with_rustup(triple: &str) -> Result<bool> {
    let failure_marker = cache_folder()?.join("rustup-cannot-download");
    if failure_marker.exists() || find_command("rustup").is_none() {
        return Ok(false);
    }
    announce(&format!("Installing with rustup: the {triple} target"))?;
    let status =
        Command::new("rustup").args(["target", "add", triple]).status_within(RUSTUP_LIMIT)?;
    let added = status.is_some_and(|status| status.success());
    if !added {
        fs::create_dir_all(cache_folder()?)?;
        fs::write(failure_marker, "")?;
    }
    Ok(added)
}

fn library_source() -> Result<PathBuf> {
    let own = rustc_sysroot_src(Command::new("rustc"))?;
    if own.is_dir() {
        return Ok(own);
    }
    let prefix = cache_folder()?.join("source");
    let fetched = prefix.join("lib/rustlib/src/rust/library");
    if !fetched.is_dir() {
        ensure!(find_command("micromamba").is_some(), "rustup could not download it");
        let package = format!("rust-src={}", version()?);
        announce(&format!("Installing with micromamba: {package}, into {}", prefix.display()))?;
        let options = ["create", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"];
        Command::new("micromamba").args(options).arg(&prefix).arg(package).read()?;
    }
    Ok(fetched)
}

fn cache_folder() -> Result<PathBuf> {
    Ok(paths::user_cache(format!("rust-{}", version()?)))
}

fn version() -> Result<String> {
    let banner = Command::new("rustc").arg("--version").read()?;
    Ok(banner.split(' ').nth(1).context("rustc printed no version")?.to_owned())
}
