//! Low memory that is never freed, for metadata.

use std::alloc::Layout;
use std::ops::Range;
use std::ptr::NonNull;

use crate::sync::Mutex;
use crate::{Region, fatal, pointer};

/// Chunks grow with the arena, since strict overcommit charges for one whether it is used or not.
const CHUNK_SIZES: Range<usize> = 48 << 10..256 << 10;

/// What it has handed out outlives it.
#[derive(Default)]
pub struct Arena(Mutex<Chunk>);

#[derive(Default)]
struct Chunk {
    next: u32,
    end: u32,
    used: u64,
}

impl Arena {
    /// One that starts by handing out these addresses.
    ///
    /// # Safety
    /// They are zeroed and writable, and nothing else uses them for as long as the arena's values are used.
    pub unsafe fn within(addresses: Range<u32>) -> Self {
        Self(Mutex::new(Chunk { next: addresses.start, end: addresses.end, used: 0 }))
    }

    /// Where the next value may go.
    pub fn next_address(&self) -> u32 {
        self.0.lock().next
    }

    /// Fresh zeroed memory.
    pub fn zeroed(&self, layout: Layout) -> NonNull<u8> {
        let mut chunk = self.0.lock();
        let mut start = chunk.next.next_multiple_of(layout.align() as u32);
        if chunk.end.saturating_sub(start) as usize <= layout.size() {
            let usual = (chunk.used as usize / 2).clamp(CHUNK_SIZES.start, CHUNK_SIZES.end);
            let region = Region::reserve(layout.size().max(usual)).unwrap_or_else(|error| {
                fatal(format_args!("no memory is left for classes: {error}"))
            });
            chunk.end = region.end();
            start = region.leak();
        }
        chunk.next = start + layout.size() as u32;
        chunk.used += layout.size() as u64;
        NonNull::new(pointer(start)).expect("nothing is mapped at zero")
    }

    pub fn keep<T>(&self, value: T) -> &'static T {
        let place = self.zeroed(Layout::new::<T>()).cast();
        // SAFETY: the memory is fresh, has the value's layout, and is never freed.
        unsafe {
            place.write(value);
            place.as_ref()
        }
    }

    pub fn keep_all<T>(&self, mut values: Vec<T>) -> &'static [T] {
        let (start, count) =
            (self.zeroed(Layout::for_value(&*values)).cast().as_ptr(), values.len());
        // SAFETY: the values move to fresh memory of their own layout, which is never freed.
        unsafe {
            values.set_len(0);
            std::ptr::copy_nonoverlapping(values.as_ptr(), start, count);
            std::slice::from_raw_parts(start, count)
        }
    }

    pub fn keep_aligned(&self, bytes: &[u8], alignment: usize) -> &'static [u8] {
        let layout = Layout::from_size_align(bytes.len(), alignment).expect("it is a power of two");
        let start = self.zeroed(layout).as_ptr();
        // SAFETY: the memory is fresh, has room for them, and is never freed.
        unsafe {
            std::ptr::copy_nonoverlapping(bytes.as_ptr(), start, bytes.len());
            std::slice::from_raw_parts(start, bytes.len())
        }
    }

    pub fn used_bytes(&self) -> u64 {
        self.0.lock().used
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Low;

    #[test]
    fn values_are_low_and_aligned() {
        let arena = Arena::default();
        let (byte, long) = (arena.keep(7u8), arena.keep(u64::MAX));
        let large = arena.keep_all(vec![3u32; CHUNK_SIZES.end]);
        assert_eq!(arena.used_bytes(), 9 + 4 * CHUNK_SIZES.end as u64);

        assert_eq!(Low::new(long).address() % 8, 0);
        assert_eq!((*byte, *long, large[CHUNK_SIZES.end - 1]), (7, u64::MAX, 3));
    }
}
