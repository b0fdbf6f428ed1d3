//! What the kernel says of a process on the host.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

use crate::process::CommandExt;
use crate::setup::Need;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The cost of a process that has ended.
pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_resident_kib: f64,
}

impl Usage {
    pub fn need() -> Need {
        Need::new("/usr/bin/time", "time")
    }

    /// A child's peak starts at its parent's size, so it is started by `time`, which is small.
    pub fn of(command: &Command) -> Result<Self> {
        let report = tempfile::NamedTempFile::new()?;
        let mut time = Command::new("/usr/bin/time");
        time.args(["--format=%U %S %M", "--output"]).arg(report.path());
        time.arg(command.get_program()).args(command.get_args()).read()?;
        let text = fs::read_to_string(&report)?;
        let figures: Vec<f64> =
            text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self { cpu_seconds: figures[0] + figures[1], peak_resident_kib: figures[2] })
    }
}

/// A process that is killed when dropped.
pub struct Running {
    child: Child,
    stdout: Option<BufReader<ChildStdout>>,
    pub first_line: String,
}

impl Running {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { child, stdout: None, first_line: String::new() })
    }

    /// Waits until it has printed a line to say that it is ready.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut running = Self::spawn(command)?;
        let mut stdout = BufReader::new(running.child.stdout.take().expect("it is piped"));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut line = String::new();
            sender.send(stdout.read_line(&mut line).map(|_| (line, stdout))).ok()
        });
        let silent = || format!("`{}` printed nothing", command.to_shell());
        let (line, stdout) = receiver.recv_timeout(TIME_LIMIT).with_context(silent)??;
        ensure!(!line.is_empty(), silent());
        (running.first_line, running.stdout) = (line.trim_end().to_owned(), Some(stdout));
        Ok(running)
    }

    /// Ends its input, waits for it to succeed, and returns the little more that it printed.
    pub fn finish(self) -> Result<String> {
        let (status, rest) = self.wait()?;
        ensure!(status.success(), "{status}");
        Ok(rest)
    }

    /// As [`finish`](Self::finish), however it ends.
    pub fn wait(mut self) -> Result<(std::process::ExitStatus, String)> {
        drop(self.child.stdin.take());
        let status = self.child.wait_timeout(TIME_LIMIT)?.context("timed out")?;
        let mut rest = String::new();
        self.stdout.take().map(|mut stdout| stdout.read_to_string(&mut rest)).transpose()?;
        Ok((status, rest))
    }

    pub fn signal(&self, signal: libc::c_int) {
        // SAFETY: touches no memory. The child has not been waited for, so the number is its own.
        unsafe { libc::kill(self.child.id() as _, signal) };
    }

    /// A figure of `/proc/PID/status`, such as `VmRSS`.
    pub fn status(&self, field: &str) -> Result<f64> {
        read_figure(&self.folder().join("status"), field)
    }

    /// Resident memory, with each shared page divided between those that share it.
    pub fn proportional_kib_with_children(&self) -> Result<f64> {
        let is_child = |folder: &PathBuf| {
            read_figure(&folder.join("status"), "PPid").ok() == Some(self.child.id().into())
        };
        let children = fs::read_dir("/proc")?.flatten().map(|entry| entry.path()).filter(is_child);
        children.chain([self.folder()]).map(|p| read_figure(&p.join("smaps_rollup"), "Pss")).sum()
    }

    pub fn descriptors(&self) -> Result<usize> {
        Ok(fs::read_dir(self.folder().join("fd"))?.count())
    }

    /// How often its threads have gone to sleep.
    pub fn sleeps(&self) -> Result<f64> {
        let threads = fs::read_dir(self.folder().join("task"))?;
        threads.map(|t| read_figure(&t?.path().join("status"), "voluntary_ctxt_switches")).sum()
    }

    fn folder(&self) -> PathBuf {
        format!("/proc/{}", self.child.id()).into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn read_figure(file: &Path, field: &str) -> Result<f64> {
    let text = fs::read_to_string(file)?;
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    let figure = value.and_then(|value| value.split_whitespace().next()?.parse().ok());
    figure.with_context(|| format!("{} has no {field}", file.display()))
}
