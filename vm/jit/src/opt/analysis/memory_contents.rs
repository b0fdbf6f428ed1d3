//! Which values are known to be in which fields and elements.

use super::alias::MemoryRef;
use crate::ir::*;
use heapless::Vec;

#[derive(Clone, Copy)]
pub(crate) struct Content {
    pub at: MemoryRef,
    pub value: Value,
    /// The instruction that wrote it, if this trace did.
    pub store: Value,
}

pub(crate) struct MemoryContents {
    /// The oldest first. It is the one forgotten when there is no room.
    contents: Vec<Content, 48>,
    /// The last instruction that may have looked at the heap, apart from those that exit.
    pub last_reader: Value,
}

impl MemoryContents {
    pub const fn new() -> Self {
        Self { contents: Vec::new(), last_reader: Value::NONE }
    }

    pub fn clear(&mut self) {
        self.contents.clear();
        self.last_reader = Value::NONE;
    }

    pub fn find(&self, at: MemoryRef) -> Option<&Content> {
        let key = |at: &MemoryRef| (at.access.offset, at.object, at.index);
        self.contents.iter().rfind(|content| key(&content.at) == key(&at))
    }

    pub fn remember(&mut self, at: MemoryRef, value: Value, store: Value) {
        if self.contents.is_full() {
            self.contents.remove(0);
        }
        _ = self.contents.push(Content { at, value, store });
    }

    pub fn forget(&mut self, is_stale: impl Fn(MemoryRef) -> bool) {
        self.contents.retain(|content| !is_stale(content.at));
    }
}
