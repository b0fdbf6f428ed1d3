//! Threads, monitors and parking.

use std::time::{Duration, Instant};

use super::classes::backtrace;
use crate::fault::{Fault, Result};
use crate::heap::{self, Handle};
use crate::native_call::Native;
use crate::options::STACK_SIZES;
use crate::sync::Deadline;
use crate::thread::{self, Purpose, Thread, monitor, stop_the_world, with_peer};
use crate::{launch, natives};

pub const NATIVES: &[Native] = natives! {
    "Ljava/lang/Object;" {
        "notify()V" => |thread, this: &Handle| monitor::notify(thread, this.get(), 1),
        "notifyAll()V" => |thread, this: &Handle| monitor::notify(thread, this.get(), usize::MAX),
    }
    "Ljava/lang/Thread;" {
        "currentThread()Ljava/lang/Thread;" => |thread: &Thread| thread.java_thread().get(),
        "yield()V" => |thread: &Thread| thread.blocking(std::thread::yield_now),
        "holdsLock(Ljava/lang/Object;)Z" => |thread, lock: &Handle| monitor::is_held(thread, lock.get()),
    }
    "Lfulmar/Threads;" {
        "attach(Ljava/lang/Thread;)V" => |thread: &Thread, it: &Handle| thread.adopt(it.get()),
        "start(Ljava/lang/Thread;J)Z" => |thread, it, size| start(thread, it, size, Purpose::Program),
        "startEssential(Ljava/lang/Thread;J)Z" => |thread, it, size| start(thread, it, size, Purpose::Essential),
        "await(Ljava/lang/Object;J)Z" => wait,
        "park(ZJ)V" => park,
        "wake(Ljava/lang/Thread;)V" => |_, it: &Handle| with_peer(it.get(), Thread::wake_for_interrupt),
        "isBlocked(Ljava/lang/Thread;)Z" => |_, it: &Handle| with_peer(it.get(), Thread::is_entering_monitor),
        "backtrace(Ljava/lang/Thread;)[I" => backtrace_of,
    }
    "Ljdk/internal/misc/Unsafe;" {
        "unpark(Ljava/lang/Object;)V" => unpark,
    }
};

fn start(thread: &Thread, java_thread: &Handle, stack_size: i64, purpose: Purpose) -> bool {
    let stack_size = match stack_size {
        ..=0 => launch::options().stack_size,
        _ => stack_size.clamp((*STACK_SIZES.start()).into(), (*STACK_SIZES.end()).into()) as u32,
    };
    let spawn = || thread::spawn(java_thread.get(), stack_size, purpose).is_ok();
    spawn() || {
        // Garbage may hold the pages that it needs.
        heap::reclaim(thread);
        spawn()
    }
}

/// A time too far off to be represented is never.
fn after(duration: Duration) -> Option<Instant> {
    Instant::now().checked_add(duration)
}

fn wait(thread: &Thread, lock: &Handle, nanos: u64) -> Result<bool, Fault> {
    monitor::wait(
        thread,
        lock.get(),
        if nanos == 0 { None } else { after(Duration::from_nanos(nanos)) },
    )
}

/// `time` is in milliseconds since 1970 if it is a deadline, or else in nanoseconds from now.
fn park(thread: &Thread, is_deadline: bool, time: i64) {
    let amount = time.max(0) as u64;
    thread.park(match (is_deadline, time) {
        (false, 0) => Deadline::Never,
        (false, _) => {
            after(Duration::from_nanos(amount)).map_or(Deadline::Never, Deadline::Monotonic)
        }
        (true, _) => Deadline::WallClock(Duration::from_millis(amount)),
    });
}

fn unpark(_: &Thread, _unsafe: &Handle, java_thread: Option<&Handle>) {
    java_thread.and_then(|java_thread| with_peer(java_thread.get(), Thread::unpark));
}

fn backtrace_of(thread: &Thread, java_thread: &Handle) -> Vec<i32> {
    stop_the_world(Some(thread), |threads| {
        let peer = threads.iter().find(|peer| peer.java_thread().get() == Some(java_thread.get()));
        peer.map(|peer| backtrace(peer, 0, usize::MAX)).unwrap_or_default()
    })
}
