//! The VM under a seccomp filter that refuses what Linux 3.2 lacks, which the binaries declare.
//!
//! QEMU passes most calls on, so the filter binds its guest too.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, SeccompRule};
use seccompiler::{SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, SeccompCondition};

use crate::paths;
use crate::program::{Outcome, Packer, Program};
use crate::setup::Jdk;
use crate::test::signals;

/// Between them they use random numbers, files, threads, clocks, children and sockets.
const PROGRAMS: [&str; 5] =
    ["io/RandomBytes", "io/FileChannels", "io/Deadlines", "io/ChildEdges", "io/SocketEdges"];
/// Linux numbers new calls upwards, and `process_vm_writev` was the last of 3.2.
const NEWER_CALLS: std::ops::Range<i64> = libc::SYS_process_vm_writev + 1..512;
const SO_INCOMING_NAPI_ID: i32 = 56;

pub struct OldKernel {
    cases: Vec<(Program, PathBuf, Outcome)>,
    caller: PathBuf,
}

impl OldKernel {
    /// Packs the programs, and asks `java` under the same filter.
    pub fn prepare(jdk: &Jdk, packer: &Packer) -> Result<Self> {
        let case = |name| {
            let program = Program::load(&paths::project(format!("tests/programs/{name}.java")))?;
            let compiled = program.compile(jdk)?;
            let dex = packer.pack(&compiled, &paths::target("programs").join(name))?;
            let scratch = tempfile::tempdir()?;
            let expected = filtered(|| compiled.run_under_java(jdk, scratch.path()))?;
            Ok((program, dex, expected))
        };
        let caller = packer.pack_source(jdk, &paths::project("tests/probes/Caller.java"))?;
        Ok(Self { cases: PROGRAMS.into_iter().map(case).collect::<Result<_>>()?, caller })
    }

    pub fn runs_programs(&self, vm: &(dyn Fn() -> Command + Sync)) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        filtered(|| {
            for (Program { name, directives, .. }, dex, expected) in &self.cases {
                let outcome = Outcome::of(
                    vm().args(&directives.vm_options).arg(dex),
                    directives,
                    scratch.path(),
                )?;
                outcome.check_against(expected, directives).context(name.clone())?;
            }
            signals::serves_callers(vm, &self.caller, scratch.path()).context("the zygote")
        })
    }
}

/// A filter binds the thread that sets it, and its children.
fn filtered<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let run = || {
        let options = [libc::SO_REUSEPORT, SO_INCOMING_NAPI_ID].map(socket_option);
        let options = options.into_iter().collect::<Result<Vec<_>>>()?;
        let calls = [libc::SYS_getsockopt, libc::SYS_setsockopt].map(|it| (it, options.clone()));
        refuse(calls.into(), libc::ENOPROTOOPT)?;
        // This comes last, since `seccomp` is among them. Only `rseq` stays: our own C library
        // has begun to use it, and would abort in our next thread.
        let calls =
            NEWER_CALLS.filter(|&call| call != libc::SYS_rseq).map(|call| (call, Vec::new()));
        refuse(calls.collect(), libc::ENOSYS)?;
        work()
    };
    thread::scope(|scope| scope.spawn(run).join().expect("it does not panic"))
}

fn socket_option(option: i32) -> Result<SeccompRule> {
    let (level_argument, option_argument) = (1, 2);
    Ok(SeccompRule::new(vec![
        SeccompCondition::new(level_argument, Dword, Eq, libc::SOL_SOCKET as u64)?,
        SeccompCondition::new(option_argument, Dword, Eq, option as u64)?,
    ])?)
}

fn refuse(calls: BTreeMap<i64, Vec<SeccompRule>>, error: i32) -> Result<()> {
    let (refusal, host) = (SeccompAction::Errno(error as u32), std::env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, host)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
