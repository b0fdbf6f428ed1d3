//! What the linker needs of the thread that calls it.

use fulmar_object::Method;

pub trait Host {
    /// Whether loading should recurse no deeper.
    fn is_stack_full(&self) -> bool;

    /// Runs `wait`, which blocks until another thread has left the linker.
    fn blocking(&mut self, wait: &(dyn Fn() + Sync));

    /// A class that is about to be published is the first to override `method`.
    fn note_overridden(&mut self, method: &'static Method);
}

/// The host where no Java runs.
pub struct Alone;

impl Host for Alone {
    fn is_stack_full(&self) -> bool {
        false
    }

    fn blocking(&mut self, wait: &(dyn Fn() + Sync)) {
        wait();
    }

    fn note_overridden(&mut self, _: &'static Method) {}
}
