//! Ends a rehearsal of stored code, which does not count its steps and could loop for ever.

use std::cell::Cell;
use std::ptr::{null, null_mut};

use fulmar_memory::fatal;
use fulmar_threads::Thread;
use libc::c_int;

const NANOSECONDS: i32 = 500_000;

thread_local! {
    static REHEARSING: Cell<*const Thread> = const { Cell::new(null()) };
}

/// No Java program can name it.
fn signal() -> c_int {
    libc::SIGRTMIN() + 3
}

extern "C" fn on_alarm(_: c_int) {
    // SAFETY: it is set only while the thread is borrowed.
    unsafe { REHEARSING.get().as_ref() }.inspect(|thread| thread.request_poll());
}

/// Has compiled code poll if `work` takes long. `thread` is the current one.
pub(super) fn limit<T>(thread: &Thread, work: impl FnOnce() -> T) -> T {
    REHEARSING.set(thread);
    let mut timer: libc::timer_t = null_mut();
    // SAFETY: zero is valid for each structure, and the handler only stores a word.
    let is_set = unsafe {
        let mut action =
            libc::sigaction { sa_sigaction: on_alarm as *const () as _, ..std::mem::zeroed() };
        libc::sigaction(signal(), &action, null_mut());
        libc::sigaddset(&mut action.sa_mask, signal());
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &action.sa_mask, null_mut());
        let (mut event, mut time): (libc::sigevent, libc::itimerspec) = std::mem::zeroed();
        (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, signal());
        event.sigev_notify_thread_id = libc::gettid();
        time.it_value.tv_nsec = NANOSECONDS as _;
        libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut timer) == 0
            && libc::timer_settime(timer, 0, &time, null_mut()) == 0
    };
    if !is_set {
        fatal(format_args!("-Xjitverify cannot set a timer: {}", std::io::Error::last_os_error()));
    }
    let result = work();
    // SAFETY: it has just been made.
    unsafe { libc::timer_delete(timer) };
    REHEARSING.set(null());
    result
}
