//! What a child takes over from its caller.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;

use rustix::stdio::{stderr, stdin, stdout};

use super::system::{self, check};
use crate::dispositions;

/// The three standard streams, the folder, and a pipe of entries. An entry is a letter for its
/// kind, then text, then a NUL.
pub(super) struct Request([OwnedFd; system::PASSED]);

const ARGUMENT: u8 = b'a';
const VARIABLE: u8 = b'v';
const UMASK: u8 = b'u';
/// Its text is the numbers of the signals, a byte each.
const IGNORED_SIGNALS: u8 = b'i';
/// Missing if the caller was killed while it wrote.
const END: u8 = b'e';

impl Request {
    pub(super) fn send(to: &UnixStream, arguments: &[OsString]) -> io::Result<()> {
        let mut entries = Vec::new();
        let mut add =
            |kind, parts: &[&[u8]]| entries.extend([&[kind][..], &parts.concat(), &[0]].concat());
        arguments.iter().for_each(|argument| add(ARGUMENT, &[argument.as_bytes()]));
        std::env::vars_os()
            .for_each(|(name, value)| add(VARIABLE, &[name.as_bytes(), b"=", value.as_bytes()]));
        add(UMASK, &[system::swap_umask(0).to_string().as_bytes()]);
        let ignored = dispositions::STANDARD.filter(|&signal| dispositions::is_ignored(signal));
        add(IGNORED_SIGNALS, &[&ignored.map(|signal| signal as u8).collect::<Vec<_>>()]);
        add(END, &[]);
        let folder = File::options().read(true).custom_flags(libc::O_PATH).open(".")?;
        let (reader, mut writer) = io::pipe()?;
        let descriptors = [stdin(), stdout(), stderr(), folder.as_fd(), reader.as_fd()];
        system::send_descriptors(to, &descriptors)?;
        drop(reader);
        // This fails only if there is no child, which the zygote's reply will tell.
        let _ = writer.write_all(&entries);
        Ok(())
    }

    pub(super) fn receive(from: &UnixStream) -> io::Result<Self> {
        system::receive_descriptors(from).map(Self)
    }

    /// Makes this process, which has one thread, look like the caller. Returns the arguments.
    pub(super) fn adopt(self) -> io::Result<Vec<String>> {
        let [streams @ .., folder, pipe] = self.0;
        // SAFETY: the descriptors are open, and no other thread reads the environment.
        unsafe {
            for (stream, number) in streams.iter().zip(0..) {
                check(libc::dup2(stream.as_raw_fd(), number))?;
            }
            check(libc::fchdir(folder.as_raw_fd()))?;
            // Signals from the zygote's terminal are not meant for the child.
            libc::setsid();
            libc::clearenv();
        }
        let (mut entries, mut arguments) = (Vec::new(), Vec::new());
        File::from(pipe).read_to_end(&mut entries)?;
        for (&kind, text) in entries.split(|&byte| byte == 0).filter_map(<[u8]>::split_first) {
            match (kind, text.iter().position(|&byte| byte == b'=')) {
                (ARGUMENT, _) => arguments.push(String::from_utf8_lossy(text).into_owned()),
                (VARIABLE, Some(equals @ 1..)) => {
                    let [name, value] =
                        [&text[..equals], &text[equals + 1..]].map(OsStr::from_bytes);
                    // SAFETY: no other thread reads the environment.
                    unsafe { std::env::set_var(name, value) };
                }
                (UMASK, _) => _ = String::from_utf8_lossy(text).parse().map(system::swap_umask),
                (IGNORED_SIGNALS, _) => {
                    dispositions::inherit(|signal| text.contains(&(signal as u8)))
                }
                (END, _) => return Ok(arguments),
                _ => {}
            }
        }
        Err(io::Error::other("the caller's request is incomplete"))
    }
}
