//! Debian's HotSpot for the ARM targets, unpacked in the user's cache and run with C1 alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fulmar_qemu::{Counts, Detail};

use super::{REPORT, Workload};
use crate::arch::Arch;
use crate::cache::{Entry, Key};
use crate::paths;
use crate::process::CommandExt;
use crate::setup::{self, Archive};

const PACKAGES: [&str; 5] =
    ["openjdk-17-jre-headless", "libc6", "libstdc++6", "libgcc-s1", "zlib1g"];

const OPTIONS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-Xshare:on",
    "-XX:-UsePerfData",
    "-XX:+TieredCompilation",
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
];

pub struct HotSpot {
    arch: Arch,
    root: PathBuf,
    pub version: String,
}

impl HotSpot {
    pub fn install(arch: Arch) -> Result<Self> {
        Self::at(
            arch,
            Self::entry(arch).get_or_fill(|root| {
                setup::announce(&format!(
                    "Downloading HotSpot for {arch} into {}",
                    root.display()
                ))?;
                Archive::open(arch)?.unpack(PACKAGES, root)
            })?,
        )
    }

    /// `None` unless it has been installed before.
    pub fn find(arch: Arch) -> Option<Self> {
        Self::at(arch, Self::entry(arch).path().to_owned()).ok()
    }

    fn entry(arch: Arch) -> Entry {
        let key = Key::default().with(arch.debian_name()).with(PACKAGES.concat());
        Entry::new(&paths::user_cache("hotspot"), &key)
    }

    fn at(arch: Arch, root: PathBuf) -> Result<Self> {
        let release = fs::read_to_string(java_home(arch, &root).join("release"))?;
        let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="));
        let version = version.context("HotSpot has no version")?.trim_matches('"').to_owned();
        Ok(Self { arch, root, version })
    }

    /// Runs `workload`, unless this HotSpot has run it before.
    pub fn count(&self, workload: &Workload) -> Result<Counts> {
        let folder = self.counts_entry(workload).get_or_fill(|folder| {
            // Under QEMU a 32-bit program cannot list a folder on ext4, and Java's cryptography must.
            let root = tempfile::tempdir_in("/dev/shm")?;
            Command::new("cp").arg("-aT").arg(&self.root).arg(root.path()).run()?;
            workload.run(self.arch, Detail::Totals, folder, |qemu| {
                let java = java_home(self.arch, root.path()).join("bin/java");
                qemu.arg("-L").arg(root.path()).arg(java).args(OPTIONS);
                workload.compiled.add_to_java(qemu)
            })
        })?;
        Counts::read(&folder.join(REPORT))
    }

    pub fn earlier_count(&self, workload: &Workload) -> Option<Counts> {
        Counts::read(&self.counts_entry(workload).path().join(REPORT)).ok()
    }

    fn counts_entry(&self, workload: &Workload) -> Entry {
        let key = workload.compiled.key.clone().with(&self.version).with(OPTIONS.concat());
        Entry::new(&paths::user_cache("hotspot-counts"), &key.with(self.arch.debian_name()))
    }
}

fn java_home(arch: Arch, root: &Path) -> PathBuf {
    root.join(format!("usr/lib/jvm/java-17-openjdk-{}", arch.debian_name()))
}
