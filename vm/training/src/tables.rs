//! What has been counted so far, by address.

use fulmar_object::{Class, CodePtr, Method};
use fulmar_reserve::Access;
use rustc_hash::FxHashMap;

use crate::site::{Callers, Seen, Site};

/// Tallies that have a context, in all: about 1.5 MB.
const MAX_CONTEXTS: usize = 30_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Passage {
    /// Into a method, whose first instruction it is.
    Entry,
    /// To a loop's header or to a handler.
    Arrival,
    /// Through a `const-string` or a `const-class`.
    Constant,
}

/// What is met for the first time counts at least once, so a count of zero only notes a use.
pub struct Tables {
    /// In order of first use.
    pub methods: Vec<&'static Method>,
    pub passages: FxHashMap<(CodePtr, Passage), u64>,
    pub sites: FxHashMap<CodePtr, Site>,
    /// Entries, by the method's first instruction and the address of the class being initialised.
    pub initializing: FxHashMap<(CodePtr, u32), (&'static Class, u64)>,
    pub accesses: Vec<Access>,
    room_for_contexts: usize,
}

impl Default for Tables {
    fn default() -> Self {
        let (methods, passages, sites, initializing, accesses) = Default::default();
        Self { methods, passages, sites, initializing, accesses, room_for_contexts: MAX_CONTEXTS }
    }
}

impl Tables {
    /// Says whether it is the first.
    pub fn pass(&mut self, pc: CodePtr, passage: Passage, times: u64) -> bool {
        let total = self.passages.entry((pc, passage)).or_default();
        std::mem::replace(total, (*total + times).max(1)) == 0
    }

    /// `initializing` is the class of the thread's innermost initialiser.
    pub fn enter(
        &mut self,
        method: &'static Method,
        pc: CodePtr,
        mut times: u64,
        initializing: Option<&'static Class>,
    ) {
        if self.pass(pc, Passage::Entry, times) {
            self.methods.push(method);
            times = times.max(1);
        }
        if let Some(class) = initializing.filter(|_| times != 0) {
            self.initializing.entry((pc, class.address())).or_insert((class, 0)).1 += times;
        }
    }

    pub fn observe(&mut self, pc: CodePtr, seen: Seen, times: u64, callers: &dyn Fn() -> Callers) {
        (self.sites.entry(pc))
            .and_modify(|site| site.count(seen, times, callers, &mut self.room_for_contexts))
            .or_insert(Site::Uniform(seen, times.max(1)));
    }

    /// There are at most as many as the program has classes and blocks, and each is slow itself.
    pub fn access(&mut self, access: Access) {
        if !self.accesses.iter().rev().any(|&other| other == access) {
            self.accesses.push(access);
        }
    }
}
