//! Threads that run no Java, and so have no frames.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, mpsc};
use std::time::Instant;

use fulmar_heap::{Extent, Heap};
use fulmar_linker::{Alone, Program};
use fulmar_memory::sync::Deadline;
use fulmar_memory::{Budget, immortal};
use fulmar_object::initial::InitialObjects;
use fulmar_object::{Class, Fault, FieldOffset, NoGc, Slot};
use fulmar_threads::{
    Frame, Handle, JavaThreadFields, Local, Mutator, Purpose, Settings, StackWalker, Thread,
    Threads, monitor,
};

static PROGRAM: LazyLock<&[u8]> = LazyLock::new(|| fulmar_fixture::program(""));
const STACK_SIZE: u32 = 64 << 10;

struct NoFrames;

// SAFETY: there are no frames and no statics.
unsafe impl StackWalker for NoFrames {
    fn describe_callers(&self, _: Frame<'_>) {}

    fn add_frame_roots<'a>(&self, _: &mut Vec<&'a [Slot]>, _: &'a Thread, _: NoGc<'a>, _: bool) {}

    fn static_roots(&self) -> Vec<&'static [Slot]> {
        Vec::new()
    }
}

/// Runs `body` as the first thread of a new group, with the class `java.lang.Thread`.
fn with_thread(body: impl for<'t> FnOnce(&mut Mutator<'t>, &'static Class)) {
    let linker = Program::open(*PROGRAM, Default::default()).unwrap().linker;
    let class = linker.load_class(&mut Alone, b"Ljava/lang/Thread;").unwrap();
    let budget = immortal(Budget::default());
    let threads = Threads::new(Settings {
        budget,
        heap: Heap::new(budget, Some(1 << 20), InitialObjects::NONE).unwrap(),
        walker: &NoFrames,
        java_thread: JavaThreadFields {
            peer: FieldOffset::named(class, "peer").unwrap(),
            interrupted: FieldOffset::named(class, "interrupted").unwrap(),
        },
        stress_interval: None,
    });
    threads.attach(STACK_SIZE, |mut mutator| body(&mut mutator, class)).unwrap();
}

/// Starts a thread that the object stands for, and that gets it as a handle.
fn spawn<T: Send + 'static>(
    mutator: &Mutator<'_>,
    object: &Handle,
    body: impl FnOnce(&mut Mutator<'_>, &Handle) -> T + Send + 'static,
) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    let run = move |mut mutator: Mutator<'_>| {
        let object = mutator.hold(mutator.java_thread(mutator.no_gc()).unwrap());
        sender.send(body(&mut mutator, &object)).unwrap();
    };
    mutator.spawn(object.get(mutator), STACK_SIZE, Purpose::Essential, run).unwrap();
    receiver
}

fn join<T: Send>(mutator: &mut Mutator<'_>, receiver: mpsc::Receiver<T>) -> T {
    mutator.blocking(move || receiver.recv().unwrap())
}

/// An object that the next collection will move.
fn above_garbage<'t>(mutator: &mut Mutator<'t>, class: &'static Class) -> Local<'t> {
    mutator.new_instance(class).unwrap();
    mutator.new_instance(class).unwrap()
}

#[test]
fn a_handle_follows_its_object_until_it_is_dropped() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        let before = object.get(mutator).address();
        mutator.collect(Extent::Full);
        assert!(object.get(mutator).address() < before && object.class() == class);
        drop(object);
        mutator.collect(Extent::Full);
        assert_eq!(mutator.heap().usage().used, 0);
    });
}

#[test]
fn a_lock_counts_more_entries_than_its_word_can() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        (0..5000).for_each(|_| monitor::enter(mutator, &object));
        mutator.collect(Extent::Full);
        let object = object.get(mutator);
        assert!((0..5000).all(|_| monitor::exit(mutator, object).is_ok()));
        assert!(matches!(monitor::exit(mutator, object), Err(Fault::IllegalMonitorState)));
    });
}

