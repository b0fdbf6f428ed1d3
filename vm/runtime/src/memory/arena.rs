//! Immortal low memory, for metadata.

use std::alloc::Layout;

use super::{Region, pointer};
use crate::launch::fatal;
use crate::sync::Mutex;

const CHUNK_SIZE: usize = 256 << 10;

struct Arena {
    next: u32,
    end: u32,
    used: u64,
}

static ARENA: Mutex<Arena> = Mutex::new(Arena { next: 0, end: 0, used: 0 });

/// The address of fresh zeroed memory.
pub fn zeroed(layout: Layout) -> u32 {
    let mut arena = ARENA.lock();
    let mut start = arena.next.next_multiple_of(layout.align() as u32);
    if arena.end.saturating_sub(start) as usize <= layout.size() {
        let chunk = Region::reserve(layout.size().max(CHUNK_SIZE))
            .unwrap_or_else(|error| fatal(format_args!("no memory is left for classes: {error}")));
        arena.end = chunk.end();
        start = chunk.leak();
    }
    arena.next = start + layout.size() as u32;
    arena.used += layout.size() as u64;
    start
}

pub fn keep<T>(value: T) -> &'static T {
    &keep_all(vec![value])[0]
}

pub fn keep_all<T>(mut values: Vec<T>) -> &'static [T] {
    let (start, count) = (pointer(zeroed(Layout::for_value(&*values))), values.len());
    // SAFETY: the values move to fresh memory of their own layout, which is never freed.
    unsafe {
        values.set_len(0);
        std::ptr::copy_nonoverlapping(values.as_ptr(), start, count);
        std::slice::from_raw_parts(start, count)
    }
}

pub fn used_bytes() -> u64 {
    ARENA.lock().used
}
