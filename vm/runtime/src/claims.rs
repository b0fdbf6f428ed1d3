//! Which thread is initialising which class.

use fulmar_memory::sync::{Condvar, Mutex};
use fulmar_object::{Class, Initialization};

#[derive(Default)]
pub(crate) struct Claims {
    progress: Mutex<Progress>,
    finished: Condvar,
}

#[derive(Default)]
struct Progress {
    /// The addresses of each class that is being initialised, and of the thread that does it.
    running: Vec<(u32, u32)>,
    has_waiters: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The thread is to run the initialiser, and then [`finish`](Claims::finish).
    Granted,
    /// It is doing so already.
    Recursive,
    /// Another has started, and may have ended.
    Taken,
}

impl Claims {
    pub fn claim(&self, class: &Class, thread: u32) -> Claim {
        let running = &mut self.progress.lock().running;
        if class.is_in(Initialization::NotStarted) {
            class.set_initialization(Initialization::Running);
            running.push((class.address(), thread));
            Claim::Granted
        } else if running.contains(&(class.address(), thread)) {
            Claim::Recursive
        } else {
            Claim::Taken
        }
    }

    pub fn finish(&self, class: &Class, outcome: Initialization) {
        let mut progress = self.progress.lock();
        progress.running.retain(|&(other, _)| other != class.address());
        class.set_initialization(outcome);
        if std::mem::take(&mut progress.has_waiters) {
            self.finished.notify_all();
        }
    }

    /// Blocks while the class is being initialised.
    pub fn wait(&self, class: &Class) {
        drop(self.finished.wait_until(self.progress.lock(), |progress| {
            progress.has_waiters = true;
            !class.is_in(Initialization::Running)
        }));
    }
}
