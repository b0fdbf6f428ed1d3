//! SIGHUP, SIGINT and SIGTERM run the shutdown hooks, and SIGQUIT prints every thread's stack.
//!
//! A handler only notes its signal. One thread, which sleeps until then, does the work.

use std::cell::UnsafeCell;
use std::fmt::Write as _;
use std::io::Write as _;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use libc::{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXFSZ, c_int};

use crate::launch::{self, warn};
use crate::thread::{self, Thread, stop_the_world};
use crate::{interpreter, loader, strings};

const HANDLED: [c_int; 4] = [SIGHUP, SIGINT, SIGTERM, SIGQUIT];
const MAX_DUMPED_FRAMES: usize = 1024;

/// A bit for each signal that has arrived.
static PENDING: AtomicU32 = AtomicU32::new(0);

/// The one kind of wake-up that a signal handler may give.
struct Semaphore(UnsafeCell<libc::sem_t>);

// SAFETY: semaphores exist to be shared.
unsafe impl Sync for Semaphore {}

// SAFETY: `start` initialises it before any use.
static ARRIVED: Semaphore = Semaphore(UnsafeCell::new(unsafe { std::mem::zeroed() }));

/// Makes a failed write an `IOException`. Unlike ignoring, a handler is not passed on to children.
pub fn survive_failed_writes() {
    [SIGPIPE, SIGXFSZ]
        .into_iter()
        .for_each(|signal| set_action(signal, do_nothing as *const () as _));
}

/// Makes a thread's system call, if it is waiting in one, fail with `EINTR`.
///
/// # Safety
/// The thread has not ended.
pub unsafe fn interrupt_call(thread: libc::pthread_t) {
    // SAFETY: zero is a valid action, and without `SA_RESTART`.
    unsafe {
        let action =
            libc::sigaction { sa_sigaction: do_nothing as *const () as _, ..std::mem::zeroed() };
        libc::sigaction(libc::SIGRTMIN(), &action, std::ptr::null_mut());
        libc::pthread_kill(thread, libc::SIGRTMIN());
    }
}

extern "C" fn do_nothing(_: c_int) {}

pub fn start() {
    // SAFETY: nothing uses the semaphore yet.
    unsafe { libc::sem_init(ARRIVED.0.get(), 0, 0) };
    if thread::os_thread(serve).is_ok() {
        // As in java, what `nohup` ignores stays ignored.
        for signal in HANDLED.into_iter().filter(|&signal| signal == SIGQUIT || !is_ignored(signal))
        {
            set_action(signal, note as *const () as _);
        }
    }
}

pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zero is a valid action, and the call only writes it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn reset(signal: c_int) {
    set_action(signal, libc::SIG_DFL);
}

fn set_action(signal: c_int, handler: libc::sighandler_t) {
    // SAFETY: zero is a valid action, and our handlers are async-signal-safe.
    unsafe {
        let action = libc::sigaction {
            sa_sigaction: handler,
            sa_flags: libc::SA_RESTART,
            ..std::mem::zeroed()
        };
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}

extern "C" fn note(signal: c_int) {
    PENDING.fetch_or(1 << signal, SeqCst);
    // SAFETY: initialised before this handler was installed.
    unsafe { libc::sem_post(ARRIVED.0.get()) };
}

fn serve() {
    loop {
        // SAFETY: initialised before this thread was started.
        unsafe { libc::sem_wait(ARRIVED.0.get()) };
        let pending = PENDING.swap(0, SeqCst);
        for signal in HANDLED.into_iter().filter(|signal| pending >> signal & 1 != 0) {
            if signal == SIGQUIT {
                dump_threads();
            } else {
                // On a thread of its own, so that a hook that hangs can still be dumped.
                thread::os_thread(move || shut_down(signal)).unwrap_or_else(|_| shut_down(signal));
            }
        }
    }
}

fn shut_down(signal: c_int) {
    match thread::attach(launch::options().stack_size) {
        Ok(thread) => {
            // The entry returns only if the program has a handler of its own.
            let outcome = loader::initialize(thread, loader::known().entry).and_then(|()| {
                interpreter::call(thread, loader::entry("signal"), &[signal as u32])
            });
            if outcome.is_err() {
                launch::exit(thread, 128 + signal)
            }
            // SAFETY: this is the last use.
            unsafe { thread::retire(thread) }
        }
        Err(error) => {
            warn(format_args!("cannot run the shutdown hooks: {error}"));
            launch::halt(128 + signal)
        }
    }
}

/// Runs no Java and allocates no objects, so it works in a program that is stuck or out of memory.
fn dump_threads() {
    let mut text =
        concat!("Full thread dump Fulmar ", env!("CARGO_PKG_VERSION"), ":\n\n").to_owned();
    stop_the_world(None, |threads| threads.iter().for_each(|thread| describe(thread, &mut text)));
    let _ = std::io::stdout().write_all(text.as_bytes());
}

fn describe(thread: &Thread, text: &mut String) {
    let name =
        thread.java_thread().get().and_then(|it| it.field(loader::known().thread_name).get());
    let state = match () {
        _ if thread.is_entering_monitor() => "waiting to enter a monitor",
        _ if thread.is_asleep() => "waiting",
        _ => "runnable",
    };
    let _ = writeln!(text, "\"{}\" {state}", name.map(strings::to_string).unwrap_or_default());
    let visible = thread.backtrace().filter(|(method, _)| !method.class().is_hidden());
    for (method, pc) in visible.take(MAX_DUMPED_FRAMES) {
        let _ = match (method.class().source_file(), method.line_at(pc)) {
            _ if method.is_native() => writeln!(text, "\tat {method}(Native Method)"),
            (Some(file), Some(line)) => writeln!(text, "\tat {method}({file}:{line})"),
            (Some(file), None) => writeln!(text, "\tat {method}({file})"),
            (None, _) => writeln!(text, "\tat {method}(Unknown Source)"),
        };
    }
    text.push('\n');
}
