//! Running other programs.

use std::io;
use std::os::unix::process::CommandExt as _;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

/// A test that takes this long has hung. The slowest need seconds, but a busy machine may stretch
/// those many times over.
pub const HANG_LIMIT: Duration = Duration::from_secs(300);

pub trait CommandExt {
    /// Runs with our standard streams, and fails unless it succeeds.
    fn run(&mut self) -> Result<()>;

    /// Returns its standard output. If it fails, the error holds what it printed.
    fn read(&mut self) -> Result<String>;

    /// `None` if it had to be killed.
    fn status_within(&mut self, limit: Duration) -> Result<Option<ExitStatus>>;

    fn limit_open_files(&mut self, limit: u64);

    /// The command as one would type it.
    fn to_shell(&self) -> String;
}

impl CommandExt for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), "`{}` failed ({status})", self.to_shell());
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|s| String::from_utf8_lossy(s));
        let status = output.status;
        ensure!(status.success(), "`{}` failed ({status})\n{stdout}{stderr}", self.to_shell());
        Ok(stdout.into_owned())
    }

    fn status_within(&mut self, limit: Duration) -> Result<Option<ExitStatus>> {
        let mut child = self.spawn().with_context(|| cannot_start(self))?;
        let status = child.wait_timeout(limit)?;
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        Ok(status)
    }

    fn limit_open_files(&mut self, limit: u64) {
        let limits = libc::rlimit { rlim_cur: limit, rlim_max: limit };
        // SAFETY: `limits` is valid, and setrlimit is safe to call between fork and exec.
        unsafe {
            self.pre_exec(move || match libc::setrlimit(libc::RLIMIT_NOFILE, &limits) {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            })
        };
    }

    fn to_shell(&self) -> String {
        let words = [self.get_program()].into_iter().chain(self.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        shlex::try_join(words.iter().map(|word| &**word)).unwrap_or_else(|_| words.join(" "))
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot run {}", command.get_program().display())
}
