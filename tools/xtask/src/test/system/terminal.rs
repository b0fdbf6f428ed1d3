//! `System.console()` on a pseudo-terminal.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::path::Path;
use std::process::Command;
use std::ptr::{null, null_mut};
use std::thread;

use anyhow::{Result, ensure};

use crate::process::{CommandExt, HANG_LIMIT};

pub fn hides_a_password(mut vm: Command, prompter: &Path) -> Result<()> {
    let (user, terminal) = open_terminal()?;
    let typist = thread::spawn(move || answer_prompts(user));
    vm.arg(prompter).stdin(terminal.try_clone()?).stdout(terminal);
    let status = vm.status_within(HANG_LIMIT)?;
    // Its copies of the terminal would keep the typist waiting.
    drop(vm);
    let screen = typist.join().expect("it does not panic")?;
    let succeeded = status.is_some_and(|status| status.success());
    ensure!(succeeded && screen == "password:\r\nname:pi\r\npi has 6\r\n", "it showed {screen:?}");
    Ok(())
}

/// Returns all that the terminal has shown when it closes.
fn answer_prompts(mut user: File) -> io::Result<String> {
    let (mut screen, mut byte) = (String::new(), [0]);
    while user.read_exact(&mut byte).is_ok() {
        screen.push(byte[0].into());
        for (prompt, answer) in [("password:", "secret\n"), ("name:", "pi\n")] {
            if screen.ends_with(prompt) {
                user.write_all(answer.as_bytes())?;
            }
        }
    }
    Ok(screen)
}

/// The user's side, and the program's.
fn open_terminal() -> io::Result<(File, OwnedFd)> {
    let (mut user, mut terminal) = (0, 0);
    // SAFETY: the call writes only the two descriptors, which are then ours.
    unsafe {
        if libc::openpty(&mut user, &mut terminal, null_mut(), null(), null()) != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((File::from_raw_fd(user), OwnedFd::from_raw_fd(terminal)))
    }
}
