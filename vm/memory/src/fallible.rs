//! Touches memory that may be part of a mapped file, whose pages can vanish at any moment.

type Work<'a> = &'a mut dyn FnMut();

#[allow(improper_ctypes, reason = "C only hands the pointer back")]
unsafe extern "C" {
    fn fulmar_attempt(work: extern "C" fn(&mut Work<'_>), data: &mut Work<'_>) -> bool;
    safe fn fulmar_abandon_attempt();
}

/// Runs `access`, which is abandoned, with `None`, if it touches a lost page.
///
/// # Safety
/// `access` makes nothing that must be dropped, takes no lock and comes to no safepoint.
#[inline]
pub unsafe fn attempt<T: Default>(mut access: impl FnMut() -> T) -> Option<T> {
    extern "C" fn run(work: &mut Work<'_>) {
        work()
    }
    let mut outcome = T::default();
    let mut work: Work<'_> = &mut || outcome = access();
    // SAFETY: the caller vouches that its frames may be jumped over.
    let is_done = unsafe { fulmar_attempt(run, &mut work) };
    is_done.then_some(outcome)
}

/// For the fault handler. Returns only if this thread is in no [`attempt`].
pub fn abandon_attempt() {
    fulmar_abandon_attempt();
}
