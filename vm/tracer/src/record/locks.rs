//! Locks. A thin one is a compare-and-swap, and any other that needs no waiting is a helper.

use std::mem::offset_of;

use fulmar_core::layout::{ObjectHeader, ThreadState, lock_word::THIN_RECURSION};
use fulmar_jit::{Access, Binary, Region, Type, Value, Width, helper};

use super::{Decline, Outcome, Recorder};
use fulmar_object::Object;
use fulmar_threads::{Mutator, monitor};

pub(super) const LOCK_WORD: Access =
    Access::new(Region::Lock, Width::Full, offset_of!(ObjectHeader, lock) as u32);

/// How many depths of re-entry are tried at one instruction, before the helper.
const MAX_GUESSES: u8 = 2;

extern "C" fn enter(thread: Mutator<'_>, object: Object<'_>) -> u32 {
    monitor::enter_uncontended(&thread, object).into()
}

extern "C" fn exit(thread: Mutator<'_>, object: Object<'_>) -> u32 {
    monitor::exit(&thread, object).is_ok().into()
}

impl Recorder<'_> {
    pub(super) fn monitor(&mut self, is_entering: bool) -> Outcome<()> {
        let (object, seen) = self.non_null(0)?;
        let retries = self.builder.retries();
        if retries > MAX_GUESSES || monitor::is_contended(self.cx, seen) {
            return Err(Decline::Rare);
        }
        if !is_entering && !monitor::is_held(self.cx, seen) {
            return Err(Decline::Throws);
        }
        match self.thin_depth(seen).filter(|_| retries < MAX_GUESSES) {
            Some(held) if is_entering => self.change_thin_depth(object, held, held + 1),
            Some(held) => self.change_thin_depth(object, held, held - 1),
            None => {
                let helper = if is_entering { helper!(enter, Any) } else { helper!(exit, Any) };
                let arguments = [self.current_thread()?, object];
                let succeeded = self.builder.call(helper, Some(Type::Int), &arguments);
                self.guard_address(false, succeeded, 0);
            }
        }
        Ok(())
    }

    /// For a helper that changes the runtime's own state, which `-Xjitverify` could not undo.
    pub(super) fn current_thread(&mut self) -> Outcome<Value> {
        if self.jit.options.verifies {
            return Err(Decline::Rare);
        }
        Ok(self.builder.thread_word(offset_of!(ThreadState, address)))
    }

    /// How many times this thread holds the lock, if the word says nothing else.
    fn thin_depth(&self, object: Object<'_>) -> Option<u32> {
        let word = object.lock_bits();
        let is_ours = word % THIN_RECURSION == self.cx.thin_lock();
        (word == 0 || is_ours && word < 64 * THIN_RECURSION).then(|| word.div_ceil(THIN_RECURSION))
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
