//! What a thread's latest searches for exception handlers have found.

use std::cell::Cell;

use fulmar_object::{Class, CodePtr};

const SIZE: usize = 16;

#[derive(Clone, Copy, Default)]
struct Search {
    /// The addresses of the instruction that threw, and of the exception's class.
    key: (u32, u32),
    handler: Option<CodePtr>,
}

/// Neither code nor classes are ever unloaded, so nothing in it goes stale.
#[derive(Default)]
pub struct HandlerCache([Cell<Search>; SIZE]);

impl HandlerCache {
    /// `Some(None)` if the method is known to have no handler for it.
    #[inline]
    pub fn get(&self, pc: CodePtr, class: &Class) -> Option<Option<CodePtr>> {
        let key = (pc.address(), class.address());
        Some(self.entry(key).get()).filter(|search| search.key == key).map(|search| search.handler)
    }

    pub fn insert(&self, pc: CodePtr, class: &Class, handler: Option<CodePtr>) {
        let key = (pc.address(), class.address());
        self.entry(key).set(Search { key, handler });
    }

    #[inline]
    fn entry(&self, (pc, class): (u32, u32)) -> &Cell<Search> {
        let hash = (pc ^ class).wrapping_mul(0x9e37_79b9);
        &self.0[(hash >> (u32::BITS - SIZE.ilog2())) as usize]
    }
}
