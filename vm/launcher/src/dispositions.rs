//! What the kernel does with each signal. A handler here only counts its signal, for
//! [`signals`](crate::signals) to act on. Real-time signals are the VM's own.

use std::cell::UnsafeCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::SeqCst};

use fulmar_runtime::Context;
use fulmar_runtime::native_call::{Argument, Arguments};
use libc::{
    SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGSTOP, SIGTERM,
    SIGXFSZ, c_int,
};

/// All but the real-time signals.
pub const STANDARD: Range<c_int> = 1..32;
pub const SHUTDOWN: [c_int; 3] = [SIGHUP, SIGINT, SIGTERM];
/// Those that java keeps from programs.
pub const RESERVED: [c_int; 6] = [SIGQUIT, SIGILL, SIGFPE, SIGKILL, SIGSEGV, SIGSTOP];
const FAILED_WRITES: [c_int; 2] = [SIGPIPE, SIGXFSZ];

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

struct Table {
    /// The action that was last installed for each signal.
    actions: [AtomicU8; STANDARD.end as usize],
    /// How many of each have arrived, and are yet to be delivered.
    pending: [AtomicU32; STANDARD.end as usize],
    /// The one kind of wake-up that a signal handler may give.
    arrived: UnsafeCell<libc::sem_t>,
}

// SAFETY: semaphores exist to be shared.
unsafe impl Sync for Table {}

static TABLE: Table = Table {
    actions: [const { AtomicU8::new(0) }; _],
    pending: [const { AtomicU32::new(0) }; _],
    // SAFETY: `prepare` initialises it before any use.
    arrived: UnsafeCell::new(unsafe { std::mem::zeroed() }),
};

/// Called first. It makes a failed write an `IOException`: unlike ignoring, a handler is not passed
/// on to children.
pub fn prepare() {
    // SAFETY: nothing uses the semaphore yet.
    unsafe { libc::sem_init(TABLE.arrived.get(), 0, 0) };
    FAILED_WRITES.into_iter().for_each(|signal| install(signal, Action::Discard));
}

/// Blocks until there may be signals to deliver, and gives each as often as it has arrived.
pub fn wait() -> impl Iterator<Item = c_int> {
    // SAFETY: it has been initialised.
    unsafe { libc::sem_wait(TABLE.arrived.get()) };
    STANDARD.flat_map(|signal| {
        std::iter::repeat_n(signal, TABLE.pending[signal as usize].swap(0, SeqCst) as usize)
    })
}

/// A thread that is inside a channel, and so has not ended. Only the kernel can name one.
pub struct BlockedThread(libc::pthread_t);

impl<'t> Argument<'t> for BlockedThread {
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        u64::take(cx, arguments).map(|thread| Self(thread as _))
    }
}

/// Makes a thread's system call, if it is waiting in one, fail with `EINTR`.
pub fn interrupt_call(BlockedThread(thread): BlockedThread) {
    // SAFETY: zero is a valid action, and without `SA_RESTART`.
    unsafe {
        let action =
            libc::sigaction { sa_sigaction: do_nothing as *const () as _, ..std::mem::zeroed() };
        libc::sigaction(libc::SIGRTMIN(), &action, std::ptr::null_mut());
        libc::pthread_kill(thread, libc::SIGRTMIN());
    }
}

extern "C" fn do_nothing(_: c_int) {}

pub fn raise(signal: c_int) {
    // SAFETY: touches no memory.
    unsafe { libc::raise(signal) };
}

/// A process starts with the signals blocked that its parent had blocked.
pub fn unblock(signals: impl Iterator<Item = c_int>) {
    // SAFETY: zero is the empty set.
    unsafe {
        let mut set = std::mem::zeroed();
        signals.for_each(|signal| _ = libc::sigaddset(&mut set, signal));
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, std::ptr::null_mut());
    }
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

pub fn installed(signal: c_int) -> Action {
    Action::from_number(TABLE.actions[signal as usize].load(SeqCst).into())
        .unwrap_or(Action::Default)
}

pub fn install(signal: c_int, action: Action) {
    TABLE.actions[signal as usize].store(action as u8, SeqCst);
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
    TABLE.pending[signal as usize].fetch_add(1, SeqCst);
    // SAFETY: initialised before this handler was installed.
    unsafe { libc::sem_post(TABLE.arrived.get()) };
}
