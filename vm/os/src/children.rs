//! The environment, and child processes. A list of strings is their bytes, each ended by a zero.

use std::ffi::CStr;
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::{env, ptr};

use libc::{c_char, c_int, pid_t};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, WaitOptions, waitpid};

pub fn environment() -> Vec<u8> {
    let mut list = Vec::new();
    for (name, value) in env::vars_os() {
        list.extend([name.as_bytes(), b"=", value.as_bytes(), b"\0"].concat());
    }
    list
}

fn pointers(list: &[u8]) -> Vec<*mut c_char> {
    let strings = list.split_inclusive(|&byte| byte == 0).filter(|it| it.ends_with(&[0]));
    strings.map(|string| string.as_ptr().cast_mut().cast()).chain([ptr::null_mut()]).collect()
}

/// Runs a program to its end, and returns what it has printed.
pub(crate) fn output_of(program: &CStr, arguments: &[&[u8]]) -> Option<Vec<u8>> {
    let (mut reader, writer) = io::pipe().ok()?;
    let list = [&[program.to_bytes()], arguments, &[b""]].concat().join(&0);
    let child = start(program, &list, &environment(), c"", &[0, writer.as_raw_fd(), 2]).ok()?;
    drop(writer);
    let mut output = Vec::new();
    let outcome = reader.read_to_end(&mut output);
    let _ = retry_on_intr(|| waitpid(Pid::from_raw(child), WaitOptions::empty()));
    outcome.ok().map(|_| output)
}

/// Each standard stream becomes a copy of the descriptor at its index, and the child gets no other.
/// It shares this process's memory until it runs its program, so it needs none of its own.
pub fn start(
    program: &CStr,
    arguments: &[u8],
    environment: &[u8],
    folder: &CStr,
    streams: &[c_int],
) -> Result<pid_t, Errno> {
    // SAFETY: strings and lists are terminated, and the actions are used only while initialised.
    unsafe {
        let mut actions = MaybeUninit::uninit();
        let actions = actions.as_mut_ptr();
        libc::posix_spawn_file_actions_init(actions);
        let mut failure = 0;
        for (&from, to) in streams.iter().zip(0..).filter(|&(&from, to)| from != to) {
            failure = failure.max(libc::posix_spawn_file_actions_adddup2(actions, from, to));
        }
        // Before Linux 5.9, the C library fails if it cannot list the descriptors here.
        if libc::access(c"/proc/self/fd".as_ptr(), libc::R_OK) == 0 {
            failure = failure.max(libc::posix_spawn_file_actions_addclosefrom_np(actions, 3));
        }
        if !folder.is_empty() {
            let folder = folder.as_ptr();
            failure = failure.max(libc::posix_spawn_file_actions_addchdir_np(actions, folder));
        }
        let mut child = 0;
        if failure == 0 {
            failure = libc::posix_spawn(
                &mut child,
                program.as_ptr(),
                actions,
                ptr::null(),
                pointers(arguments).as_ptr(),
                pointers(environment).as_ptr(),
            );
        }
        libc::posix_spawn_file_actions_destroy(actions);
        if failure == 0 { Ok(child) } else { Err(Errno::from_raw_os_error(failure)) }
    }
}
