//! Locks, waiting and identity hashes: all that an object's lock word stands for.
//!
//! A thin lock inflates on contention, on a wait, or when the object also needs a hash. The
//! monitors that are idle are deflated by each collection, and sooner if there are many.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::time::Instant;

use fulmar_core::layout::lock_word::{HASHED, INFLATED, TAG_MASK, THIN, THIN_RECURSION};

use super::{Thread, stop_the_world};
use crate::fault::{Fault, Result};
use crate::heap::{Object, Slot};
use crate::memory::{address_of, arena, pointer};
use crate::sync::{Condvar, Mutex};

const TAG_BITS: u32 = TAG_MASK.count_ones();
/// How often to look at another thread's thin lock before inflating it.
const SPINS: u32 = 40;
/// How many monitors may be inflated between deflations, beyond as many as the last one left.
const MIN_GROWTH: usize = 1024;

/// Its index, in a lock word, is its address over four.
#[derive(Default)]
struct Monitor {
    state: Mutex<State>,
    released: Condvar,
    /// Weak.
    object: Slot,
}

#[derive(Default)]
struct State {
    /// The owner's thin lock word, or zero.
    owner: u32,
    /// Entries beyond the first.
    recursion: u32,
    /// Zero if none is assigned.
    hash: u32,
    /// The threads that are asleep until the monitor is released.
    contenders: u32,
    /// The threads that are inside `wait`, notified or not.
    sleepers: u32,
    /// The addresses of the threads that await a notification.
    waiters: VecDeque<u32>,
}

struct Pool {
    used: Vec<&'static Monitor>,
    free: Vec<&'static Monitor>,
    /// How many were in use after the last deflation.
    survivors: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { used: Vec::new(), free: Vec::new(), survivors: 0 });
static IS_CROWDED: AtomicBool = AtomicBool::new(false);

/// Takes a lock that no one holds, if that is all there is to do.
#[inline(always)]
pub fn try_enter(thread: &Thread, object: Object) -> bool {
    object.lock_word().compare_exchange_weak(0, thread.thin_lock(), Acquire, Relaxed).is_ok()
}

/// Releases a thin lock that was taken once, if that is all there is to do.
#[inline(always)]
pub fn try_exit(thread: &Thread, object: Object) -> bool {
    object.lock_word().compare_exchange_weak(thread.thin_lock(), 0, Release, Relaxed).is_ok()
}

/// A safepoint. The caller keeps the object alive.
pub fn enter(thread: &Thread, object: Object) {
    if !enter_thin(thread, object) {
        inflate(thread, object).enter(thread);
    }
}

/// Takes any lock that needs no waiting. It is no safepoint.
pub fn enter_uncontended(thread: &Thread, object: Object) -> bool {
    enter_thin(thread, object) || inflate(thread, object).state.lock().take(thread.thin_lock())
}

pub fn is_contended(thread: &Thread, object: Object) -> bool {
    let word = object.lock_word().load(Relaxed);
    let thin = (word & TAG_MASK == THIN).then(|| thin_owner(word));
    let owner = thin.or_else(|| Some(inflated(object)?.state.lock().owner));
    owner.is_some_and(|owner| owner != 0 && owner != thread.thin_lock())
}

fn enter_thin(thread: &Thread, object: Object) -> bool {
    for _ in 0..SPINS {
        let word = object.lock_word().load(Relaxed);
        let locked = match word {
            0 => thread.thin_lock(),
            _ if word & TAG_MASK != THIN => break,
            _ if thin_owner(word) != thread.thin_lock() => {
                std::hint::spin_loop();
                continue;
            }
            _ if word.checked_add(THIN_RECURSION).is_none() => break,
            _ => word + THIN_RECURSION,
        };
        if object.lock_word().compare_exchange(word, locked, Acquire, Relaxed).is_ok() {
            return true;
        }
    }
    false
}

