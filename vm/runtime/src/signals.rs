//! SIGHUP, SIGINT and SIGTERM run the shutdown hooks, and SIGQUIT prints every thread's stack.
//! A program may give most signals another [`Action`]. Real-time signals are the VM's own.
//!
//! A handler only counts its signal. One thread, which sleeps until then, does the work.

use std::cell::UnsafeCell;
use std::fmt::Write as _;
use std::io::Write as _;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::SeqCst};

use libc::{
    SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGSTOP, SIGTERM,
    SIGXFSZ, c_int,
};

use crate::launch::{self, warn};
use crate::sync::Mutex;
use crate::thread::{self, Thread, stop_the_world};
use crate::{interpreter, loader, strings};

/// All but the real-time signals.
pub const STANDARD: Range<c_int> = 1..32;
pub const SHUTDOWN: [c_int; 3] = [SIGHUP, SIGINT, SIGTERM];
/// Those that java keeps from programs.
const RESERVED: [c_int; 6] = [SIGQUIT, SIGILL, SIGFPE, SIGKILL, SIGSEGV, SIGSTOP];
const FAILED_WRITES: [c_int; 2] = [SIGPIPE, SIGXFSZ];
const MAX_DUMPED_FRAMES: usize = 1024;

/// What a signal does. The numbers are those of `Linux.replaceSignalAction`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Default = 0,
    Ignore = 1,
    /// Calls `Entry.signal`.
    Deliver = 2,
    /// As `Ignore`, but it is not passed on to children.
    Discard = 3,
}

impl Action {
    pub fn from_number(number: u32) -> Option<Self> {
        [Self::Default, Self::Ignore, Self::Deliver, Self::Discard].get(number as usize).copied()
    }
}

/// The action that was last installed for each signal.
static ACTIONS: [AtomicU8; STANDARD.end as usize] = [const { AtomicU8::new(0) }; _];
/// How many of each have arrived, and are yet to be delivered.
static PENDING: [AtomicU32; STANDARD.end as usize] = [const { AtomicU32::new(0) }; _];

/// The one kind of wake-up that a signal handler may give.
struct Semaphore(UnsafeCell<libc::sem_t>);

// SAFETY: semaphores exist to be shared.
unsafe impl Sync for Semaphore {}

// SAFETY: `start_server` initialises it before any use.
static ARRIVED: Semaphore = Semaphore(UnsafeCell::new(unsafe { std::mem::zeroed() }));

/// Makes a failed write an `IOException`. Unlike ignoring, a handler is not passed on to children.
pub fn survive_failed_writes() {
    FAILED_WRITES.into_iter().for_each(|signal| install(signal, Action::Discard));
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

/// A process starts with the signals blocked that its parent had blocked.
fn unblock(signals: impl Iterator<Item = c_int>) {
    // SAFETY: zero is the empty set.
    unsafe {
        let mut set = std::mem::zeroed();
        signals.for_each(|signal| _ = libc::sigaddset(&mut set, signal));
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, std::ptr::null_mut());
    }
}

/// Returns whether the thread that delivers signals is running.
fn start_server() -> bool {
    static IS_STARTED: Mutex<bool> = Mutex::new(false);
    let mut is_started = IS_STARTED.lock();
    if !*is_started {
        // SAFETY: nothing uses the semaphore yet.
        unsafe { libc::sem_init(ARRIVED.0.get(), 0, 0) };
        *is_started = thread::os_thread(serve).is_ok();
    }
    *is_started
}

/// Changes an action at the program's request, by java's rules. Returns the old one, or `None` if
/// the program may not have the signal.
pub fn replace_action(signal: c_int, action: Action) -> Option<Action> {
    let is_shutdown = SHUTDOWN.contains(&signal);
    if !STANDARD.contains(&signal)
        || RESERVED.contains(&signal)
        || is_shutdown && launch::options().leaves_signals_alone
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

/// Gives a zygote's child the actions that it would have inherited from its caller.
pub fn inherit(is_ignored: impl Fn(c_int) -> bool) {
    let is_own = |signal: &c_int| RESERVED.contains(signal) || FAILED_WRITES.contains(signal);
    for signal in STANDARD.filter(|signal| !is_own(signal)) {
        install(signal, if is_ignored(signal) { Action::Ignore } else { Action::Default });
    }
}

/// Acts on a SIGBUS that a process has sent, and no fault has caused. Returns false if it is fatal.
pub fn absorb_sent_bus_error() -> bool {
    let action = installed(SIGBUS);
    if action == Action::Deliver {
        note(SIGBUS);
    }
    action != Action::Default
}

fn installed(signal: c_int) -> Action {
    Action::from_number(ACTIONS[signal as usize].load(SeqCst).into()).unwrap_or(Action::Default)
}

fn install(signal: c_int, action: Action) {
    ACTIONS[signal as usize].store(action as u8, SeqCst);
    let handler = match action {
        Action::Default => libc::SIG_DFL,
        Action::Ignore => libc::SIG_IGN,
        Action::Deliver => note as *const () as _,
        Action::Discard => do_nothing as *const () as _,
    };
    // Mapped files need the handler of `trap`, which asks here about the rest.
    if signal != SIGBUS {
        set_handler(signal, handler);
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
    set_handler(signal, libc::SIG_DFL);
}

fn set_handler(signal: c_int, handler: libc::sighandler_t) {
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
    PENDING[signal as usize].fetch_add(1, SeqCst);
    // SAFETY: initialised before this handler was installed.
    unsafe { libc::sem_post(ARRIVED.0.get()) };
}

fn serve() {
    loop {
        // SAFETY: initialised before this thread was started.
        unsafe { libc::sem_wait(ARRIVED.0.get()) };
        for signal in STANDARD {
            for _ in 0..PENDING[signal as usize].swap(0, SeqCst) {
                if signal == SIGQUIT {
                    dump_threads();
                } else if SHUTDOWN.contains(&signal) {
                    // On a thread of its own, so that a hook that hangs can still be dumped.
                    thread::os_thread(move || deliver(signal)).unwrap_or_else(|_| deliver(signal));
                } else {
                    deliver(signal);
                }
            }
        }
    }
}

/// The entry runs the shutdown hooks and halts, or starts the program's own handler and returns.
fn deliver(signal: c_int) {
    let is_shutdown = SHUTDOWN.contains(&signal);
    match thread::attach(launch::options().stack_size) {
        Ok(thread) => {
            let outcome = loader::initialize(thread, loader::known().entry).and_then(|()| {
                interpreter::call(thread, loader::entry("signal"), &[signal as u32])
            });
            if outcome.is_err() && is_shutdown {
                launch::exit(thread, 128 + signal)
            } else if let Some(exception) = thread.exception.get() {
                warn(format_args!("cannot deliver signal {signal}: {}", exception.class()));
            }
            // SAFETY: this is the last use.
            unsafe { thread::retire(thread) }
        }
        Err(error) if is_shutdown => {
            warn(format_args!("cannot run the shutdown hooks: {error}"));
            launch::halt(128 + signal)
        }
        Err(error) => warn(format_args!("cannot deliver signal {signal}: {error}")),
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
