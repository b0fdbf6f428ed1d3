//! Accepts callers, forks their children, and reports how each ends.

use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use libc::{SIGCHLD, SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, c_int, pid_t};

use super::reply::Reply;
use super::request::Request;
use super::system::{self, Signals, check};
use crate::dispositions;
use fulmar_memory::{halt, warn};

struct Caller {
    stream: UnixStream,
    /// Absent until the request has come.
    child: Option<pid_t>,
}

enum Event {
    Handled,
    Left,
    /// This process is the new child.
    Forked(Request),
}

/// Returns only in a child, with its arguments. Told to end, the zygote takes no more callers,
/// and exits after its last child.
pub(super) fn serve(socket: &Path) -> io::Result<Vec<String>> {
    let endings =
        dispositions::SHUTDOWN.into_iter().filter(|&signal| !dispositions::is_ignored(signal));
    let mut signals = Signals::divert(endings.chain([SIGCHLD]))?;
    dispositions::reset(SIGCHLD);
    let mut listener = Some(listen(socket)?);
    let mut callers = Vec::<Caller>::new();
    while listener.is_some() || callers.iter().any(|caller| caller.child.is_some()) {
        let mut watched = vec![signals.file.as_fd()];
        watched.extend(listener.as_ref().map(AsFd::as_fd));
        let first_caller = watched.len();
        watched.extend(callers.iter().map(|caller| caller.stream.as_fd()));
        let ready = system::poll(&watched)?;
        for index in (0..callers.len()).rev().filter(|index| ready[first_caller + index]) {
            match callers[index].listen() {
                Event::Handled => {}
                Event::Left => drop(callers.swap_remove(index)),
                Event::Forked(request) => return request.adopt(),
            }
        }
        if let Some(listener) = listener.as_ref().filter(|_| ready[1]) {
            match listener.accept() {
                Ok((stream, _)) if system::is_same_user(&stream)? => {
                    callers.push(Caller { stream, child: None })
                }
                Ok(_) => {}
                // With no descriptors left, the caller stays in the queue until one is free.
                Err(_) => std::thread::sleep(std::time::Duration::from_millis(10)),
            }
        }
        if ready[0] {
            match signals.next()? {
                SIGCHLD => report_ended(&mut callers),
                _ => _ = listener.take().map(|_| std::fs::remove_file(socket)),
            }
        }
    }
    halt(0)
}

/// Replaces a socket that a killed zygote left behind, and nothing else.
fn listen(socket: &Path) -> io::Result<UnixListener> {
    if socket.symlink_metadata().is_ok_and(|it| it.file_type().is_socket())
        && UnixStream::connect(socket)
            .is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused)
    {
        std::fs::remove_file(socket)?;
    }
    system::swap_umask(0o177);
    UnixListener::bind(socket)
}

impl Caller {
    /// Acts on what the caller has sent.
    fn listen(&mut self) -> Event {
        let Some(child) = self.child else {
            return Request::receive(&self.stream)
                .map_or(Event::Left, |request| self.fork(request));
        };
        let mut signal = [0];
        if self.stream.read_exact(&mut signal).is_err() {
            // Only a signal that cannot be forwarded ends a caller before its child.
            system::kill(child, SIGKILL);
            return Event::Left;
        }
        match signal[0].into() {
            // Linux does not stop the leader of a session for these, as no shell would resume it.
            signal @ (SIGTSTP | SIGTTIN | SIGTTOU) if has_default_action(child, signal) => {
                system::kill(child, SIGSTOP);
                Reply::Stopped.send(&self.stream);
            }
            signal => system::kill(child, signal),
        }
        Event::Handled
    }

    fn fork(&mut self, request: Request) -> Event {
        // SAFETY: the zygote has one thread, so the child finds no lock held.
        match check(unsafe { libc::fork() }) {
            Ok(0) => Event::Forked(request),
            Ok(child) => {
                self.child = Some(child);
                Event::Handled
            }
            Err(error) => {
                warn(format_args!("cannot start a child: {error}"));
                Event::Left
            }
        }
    }
}

fn has_default_action(process: pid_t, signal: c_int) -> bool {
    let status = std::fs::read(format!("/proc/{process}/status")).unwrap_or_default();
    !String::from_utf8_lossy(&status)
        .lines()
        .filter_map(|line| line.strip_prefix("SigIgn:\t").or(line.strip_prefix("SigCgt:\t")))
        .any(|set| u64::from_str_radix(set, 16).is_ok_and(|set| set >> (signal - 1) & 1 != 0))
}

fn report_ended(callers: &mut Vec<Caller>) {
    let mut status = 0;
    // SAFETY: the call writes only the status.
    while let child @ 1.. = unsafe { libc::waitpid(-1, &mut status, libc::WNOHANG) } {
        if let Some(index) = callers.iter().position(|caller| caller.child == Some(child)) {
            let status = ExitStatus::from_raw(status);
            let code = status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1);
            Reply::Exited(code as u8).send(&callers.swap_remove(index).stream);
        }
    }
}
