//! Starts and ends threads.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fulmar_core::layout::lock_word::{THIN, THIN_OWNER_SHIFT};

use super::safepoint::{self, THREADS, Threads};
use super::{Purpose, Thread, os_thread, stack};
use crate::heap::{self, Object};
use crate::interpreter;
use crate::loader::{self, known};
use crate::memory::pointer;

static STARTED_COUNT: AtomicU32 = AtomicU32::new(0);

pub fn started_count() -> u32 {
    STARTED_COUNT.load(Relaxed)
}

/// Lets the calling OS thread run Java, until the process ends or it [`retire`]s.
pub fn attach(stack_size: u32) -> io::Result<&'static Thread> {
    let thread = register(stack_size, Purpose::Essential)?;
    thread.begin();
    Ok(thread)
}

/// Runs `body` on the process's first thread, which calls this, or on another if its stack is small.
/// Returns only if there can be no other.
pub fn with_native_stack(body: fn() -> !) -> io::Error {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Stack).current;
    if limit.is_none_or(|limit| limit >= stack::NATIVE_SIZE as u64) {
        body()
    }
    if let Err(error) = os_thread(move || body()) {
        return error;
    }
    loop {
        std::thread::park();
    }
}

/// Runs `Entry.runThread` for a `java.lang.Thread` on a new OS thread.
pub fn spawn(java_thread: Object, stack_size: u32, purpose: Purpose) -> io::Result<()> {
    let thread = register(stack_size, purpose)?;
    thread.adopt(java_thread);
    let address = thread.address();
    let spawned = os_thread(move || {
        // SAFETY: the thread was made for this OS thread, which alone ends it.
        let thread = unsafe { &*pointer::<Thread>(address) };
        thread.begin();
        let receiver = thread.java_thread().get().map_or(0, Object::address);
        // The entry reports what is uncaught itself.
        let _ = interpreter::call(thread, loader::entry("runThread"), &[receiver]);
        // SAFETY: this is the last use.
        unsafe { retire(thread) };
    });
    // SAFETY: the OS thread that would use it does not exist.
    spawned.inspect_err(|_| unsafe { retire(thread) })
}

/// Applies `action` to the thread that runs a `java.lang.Thread`, if it is alive.
pub fn with_peer<T>(java_thread: Object, action: impl FnOnce(&Thread) -> T) -> Option<T> {
    let _threads = THREADS.lock();
    let peer = java_thread.field(known().thread_peer).load(Relaxed);
    // SAFETY: `retire` clears the field, under this lock, before it unmaps the thread.
    (peer != 0).then(|| action(unsafe { &*pointer(peer) }))
}

fn register(stack_size: u32, purpose: Purpose) -> io::Result<&'static Thread> {
    let thread = Thread::map(stack_size, purpose)?;
    let lock_word = |position: usize| (position as u32 + 1) << THIN_OWNER_SHIFT | THIN;
    // The list is in order of lock word, so the first mismatch is the smallest free one. Address
    // space runs out long before lock words do.
    let mut threads = THREADS.lock();
    let taken = Threads(&threads).iter().enumerate();
    let position = taken.take_while(|&(at, other)| other.thin_lock() == lock_word(at)).count();
    // SAFETY: nothing else refers to the new thread yet.
    unsafe { (*thread.state()).thin_lock = lock_word(position) };
    let serial = STARTED_COUNT.fetch_add(1, Relaxed);
    thread.hash_seed.set(serial.wrapping_mul(0x9e37_79b9) ^ 0x2545_f491 | 1);
    // Its first poll finds out whether anything is wanted of it.
    thread.stack_limit().store(0, Relaxed);
    threads.insert(position, thread.address());
    Ok(thread)
}

/// # Safety
/// The thread is never used again. The caller is not at a safepoint.
pub unsafe fn retire(thread: &Thread) {
    heap::retire_buffer(thread);
    let address = thread.address();
    let mut threads = THREADS.lock();
    if let Some(java_thread) = thread.java_thread().get() {
        java_thread.field(known().thread_peer).store(0, Relaxed);
    }
    threads.retain(|&other| other != address);
    safepoint::announce_departure();
    drop(threads);
    // SAFETY: no one can find the thread now. It is moved out before its mapping goes.
    drop(unsafe { pointer::<Thread>(address).read() });
}

impl Thread {
    fn begin(&self) {
        self.stacks.find_native_end();
        self.leave_safepoint();
    }

    /// Makes a `java.lang.Thread` stand for this thread.
    pub fn adopt(&self, java_thread: Object) {
        self.java_thread().set(Some(java_thread));
        java_thread.field(known().thread_peer).store(self.address(), Relaxed);
    }
}
