//! The VM on cores that QEMU's usual ones do not stand for: those with errata, and those too old.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{Tally, errata};
use crate::arch::Arch;
use crate::paths;
use crate::program::Packer;
use crate::setup::Jdk;

/// ARMv4 without Thumb, ARMv5, ARMv6 with VFPv2, and ARMv7 without floating point.
const UNSUPPORTED: [&str; 4] = ["sa1110", "arm926", "arm1176", "cortex-a9,vfp=off,neon=off"];

pub fn run(jdk: &Jdk, packer: &Packer, vm: &Path, arch: Arch, tally: &Tally) -> Result<()> {
    match arch {
        Arch::Host => return Ok(()),
        Arch::Aarch64 => {
            let source = paths::project("tests/programs/jit/MultiplyAdd.java");
            let result = errata::check_aarch64_traces(vm, &packer.pack_source(jdk, &source)?);
            tally.record("traces avoid the errata of aarch64 cores", result);
        }
        Arch::Armv7 => {
            let results = UNSUPPORTED.map(|cpu| (cpu.to_owned(), is_refused(vm, cpu)));
            tally.record_group("fulmar says what an older core lacks", results.into());
        }
    }
    tally.record(&format!("fulmar avoids the errata of {arch} cores"), errata::check_vm(vm, arch));
    Ok(())
}

fn is_refused(vm: &Path, cpu: &str) -> Result<()> {
    let output = Command::new("qemu-arm").args(["-cpu", cpu]).arg(vm).arg("--version").output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let is_clear = complaint.lines().count() == 1 && complaint.contains("Thumb-2 and VFPv3");
    ensure!(output.status.code() == Some(1) && is_clear, "{}: {complaint}", output.status);
    Ok(())
}
