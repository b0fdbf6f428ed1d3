//! The environment, and child processes. A list of strings is their bytes, each ended by a zero.

use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::{env, ptr};

use libc::c_char;

use crate::native_call::Native;
use crate::natives;
use crate::thread::Thread;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Processes;" {
        "environment()[B" => environment,
        "spawn([B[B[B[B[I)I" => spawn,
    }
};

fn environment(_: &Thread) -> Vec<u8> {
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

/// Returns the child's identifier or `-errno`. It shares this process's memory until it runs its
/// program, so it needs none of its own.
fn spawn(
    thread: &Thread,
    mut program: Vec<u8>,
    arguments: Vec<u8>,
    environment: Vec<u8>,
    mut folder: Vec<u8>,
    streams: Vec<i32>,
) -> i32 {
    program.push(0);
    folder.push(0);
    // SAFETY: strings and lists are terminated, and the actions are used only while initialised.
    thread.blocking(|| unsafe {
        let mut actions = MaybeUninit::uninit();
        let actions = actions.as_mut_ptr();
        libc::posix_spawn_file_actions_init(actions);
        let mut failure = 0;
        for (&from, to) in streams.iter().zip(0..).filter(|&(&from, to)| from != to) {
            failure = failure.max(libc::posix_spawn_file_actions_adddup2(actions, from, to));
        }
        if folder != [0] {
            let folder = folder.as_ptr().cast();
            failure = failure.max(libc::posix_spawn_file_actions_addchdir_np(actions, folder));
        }
        let mut child = 0;
        if failure == 0 {
            failure = libc::posix_spawn(
                &mut child,
                program.as_ptr().cast(),
                actions,
                ptr::null(),
                pointers(&arguments).as_ptr(),
                pointers(&environment).as_ptr(),
            );
        }
        libc::posix_spawn_file_actions_destroy(actions);
        if failure == 0 { child } else { -failure }
    })
}
