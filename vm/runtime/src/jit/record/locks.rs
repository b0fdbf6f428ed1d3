//! Thin locks. Anything else in the lock word is the runtime's business.

use std::mem::offset_of;
use std::sync::atomic::Ordering::Relaxed;

use fulmar_core::layout::{ObjectHeader, ThreadState, lock_word::THIN_RECURSION};
use fulmar_jit::{Access, Binary, Region, Width};

use super::{Decline, Outcome, Recorder};

pub(super) const LOCK_WORD: Access =
    Access::new(Region::Lock, Width::Full, offset_of!(ObjectHeader, lock) as u32);

/// How many depths of re-entry are tried at one instruction.
const MAX_GUESSES: u8 = 3;

impl Recorder<'_> {
    /// Speculates that the thread holds the lock just as many times as it does now.
    pub(super) fn monitor(&mut self, is_entering: bool) -> Outcome<()> {
        let (object, seen) = self.non_null(0)?;
        let word = seen.lock_word().load(Relaxed);
        let held = match word % THIN_RECURSION {
            0 if word == 0 => 0,
            owner if owner == self.thread.thin_lock() => word / THIN_RECURSION + 1,
            _ => return Err(Decline::Rare),
        };
        let after = if is_entering { Some(held + 1) } else { held.checked_sub(1) };
        let after = after
            .filter(|&after| after < 64 && self.builder.retries() < MAX_GUESSES)
            .ok_or(Decline::Rare)?;
        let owner = self.builder.thread_word(offset_of!(ThreadState, thin_lock));
        let [expected, new] = [held, after].map(|count| match count {
            0 => self.builder.int(0),
            _ => {
                self.builder.with_literal(Binary::Add, owner, ((count - 1) * THIN_RECURSION).into())
            }
        });
        self.builder.compare_and_swap(LOCK_WORD, object, expected, new);
        Ok(())
    }
}
