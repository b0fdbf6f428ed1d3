//! A program that carries a large resource, and never reads it.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Workload;
use crate::paths;
use crate::process::CommandExt;
use crate::program::Packer;

const RESOURCE_BYTES: usize = 16 << 20;

/// The program as it is, and with the resource. The paths are of one length, since a longer
/// argument costs instructions too.
pub fn pack_without_and_with(packer: &Packer, workload: &Workload) -> Result<[PathBuf; 2]> {
    let folder = paths::target("unused-resource").join(workload.name());
    let without = packer.pack(&workload.compiled, &folder.join("light"))?;
    let with = packer.pack_by(&workload.compiled, &folder.join("heavy"), |command| {
        // Random, so that it is as large when it is compressed.
        let mut bytes = vec![0; RESOURCE_BYTES];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        let resources = folder.join("resources");
        fs::create_dir_all(&resources)?;
        fs::write(resources.join("firmware.bin"), bytes)?;
        command.arg(resources).read().map(drop)
    })?;
    ensure!(with.metadata()?.len() > RESOURCE_BYTES as u64, "the resource was not packed");
    Ok([without, with])
}