#[test]
fn a_hash_survives_inflation_deflation_and_moving() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        monitor::enter(mutator, &object);
        let hash = monitor::identity_hash(mutator, object.get(mutator));
        monitor::exit(mutator, object.get(mutator)).unwrap();
        let inflated = object.get(mutator).lock_bits();
        mutator.collect(Extent::Full);
        assert_ne!(object.get(mutator).lock_bits(), inflated);
        assert_eq!(monitor::identity_hash(mutator, object.get(mutator)), hash);
    });
}

#[test]
fn only_the_owner_may_wait_or_notify() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        monitor::enter(mutator, &object);
        let other = spawn(mutator, &object, |mutator, object| {
            [
                monitor::wait(mutator, object, Deadline::Never).map(drop),
                monitor::notify(mutator, object.get(mutator), 1),
                monitor::exit(mutator, object.get(mutator)),
            ]
            .map(|outcome| matches!(outcome, Err(Fault::IllegalMonitorState)))
        });
        assert_eq!(join(mutator, other), [true; 3]);
        assert!(!monitor::wait(mutator, &object, Deadline::Monotonic(Instant::now())).unwrap());
        assert!(monitor::is_held(mutator, object.get(mutator)));
    });
}

#[test]
fn waiting_releases_every_entry_and_takes_them_back() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        (0..2).for_each(|_| monitor::enter(mutator, &object));
        let notifier = spawn(mutator, &object, |mutator, object| {
            monitor::enter(mutator, object);
            mutator.collect(Extent::Full);
            monitor::notify(mutator, object.get(mutator), 1).unwrap();
            monitor::exit(mutator, object.get(mutator)).unwrap();
        });
        assert!(monitor::wait(mutator, &object, Deadline::Never).unwrap());
        join(mutator, notifier);
        assert_eq!(
            [(); 3].map(|()| monitor::exit(mutator, object.get(mutator)).is_ok()),
            [true, true, false]
        );
    });
}

#[test]
fn a_lock_excludes_others_across_collections() {
    const ROUNDS: u32 = 500;
    with_thread(|mutator, class| {
        let (object, count) = (above_garbage(mutator, class), immortal(AtomicU32::new(0)));
        let work = move |mutator: &mut Mutator<'_>, object: &Handle| {
            for round in 0..ROUNDS {
                monitor::enter(mutator, object);
                let seen = count.load(Relaxed);
                if round % 100 == 0 {
                    mutator.collect(Extent::Young);
                }
                mutator.blocking(std::thread::yield_now);
                count.store(seen + 1, Relaxed);
                monitor::exit(mutator, object.get(mutator)).unwrap();
            }
        };
        let workers = [(); 3].map(|()| spawn(mutator, &object, work));
        workers.into_iter().for_each(|worker| join(mutator, worker));
        assert_eq!(count.load(Relaxed), 3 * ROUNDS);
    });
}

#[test]
fn a_running_thread_stops_at_its_next_poll() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        let (polls, is_done) = immortal((AtomicU32::new(0), AtomicBool::new(false)));
        let worker = spawn(mutator, &object, |mutator, _| {
            while !is_done.load(Relaxed) {
                polls.fetch_add(1, Relaxed);
                mutator.poll();
            }
        });
        while polls.load(Relaxed) == 0 {
            std::thread::yield_now();
        }
        mutator.stop_the_world(|world| {
            assert_eq!(world.iter().filter(|thread| thread.was_running()).count(), 1);
            let before = polls.load(Relaxed);
            (0..100).for_each(|_| std::thread::yield_now());
            assert_eq!(polls.load(Relaxed), before);
            is_done.store(true, Relaxed);
        });
        join(mutator, worker);
    });
}

#[test]
fn a_permit_is_kept_until_the_thread_parks() {
    with_thread(|mutator, class| {
        let object = above_garbage(mutator, class);
        let sleeper = spawn(mutator, &object, |mutator, _| mutator.park(Deadline::Never));
        assert!(mutator.with_peer(object.get(mutator), |peer| peer.unpark()).is_some());
        join(mutator, sleeper);
    });
}
