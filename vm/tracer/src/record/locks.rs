//! Locks. A thin one is a compare-and-swap, and any other that needs no waiting is a helper.

use std::mem::offset_of;

use fulmar_core::layout::{ObjectHeader, ThreadState, lock_word::THIN_RECURSION};
use fulmar_jit::{Access, Binary, Region, Type, Value, Width};

use super::{Decline, Outcome, Recorder};
use crate::helpers;
use crate::observation::MAX_THIN_DEPTH;
use crate::witness::{Premise, Witness};
use fulmar_threads::monitor;

pub(super) const LOCK_WORD: Access =
    Access::new(Region::Lock, Width::Full, offset_of!(ObjectHeader, lock) as u32);

/// How many depths of re-entry are tried at one instruction, before the helper.
const MAX_GUESSES: u8 = 2;

impl Recorder<'_> {
    pub(super) fn monitor(&mut self, is_entering: bool) -> Outcome<()> {
        let (object, retries) = (self.non_null(0)?, self.builder.retries());
        if retries > MAX_GUESSES {
            return Err(Decline::Rare);
        }
        if let Witness::Thread(cx, _) = self.scene.witness
            && let Some(seen) = cx.reference_operand(0)
        {
            if monitor::is_contended(cx, seen) {
                return Err(Decline::Rare);
            }
            if !is_entering && !monitor::is_held(cx, seen) {
                return Err(Decline::Throws);
            }
        }
        let depth = self
            .observed_flags()
            .checked_sub(1)
            .filter(|&it| it < MAX_THIN_DEPTH && (is_entering || it > 0));
        match depth.filter(|_| retries < MAX_GUESSES) {
            Some(held) if is_entering => self.change_thin_depth(object, held, held + 1),
            Some(held) => self.change_thin_depth(object, held, held - 1),
            None => {
                let helper =
                    if is_entering { &helpers::ENTER_MONITOR } else { &helpers::EXIT_MONITOR };
                let arguments = [self.current_thread()?, object];
                let succeeded = self.builder.call(helper, Some(Type::Int), &arguments);
                self.guard_address(false, succeeded, 0);
            }
        }
        Ok(())
    }

    /// For a helper that changes the runtime's own state, which `-Xjitverify` could not undo.
    pub(super) fn current_thread(&mut self) -> Outcome<Value> {
        if !self.rely_on(Premise::Unwatched) {
            return Err(Decline::Rare);
        }
        Ok(self.builder.thread_word(offset_of!(ThreadState, address)))
    }

    /// Speculates that the thread holds the lock just as many times as it does now.
    fn change_thin_depth(&mut self, object: Value, from: u32, to: u32) {
        let owner = self.builder.thread_word(offset_of!(ThreadState, thin_lock));
        let [expected, new] = [from, to].map(|depth| match depth.checked_sub(1) {
            None => self.builder.int(0),
            Some(extra) => {
                self.builder.with_literal(Binary::Add, owner, (extra * THIN_RECURSION).into())
            }
        });
        self.builder.compare_and_swap(LOCK_WORD, object, expected, new);
    }
}
