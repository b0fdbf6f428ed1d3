//! The heap's addresses, and how they are handed out.

use std::io;
use std::ops::Range;

use fulmar_memory::{Budget, Region, device, pointer};
use fulmar_object::initial::InitialObjects;

use crate::bitmap::Bitmap;
use crate::cards::Cards;
use crate::initial::InitialSpace;
use crate::policy::{self, Policy};
use fulmar_core::layout::OBJECT_ALIGNMENT;

/// Address space past the limit, for an [`Overdraft`] and for the objects that an exit rebuilds.
const HEADROOM: u32 = 4 << 20;

/// How far past its limit the heap goes for a thread that deals with an `OutOfMemoryError`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Overdraft {
    #[default]
    None = 0,
    /// To make the error, with its stack trace.
    Error = 64 << 10,
    /// To print an uncaught one. It is larger, since errors that a program keeps may have used the other.
    Report = 512 << 10,
}

/// Its lock is never held across a safepoint.
pub(crate) struct Space {
    pub region: Region,
    pub budget: &'static Budget,
    /// Where the headroom starts.
    pub end: u32,
    /// Whether `-Xmx` set that. Then the heap takes its word, and not the budget's.
    pub has_chosen_limit: bool,
    /// The end of the pages that can be used.
    pub committed_end: u32,
    pub old_end: u32,
    /// The end of what has been handed out.
    pub top: u32,
    /// Where `top` may go before the next collection.
    pub young_end: u32,
    /// Everything from here on is known to be zero.
    pub touched_end: u32,
    pub bitmap: Bitmap,
    pub cards: Cards,
    pub initial: InitialSpace,
    /// Whether it would rather be full than move an object.
    pub is_pinned: bool,
    pub policy: Policy,
    pub stats: Stats,
}

#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub collections: u64,
    pub full_collections: u64,
    /// Counts the whole of each allocation buffer that is in use.
    pub allocated_bytes: u64,
    pub max_pause_us: u64,
    pub total_pause_us: u64,
    /// After the last full collection.
    pub live_bytes: u64,
    pub peak_bytes: u64,
}

/// Memory for one thread, which zeroes it once it no longer holds up the others.
pub struct Grant {
    range: Range<u32>,
    dirty_end: u32,
}

impl Grant {
    /// # Safety
    /// There has been no collection since it was granted.
    pub(crate) unsafe fn zeroed(self) -> Range<u32> {
        let Self { range, dirty_end } = self;
        // SAFETY: the range is this thread's alone.
        unsafe { pointer::<u8>(range.start).write_bytes(0, (dirty_end - range.start) as usize) };
        range
    }
}

impl Space {
    pub fn new(
        budget: &'static Budget,
        chosen_limit: Option<u32>,
        initial: InitialObjects,
    ) -> io::Result<Self> {
        let memory = budget.survey();
        let limit =
            chosen_limit.unwrap_or_else(|| policy::default_limit(memory, device::mappable()));
        let limit = limit - limit % OBJECT_ALIGNMENT;
        let region = Region::reserve_only((limit + HEADROOM) as usize)?;
        let start = region.start();
        let cards = Cards::new(&region, initial.all())?;
        let mut space = Self {
            budget,
            end: start + limit,
            has_chosen_limit: chosen_limit.is_some(),
            committed_end: start,
            old_end: start,
            top: start,
            young_end: start,
            touched_end: start,
            bitmap: Bitmap::new(&region)?,
            initial: InitialSpace::new(initial, cards.barrier()),
            cards,
            is_pinned: false,
            policy: Policy::new(limit, memory),
            stats: Stats::default(),
            region,
        };
        if space.open_young(OBJECT_ALIGNMENT) {
            Ok(space)
        } else {
            Err(io::ErrorKind::OutOfMemory.into())
        }
    }

    pub fn used(&self) -> u32 {
        self.top - self.region.start()
    }

    /// At least `needed` bytes and at most `wanted`, if no collection is due.
    pub fn take(&mut self, needed: u32, wanted: u32) -> Option<Grant> {
        let size = wanted.min(self.young_end.saturating_sub(self.top));
        (size >= needed).then(|| self.grant(size))
    }

    /// Exactly `size` bytes, which may end up to `overdraft` past what the heap can have.
    pub fn overdraw(&mut self, size: u32, overdraft: Overdraft) -> Option<Grant> {
        let limit = self.region.start() + self.policy.capacity + overdraft as u32;
        self.top.checked_add(size).filter(|&end| end <= limit)?;
        self.take_headroom(size)
    }

    /// Exactly `size` bytes, whatever the limit.
    pub fn take_headroom(&mut self, size: u32) -> Option<Grant> {
        self.commit(self.top.checked_add(size)?).then(|| self.grant(size))
    }

    fn grant(&mut self, size: u32) -> Grant {
        let range = self.top..self.top + size;
        let dirty_end = self.touched_end.clamp(range.start, range.end);
        self.top = range.end;
        self.touched_end = self.touched_end.max(range.end);
        self.stats.allocated_bytes += u64::from(size);
        Grant { range, dirty_end }
    }
}
