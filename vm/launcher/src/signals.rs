//! SIGHUP, SIGINT and SIGTERM run the shutdown hooks, and SIGQUIT prints every thread's stack.
//! A program may give most signals another [`Action`].
//!
//! One thread, which sleeps until a signal has arrived, does the work.

use fulmar_memory::{halt, warn};
use fulmar_runtime::{Context, Word};
use fulmar_threads::os_thread;
use libc::{SIGBUS, SIGQUIT, SIGSEGV, c_int};

use crate::dispositions::{
    self, Action, RESERVED, SHUTDOWN, STANDARD, install, installed, is_ignored, unblock,
};
use crate::process::process;
use crate::thread_dump;

/// Takes the signals that end the program or dump its threads, unless they are to be left alone.
pub fn start(leaves_signals_alone: bool) {
    unblock([SIGSEGV, SIGBUS].into_iter().chain(libc::SIGRTMIN()..=libc::SIGRTMAX()));
    if !leaves_signals_alone && start_server() {
        // As in java, what `nohup` ignores stays ignored.
        for signal in SHUTDOWN.into_iter().filter(|&signal| !is_ignored(signal)).chain([SIGQUIT]) {
            install(signal, Action::Deliver);
        }
        unblock(SHUTDOWN.into_iter().chain([SIGQUIT]));
    }
}

/// Returns whether the thread that delivers signals is running.
fn start_server() -> bool {
    let mut is_started = process().serves_signals.lock();
    *is_started = *is_started || os_thread(serve).is_ok();
    *is_started
}

/// Changes an action at the program's request, by java's rules. Returns the old one, or `None` if
/// the program may not have the signal.
pub fn replace_action(signal: c_int, action: Action) -> Option<Action> {
    let is_shutdown = SHUTDOWN.contains(&signal);
    if !STANDARD.contains(&signal)
        || RESERVED.contains(&signal)
        || is_shutdown && process().options.leaves_signals_alone
        || action == Action::Deliver && !start_server()
    {
        return None;
    }
    let old = if is_ignored(signal) { Action::Ignore } else { installed(signal) };
    if !(is_shutdown && old == Action::Ignore) {
        install(signal, action);
    }
    Some(old)
}

fn serve() {
    loop {
        for signal in dispositions::wait() {
            if signal == SIGQUIT {
                thread_dump::print(process().vm);
            } else if SHUTDOWN.contains(&signal) {
                // On a thread of its own, so that a hook that hangs can still be dumped.
                os_thread(move || deliver(signal)).unwrap_or_else(|_| deliver(signal));
            } else {
                deliver(signal);
            }
        }
    }
}

fn deliver(signal: c_int) {
    match process().vm.attach(|cx| call_handler(cx, signal)) {
        Ok(()) => {}
        Err(error) if SHUTDOWN.contains(&signal) => {
            warn(format_args!("cannot run the shutdown hooks: {error}"));
            halt(128 + signal)
        }
        Err(error) => warn(format_args!("cannot deliver signal {signal}: {error}")),
    }
}

/// The entry runs the shutdown hooks and halts, or starts the program's own handler and returns.
fn call_handler(cx: &mut Context<'_>, signal: c_int) {
    let outcome = cx
        .initialize(cx.vm.known.entry)
        .and_then(|()| cx.call_entry("signal", &[Word::Int(signal as u32)]));
    let Err(fault) = outcome else { return };
    if SHUTDOWN.contains(&signal) {
        process().exit(cx, 128 + signal)
    }
    cx.raise(fault);
    if let Some(exception) = cx.exception() {
        warn(format_args!("cannot deliver signal {signal}: {}", exception.class()));
    }
}
