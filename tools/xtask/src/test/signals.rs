//! What a running VM does for other processes: signals, thread dumps, profiles and the zygote.

use std::collections::HashSet;
use std::fs;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use libc::{SIGALRM, SIGCONT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGWINCH};

use super::{Options, Tally};
use crate::cargo;
use crate::measure::Running;
use crate::program::{Directives, Outcome, Packer};
use crate::{paths, setup};

/// Enough for about a hundred samples.
const PROFILED_TIME: Duration = Duration::from_millis(500);

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let jdk = setup::prepare(&options.arches, [])?;
    let packer = Packer::build(options.build)?;
    let dex = packer.pack_source(&jdk, &paths::project("tests/probes/Caller.java"))?;
    for &arch in &options.arches {
        let binary = cargo::vm(arch, options.build)?;
        let vm = || cargo::launch(&binary, arch.usual_cpu());
        let folder = tempfile::tempdir()?;
        let results = [
            ("signals", dumps_and_shuts_down(vm().arg(&dex))),
            ("profile", profiles(vm(), &dex, folder.path())),
            ("zygote", serves_callers(&vm, &dex, folder.path())),
        ];
        let results = results.map(|(name, result)| (name.to_owned(), result));
        tally.record_group(&format!("fulmar answers other processes on {arch}"), results.into());
    }
    Ok(())
}

fn dumps_and_shuts_down(vm: &mut Command) -> Result<()> {
    let running = Running::start(vm.arg("stay"))?;
    running.signal(SIGQUIT);
    let dump = running.read_through("\tat Caller.main(Caller.java:")?;
    ensure!(dump.contains("\"main\" runnable\n"), "it printed {dump:?}");
    running.signal(SIGTERM);
    let (status, rest) = running.wait()?;
    ensure!(status.code() == Some(128 + SIGTERM), "{status}");
    ensure!(rest.ends_with("hook\n"), "it printed {rest:?}");
    Ok(())
}

fn profiles(mut vm: Command, dex: &Path, folder: &Path) -> Result<()> {
    let file = folder.join("folded");
    let running =
        Running::start(vm.arg(format!("--profile={}", file.display())).arg(dex).arg("stay"))?;
    running.let_compute(PROFILED_TIME)?;
    running.signal(SIGTERM);
    running.wait()?;
    let folded = fs::read_to_string(file)?;
    let samples = folded.lines().find_map(|line| line.strip_prefix("Caller.main;Caller.hot "));
    ensure!(samples.is_some_and(|count| count.parse::<u32>().is_ok()), "it wrote {folded:?}");
    Ok(())
}

pub(super) fn serves_callers(vm: &dyn Fn() -> Command, dex: &Path, folder: &Path) -> Result<()> {
    let (socket, home) = (folder.join("socket"), folder.join("home"));
    // One that a killed zygote has left behind.
    drop(UnixListener::bind(&socket)?);
    let zygote = Running::start_zygote(vm().env("GREETING", "stale"), &socket, dex)?;
    fs::create_dir(&home)?;
    fs::write(home.join("note"), "noted")?;
    let connect = || {
        let mut command = vm();
        command.arg("--connect").arg(&socket).current_dir(&home);
        command
    };
    let call = |directives: &str| {
        Outcome::of(&mut connect(), &Directives::parse(directives)?, &folder.join("run"))
    };

    let told = call("//! args: 'a b' '' -Xé\n//! env: GREETING=hello\n//! stdin: typed")?;
    let (stdout, stderr) = ("a b||-Xé hello home noted typed\n\n", "to standard error\n");
    let expected = Outcome::exited(7, stdout.into(), stderr.into());
    told.check_against(&expected, &Directives::parse("//! compare: stderr")?)?;

    let draws = String::from_utf8(
        [call("//! args: draw")?.stdout, call("//! args: draw")?.stdout].concat(),
    )?;
    let distinct: HashSet<_> = draws.lines().collect();
    ensure!(distinct.len() == 6, "children share random numbers: {draws:?}");

    // More than a pipe holds.
    let long = "x".repeat(100_000);
    let told = call(&format!("//! args: {long}"))?;
    ensure!(told.stdout.starts_with(long.as_bytes()), "a long argument is lost");

    passes_on_signals(&mut connect())?;

    // A zygote that is told to end still serves the callers that it has.
    let caller = Running::start(connect().arg("stay"))?;
    zygote.signal(SIGTERM);
    caller.signal(SIGTERM);
    let (status, rest) = caller.wait()?;
    ensure!(status.code() == Some(128 + SIGTERM) && rest == "hook\n", "{status}, after {rest:?}");
    ensure!(zygote.wait()?.0.success() && !socket.exists(), "the zygote did not end cleanly");
    Ok(())
}

fn passes_on_signals(connect: &mut Command) -> Result<()> {
    // SAFETY: `signal` is safe to call between fork and exec.
    unsafe {
        connect.pre_exec(|| {
            libc::signal(SIGUSR1, libc::SIG_IGN);
            Ok(())
        })
    };
    let caller = Running::start(connect.args(["handle", "WINCH", "TSTP", "CONT"]))?;
    caller.signal(SIGUSR1);
    for (signal, name) in [(SIGWINCH, "SIGWINCH"), (SIGTSTP, "SIGTSTP")] {
        caller.signal(signal);
        caller.read_through(name)?;
    }
    // Each handler has made way for the default action.
    caller.signal(SIGTSTP);
    caller.await_stop()?;
    caller.signal(SIGCONT);
    caller.read_through("SIGCONT")?;
    caller.signal(SIGALRM);
    let (status, rest) = caller.wait()?;
    ensure!(status.code() == Some(128 + SIGALRM) && rest.is_empty(), "{status}, after {rest:?}");
    Ok(())
}