pub fn exit(thread: &Thread, object: Object) -> Result<(), Fault> {
    let released = object.lock_word().fetch_update(Release, Relaxed, |word| {
        (thin_owner(word) == thread.thin_lock()).then(|| word.saturating_sub(THIN_RECURSION))
    });
    if released.is_ok() {
        return Ok(());
    }
    let monitor = inflated(object).ok_or(Fault::IllegalMonitorState)?;
    let mut state = monitor.owned_by(thread)?;
    match state.recursion {
        0 => monitor.release(&mut state),
        _ => state.recursion -= 1,
    }
    Ok(())
}

pub fn is_held(thread: &Thread, object: Object) -> bool {
    thin_owner(object.lock_word().load(Relaxed)) == thread.thin_lock()
        || inflated(object).is_some_and(|monitor| monitor.owned_by(thread).is_ok())
}

/// Waits for a notification, an interrupt or the deadline, and tells whether it was notified.
/// A safepoint. The caller keeps the object alive.
pub fn wait(thread: &Thread, object: Object, deadline: Option<Instant>) -> Result<bool, Fault> {
    let monitor = inflate(thread, object);
    let mut state = monitor.owned_by(thread)?;
    thread.parker.signal(|events| events.notified = false);
    state.waiters.push_back(thread.address());
    state.sleepers += 1;
    let recursion = std::mem::take(&mut state.recursion);
    monitor.release(&mut state);
    drop(state);

    thread.sleep(deadline, |events| &mut events.notified);

    // Leaving the queue first keeps a notification from going to a thread that has given up.
    let mut state = monitor.state.lock();
    let position = state.waiters.iter().position(|&waiter| waiter == thread.address());
    let is_notified = position.and_then(|position| state.waiters.remove(position)).is_none();
    drop(state);
    monitor.enter(thread);
    let mut state = monitor.state.lock();
    state.recursion = recursion;
    state.sleepers -= 1;
    Ok(is_notified)
}

/// Wakes up to `count` waiters, longest waiting first.
pub fn notify(thread: &Thread, object: Object, count: usize) -> Result<(), Fault> {
    if thin_owner(object.lock_word().load(Relaxed)) == thread.thin_lock() {
        return Ok(());
    }
    let mut state = inflated(object).ok_or(Fault::IllegalMonitorState)?.owned_by(thread)?;
    let count = count.min(state.waiters.len());
    for waiter in state.waiters.drain(..count) {
        // SAFETY: a waiter cannot return, let alone end, without the lock that we hold.
        unsafe { &*pointer::<Thread>(waiter) }.parker.signal(|events| events.notified = true);
    }
    Ok(())
}

/// Never zero, and never a safepoint.
pub fn identity_hash(thread: &Thread, object: Object) -> u32 {
    let mut word = object.lock_word().load(Relaxed);
    if word == 0 {
        let hashed = thread.fresh_hash() << TAG_BITS | HASHED;
        let exchanged = object.lock_word().compare_exchange(0, hashed, Relaxed, Relaxed);
        word = exchanged.err().unwrap_or(hashed);
    }
    if word & TAG_MASK == HASHED {
        return word >> TAG_BITS;
    }
    let mut state = inflate(thread, object).state.lock();
    if state.hash == 0 {
        state.hash = thread.fresh_hash();
    }
    state.hash
}

/// A safepoint. Monitors lie outside the heap, so making them brings no collection nearer.
pub(super) fn deflate_if_crowded(thread: &Thread) {
    if IS_CROWDED.load(Relaxed) && IS_CROWDED.swap(false, Relaxed) {
        stop_the_world(Some(thread), |_| sweep(|_| true, |_| ()));
    }
}

