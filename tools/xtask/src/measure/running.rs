//! A process that is watched while it runs: what it prints, and what the kernel says of it.
//!
//! Every wait is for a condition, and none for a time, so that a busy machine changes no result.

use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

use crate::process::{CommandExt, HANG_LIMIT};

const POLLING_INTERVAL: Duration = Duration::from_millis(20);

/// It is killed when dropped.
pub struct Running {
    child: Child,
    /// Standard output, with the line endings.
    lines: Receiver<String>,
    pub first_line: String,
}

impl Running {
    fn spawn(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut line = String::new();
            while stdout.read_line(&mut line).is_ok_and(|length| length > 0) {
                _ = sender.send(mem::take(&mut line));
            }
        });
        Ok(Self { child, lines, first_line: String::new() })
    }

    /// Waits until it has printed a line to say that it is ready.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut running = Self::spawn(command)?;
        let line = running.read_through("");
        let line = line.with_context(|| format!("`{}` is not ready", command.to_shell()))?;
        running.first_line = line.trim_end().to_owned();
        Ok(running)
    }

    /// Makes `vm` the zygote of `dex`, and waits until it takes callers.
    pub fn start_zygote(vm: &mut Command, socket: &Path, dex: &Path) -> Result<Self> {
        let zygote = Self::spawn(vm.arg("--zygote").arg(socket).arg(dex))?;
        poll(|| Ok(UnixStream::connect(socket).is_ok())).context("the zygote does not listen")?;
        Ok(zygote)
    }

    /// What it prints next, to the end of the first line that holds `text`.
    pub fn read_through(&self, text: &str) -> Result<String> {
        let mut printed = String::new();
        loop {
            let line = self.lines.recv_timeout(HANG_LIMIT).ok();
            let line = line.with_context(|| format!("it printed only {printed:?}"))?;
            printed += &line;
            if line.contains(text) {
                return Ok(printed);
            }
        }
    }

    /// Waits until it has been on a processor for `time` more.
    pub fn let_compute(&self, time: Duration) -> Result<()> {
        let end = self.cpu_time()? + time;
        poll(|| Ok(self.cpu_time()? >= end)).context("it does not compute")
    }

    pub fn await_stop(&self) -> Result<()> {
        let status = self.folder().join("status");
        poll(|| Ok(fs::read_to_string(&status)?.contains("State:\tT"))).context("it does not stop")
    }

    fn cpu_time(&self) -> Result<Duration> {
        /// Where `utime` and `stime` are among the fields after the name, which may hold spaces.
        const USER_AND_SYSTEM: [usize; 2] = [11, 12];
        const TICK: Duration = Duration::from_millis(10);
        let stat = fs::read_to_string(self.folder().join("stat"))?;
        let (_, fields) = stat.rsplit_once(") ").context("its stat file has no name")?;
        let fields: Vec<_> = fields.split(' ').collect();
        USER_AND_SYSTEM.iter().map(|&at| Ok(TICK * fields[at].parse::<u32>()?)).sum()
    }

    /// Ends its input, waits for it to succeed, and returns the rest of what it printed.
    pub fn finish(self) -> Result<String> {
        let (status, rest) = self.wait()?;
        ensure!(status.success(), "{status}");
        Ok(rest)
    }

    /// As [`finish`](Self::finish), however it ends.
    pub fn wait(mut self) -> Result<(ExitStatus, String)> {
        drop(self.child.stdin.take());
        let status = self.child.wait_timeout(HANG_LIMIT)?.context("timed out")?;
        Ok((status, self.lines.iter().collect()))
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
        self.family()?.map(|folder| read_figure(&folder.join("smaps_rollup"), "Pss")).sum()
    }

    /// Waits until every thread of it and of its children is asleep.
    pub fn await_idleness(&self) -> Result<()> {
        poll(|| {
            let threads =
                self.family()?.flat_map(|folder| fs::read_dir(folder.join("task"))).flatten();
            let mut states =
                threads.flatten().flat_map(|it| fs::read_to_string(it.path().join("status")));
            Ok(states.all(|status| status.contains("State:\tS")))
        })
        .context("it never sleeps")
    }

    /// Its folder in `/proc`, and those of its children.
    fn family(&self) -> Result<impl Iterator<Item = PathBuf>> {
        let is_child = |folder: &PathBuf| {
            read_figure(&folder.join("status"), "PPid").ok() == Some(self.child.id().into())
        };
        let children = fs::read_dir("/proc")?.flatten().map(|entry| entry.path()).filter(is_child);
        Ok(children.chain([self.folder()]))
    }

    /// Whether it has this file mapped.
    pub fn maps(&self, file: &Path) -> Result<bool> {
        let maps = fs::read_to_string(self.folder().join("maps"))?;
        Ok(maps.contains(&*file.canonicalize()?.to_string_lossy()))
    }

    /// A figure of `/proc/PID/smaps`, such as `Rss`, for the mapping that holds `address`.
    pub fn mapping_figure(&self, address: u64, field: &str) -> Result<f64> {
        let holds_it = |line: &str| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            let [start, end] = [start, end].map(|hex| u64::from_str_radix(hex, 16).ok());
            Some((start?..end?).contains(&address))
        };
        let maps = fs::read_to_string(self.folder().join("smaps"))?;
        let lines = maps.lines().skip_while(|line| holds_it(line) != Some(true));
        first_figure(lines, field).with_context(|| format!("no {field} at {address:#x}"))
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

fn poll(is_done: impl Fn() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !is_done()? {
        ensure!(start.elapsed() < HANG_LIMIT, "timed out");
        thread::sleep(POLLING_INTERVAL);
    }
    Ok(())
}

fn read_figure(file: &Path, field: &str) -> Result<f64> {
    let text = fs::read_to_string(file)?;
    first_figure(text.lines(), field).with_context(|| format!("{} has no {field}", file.display()))
}

fn first_figure<'a>(mut lines: impl Iterator<Item = &'a str>, field: &str) -> Option<f64> {
    let value = lines.find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}
