//! The VM under a kernel that refuses executable memory, as SELinux and systemd's
//! `MemoryDenyWriteExecute` make it.
//!
//! QEMU asks its own kernel only to make a guest's code readable. So a seccomp filter refuses that,
//! at the addresses where the VM puts its regions.

use std::path::Path;
use std::process::{Command, Output};
use std::thread;

use anyhow::{Result, ensure};
use seccompiler::SeccompCmpArgLen::Qword;
use seccompiler::SeccompCmpOp::{Eq, Ge, Lt};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

use crate::arch::Arch;
use crate::config::Config;
use crate::process::CommandExt;

/// Where QEMU is told to put the guest's address zero.
pub const GUEST_BASE: u64 = 1 << 36;
/// Above the executable, and below ARMv7's page of kernel helpers.
const REGIONS: std::ops::Range<u64> = 0x0400_0000..0xff00_0000;

#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    FromTheStart,
    /// When a trace first lies across two pages, and others are in use.
    WhileRunning,
}

/// `program` must have several pages of hot code.
pub fn interprets(refusal: Refusal, vm: &Path, arch: Arch, program: &Path) -> Result<()> {
    let expected = Config::Interpreter.launch(vm, arch).arg(program).read()?;
    let mut command = Config::Eager.launch(vm, arch);
    command.args(["-verbose:jit".as_ref(), program]);
    let Printed { stdout, stderr: log } = run(refusal, command)?;
    ensure!(stdout == expected, "it printed {stdout:?}, after:\n{log}");
    let parts: Vec<_> = log.split("fulmar: the kernel refuses executable memory").collect();
    let has_traces: Vec<_> = parts.iter().map(|part| part.contains("[jit] trace")).collect();
    let starts_compiled = matches!(refusal, Refusal::WhileRunning);
    ensure!(has_traces == [starts_compiled, false], "it should say so once, and stop:\n{log}");
    Ok(())
}

pub struct Printed {
    pub stdout: String,
    stderr: String,
}

/// Fails unless the emulator's `command` succeeds.
pub fn run(refusal: Refusal, mut command: Command) -> Result<Printed> {
    command.env("QEMU_GUEST_BASE", GUEST_BASE.to_string());
    // A filter binds the thread that sets it, and its children.
    let filtered = thread::spawn(move || {
        seccompiler::apply_filter(&filter(refusal)?)?;
        anyhow::Ok(command.output()?)
    });
    let Output { status, stdout, stderr } = filtered.join().expect("it does not panic")?;
    let [stdout, stderr] = [stdout, stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    ensure!(status.success(), "{status}, after:\n{stderr}");
    Ok(Printed { stdout, stderr })
}

fn filter(refusal: Refusal) -> Result<BpfProgram> {
    let smallest_refused = match refusal {
        Refusal::FromTheStart => 0,
        Refusal::WhileRunning => 2 * 4096,
    };
    let (address, length, protection) = (0, 1, 2);
    let rule = SeccompRule::new(vec![
        SeccompCondition::new(address, Qword, Ge, GUEST_BASE + REGIONS.start)?,
        SeccompCondition::new(address, Qword, Lt, GUEST_BASE + REGIONS.end)?,
        SeccompCondition::new(length, Qword, Ge, smallest_refused)?,
        SeccompCondition::new(protection, Qword, Eq, libc::PROT_READ as u64)?,
    ])?;
    let (rules, denied) = ([(libc::SYS_mprotect, vec![rule])], libc::EACCES as u32);
    let host = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(rules.into(), SeccompAction::Allow, SeccompAction::Errno(denied), host)?;
    Ok(filter.try_into()?)
}