/// For the collector, before objects move. Frees the monitors of dead objects and those that are
/// idle, and has `relocate` update the rest.
pub(crate) fn sweep(is_live: impl Fn(Object) -> bool, relocate: impl Fn(&Slot)) {
    let Pool { used, free, survivors } = &mut *POOL.lock();
    used.retain(|&monitor| {
        if let Some(object) = monitor.object.get().filter(|&object| is_live(object)) {
            let state = monitor.state.lock();
            if state.owner != 0 || state.contenders != 0 || state.sleepers != 0 {
                relocate(&monitor.object);
                return true;
            }
            let word = if state.hash == 0 { 0 } else { state.hash << TAG_BITS | HASHED };
            object.lock_word().store(word, Relaxed);
        }
        free.push(monitor);
        false
    });
    *survivors = used.len();
}

/// Equal to a thread's `thin_lock` only if the word is a thin lock of that thread.
fn thin_owner(word: u32) -> u32 {
    word % THIN_RECURSION
}

fn inflated(object: Object) -> Option<&'static Monitor> {
    let word = object.lock_word().load(Acquire);
    // SAFETY: only `inflate` writes such a word, and monitors are immortal.
    (word & TAG_MASK == INFLATED).then(|| unsafe { &*pointer(word & !TAG_MASK) })
}

fn inflate(thread: &Thread, object: Object) -> &'static Monitor {
    if let Some(monitor) = inflated(object) {
        return monitor;
    }
    let mut pool = POOL.lock();
    if let Some(monitor) = inflated(object) {
        return monitor;
    }
    let monitor = pool.free.pop().unwrap_or_else(|| arena::keep(Monitor::default()));
    monitor.object.set(Some(object));
    pool.used.push(monitor);
    if pool.used.len() > 2 * pool.survivors + MIN_GROWTH {
        // This is no safepoint, so it is left to the thread's next poll.
        IS_CROWDED.store(true, Relaxed);
        thread.stack_limit().store(0, Relaxed);
    }
    // The owner may lock and unlock meanwhile, but no one else can inflate.
    let _ = object.lock_word().fetch_update(AcqRel, Acquire, |word| {
        *monitor.state.lock() = match word & TAG_MASK {
            THIN => State {
                owner: thin_owner(word),
                recursion: word / THIN_RECURSION,
                ..State::default()
            },
            _ => State { hash: word >> TAG_BITS, ..State::default() },
        };
        Some(address_of(monitor) | INFLATED)
    });
    monitor
}

impl State {
    /// Fails if another thread owns the monitor.
    fn take(&mut self, me: u32) -> bool {
        match self.owner {
            0 => self.owner = me,
            owner if owner == me => self.recursion += 1,
            _ => return false,
        }
        true
    }
}

impl Monitor {
    fn owned_by(&self, thread: &Thread) -> Result<std::sync::MutexGuard<'_, State>, Fault> {
        let state = self.state.lock();
        if state.owner == thread.thin_lock() { Ok(state) } else { Err(Fault::IllegalMonitorState) }
    }

    fn enter(&self, thread: &Thread) {
        let (mut state, me) = (self.state.lock(), thread.thin_lock());
        if state.take(me) {
            return;
        }
        state.contenders += 1;
        drop(state);
        thread.is_entering_monitor.store(true, Relaxed);
        thread.blocking(|| {
            let mut state = self.released.wait_until(self.state.lock(), |state| state.owner == 0);
            state.owner = me;
            state.contenders -= 1;
        });
        thread.is_entering_monitor.store(false, Relaxed);
    }

    fn release(&self, state: &mut State) {
        state.owner = 0;
        if state.contenders != 0 {
            self.released.notify_one();
        }
    }
}

impl Thread {
    /// Marsaglia's xorshift, cut to what a lock word holds.
    fn fresh_hash(&self) -> u32 {
        let mut seed = self.hash_seed.get();
        seed ^= seed << 13;
        seed ^= seed >> 17;
        seed ^= seed << 5;
        self.hash_seed.set(seed);
        (seed >> TAG_BITS).max(1)
    }
}
