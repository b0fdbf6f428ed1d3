//! Runs a program as its directives say, and compares two runs.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};

use super::Directives;
use crate::paths;
use crate::process::{CommandExt, HANG_LIMIT};

const STDERR_LINES_SHOWN: usize = 12;

pub struct Outcome {
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Outcome {
    /// Adds the program's arguments to `command` and runs it, in an empty folder under `scratch`
    /// unless it has one.
    pub fn of(command: &mut Command, directives: &Directives, scratch: &Path) -> Result<Self> {
        Self::within(HANG_LIMIT, command, directives, scratch)
    }

    pub fn within(
        limit: Duration,
        command: &mut Command,
        directives: &Directives,
        scratch: &Path,
    ) -> Result<Self> {
        let [stdin, stdout, stderr, work] =
            ["stdin", "stdout", "stderr", "work"].map(|name| scratch.join(name));
        paths::empty_folder(scratch)?;
        fs::create_dir(&work)?;
        fs::write(&stdin, &directives.stdin)?;
        let is_32_bit = command.get_program() == "qemu-arm";
        let mut shell = Command::new("sh");
        let command = if directives.shell.is_empty() {
            command
        } else {
            shell.args(["-c", &directives.shell, "sh"]);
            shell.arg(command.get_program()).args(command.get_args())
        };
        if command.get_current_dir().is_none() {
            command.current_dir(&work);
        }
        command.args(&directives.args).env_clear();
        if let Some(size) = directives.page_size {
            // Its 32-bit emulator cannot start with larger ones.
            let limit = if is_32_bit { 32 << 10 } else { size };
            command.env("QEMU_PAGESIZE", size.min(limit).to_string());
        }
        if let Some(limit) = directives.open_files {
            command.limit_open_files(limit);
        }
        command.envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.envs([("LC_ALL", "C.UTF-8"), ("TZ", "UTC")]).envs(directives.env.iter().cloned());
        command.stdin(fs::File::open(&stdin)?);
        command.stdout(fs::File::create(&stdout)?).stderr(fs::File::create(&stderr)?);
        let status = command.status_within(limit)?;
        Ok(Self { status, stdout: fs::read(stdout)?, stderr: fs::read(stderr)? })
    }

    pub fn exited(code: i32, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self { status: Some(ExitStatus::from_raw(code << 8)), stdout, stderr }
    }

    /// Fails with the first difference in each stream.
    pub fn check_against(&self, expected: &Self, directives: &Directives) -> Result<()> {
        let mut faults = Vec::new();
        if self.status != expected.status {
            faults.push(format!("{}; expected {}", self.ending(), expected.ending()));
        }
        faults.extend(first_difference("stdout", &self.stdout, &expected.stdout));
        if directives.compare_stderr {
            faults.extend(first_difference("stderr", &self.stderr, &expected.stderr));
        }
        if faults.is_empty() {
            return Ok(());
        }
        bail!("{}{}", faults.join("\n"), self.stderr_excerpt())
    }

    pub fn ending(&self) -> String {
        self.status.map_or("timed out".to_owned(), |status| status.to_string())
    }

    pub fn stderr_excerpt(&self) -> String {
        let text = String::from_utf8_lossy(&self.stderr);
        text.lines().take(STDERR_LINES_SHOWN).map(|line| format!("\nstderr| {line:.300}")).collect()
    }
}

fn first_difference(stream: &str, actual: &[u8], expected: &[u8]) -> Option<String> {
    let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n');
    let same = lines(actual).zip(lines(expected)).take_while(|(a, b)| a == b).count();
    let show = |bytes| match lines(bytes).nth(same) {
        Some(line) => format!("{:.400}", format!("{:?}", String::from_utf8_lossy(line))),
        None => "the end".to_owned(),
    };
    (actual != expected).then(|| {
        let (line, expected, actual) = (same + 1, show(expected), show(actual));
        format!("{stream} differs at line {line}\n  expected {expected}\n  found    {actual}")
    })
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn verdict_within(limit: Duration, script: &str, directives: &str) -> String {
        let (directives, scratch) =
            (Directives::parse(directives).unwrap(), TempDir::new().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]);
        let actual = Outcome::within(limit, &mut shell, &directives, scratch.path()).unwrap();
        let expected = Outcome::exited(0, b"a\nb\n".to_vec(), Vec::new());
        let result = actual.check_against(&expected, &directives);
        result.map_or_else(|error| error.to_string(), |()| "ok".into())
    }

    fn verdict(script: &str, directives: &str) -> String {
        verdict_within(HANG_LIMIT, script, directives)
    }

    #[test]
    fn passes_on_arguments_input_and_environment() {
        assert_eq!(verdict("cat; echo $0", "//! stdin: a\n//! args: b"), "ok");
        assert_eq!(verdict("echo a; echo $V", "//! env: V=b"), "ok");
        assert_eq!(verdict("echo b", "//! shell: echo a\n//! shell: \"$@\""), "ok");
    }

    #[test]
    fn notices_each_kind_of_difference() {
        let short = "stdout differs at line 2\n  expected \"b\\n\"\n  found    the end";
        assert_eq!(verdict("echo a", ""), short);
        assert!(verdict("echo a; printf b", "").starts_with("stdout differs at line 2"));
        assert!(verdict("echo a; echo b; exit 3", "").starts_with("exit status: 3; expected"));
        assert!(verdict_within(Duration::ZERO, "exec sleep 900", "").starts_with("timed out"));
        let noisy = "echo a; echo b; echo c >&2";
        assert_eq!(verdict(noisy, ""), "ok");
        assert!(verdict(noisy, "//! compare: stderr").starts_with("stderr differs at line 1"));
    }
}
