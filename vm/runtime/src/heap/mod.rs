//! The Java heap and its collector.
//!
//! The heap is one stretch of addresses. Old objects lie packed at the bottom, and young ones
//! above them, in the threads' allocation buffers. A collection marks what is live above some
//! address and slides it down: a young collection starts at the end of the old objects, a full
//! one at the bottom. Whatever survives is old.

mod allocate;
mod array;
mod bitmap;
mod cards;
mod check;
mod collect;
mod compact;
pub mod finalizers;
mod handle;
mod mark;
mod object;
mod pages;
mod place;
mod policy;
pub mod references;
pub mod roots;
mod stacks;

use std::io;
use std::num::NonZeroU32;
use std::sync::OnceLock;

use fulmar_core::layout::OBJECT_ALIGNMENT;

pub use allocate::Overdraft;
pub(crate) use allocate::retire_buffer;
pub(crate) use array::move_references;
pub use array::{Element, copy_array};
pub(crate) use cards::mark_card;
pub(crate) use check::stress;
pub use collect::{collect_all, collect_young, reclaim};
pub(crate) use handle::Locals;
pub use handle::{Handle, Local};
pub use object::{FieldOffset, Object, Slot};
pub use place::Place;

use crate::memory::{Region, budget, device};
use crate::sync::Mutex;
use bitmap::Bitmap;
use cards::Cards;
use policy::Policy;

/// Address space past the limit, for an [`Overdraft`] and for
/// [`Thread::allocate_in_headroom`](crate::thread::Thread).
const HEADROOM: u32 = 4 << 20;

struct Heap {
    space: Mutex<Space>,
    card_base: u32,
    /// Collect and check at every so many safepoints.
    stress_interval: Option<NonZeroU32>,
}

/// Its lock is never held across a safepoint.
struct Space {
    region: Region,
    /// Where the headroom starts.
    end: u32,
    /// Whether `-Xmx` set that. Then the heap takes its word, and not the budget's.
    has_chosen_limit: bool,
    /// The end of the pages that can be used.
    committed_end: u32,
    old_end: u32,
    /// The end of what has been handed out.
    top: u32,
    /// Where `top` may go before the next collection.
    young_end: u32,
    /// Everything from here on is known to be zero.
    touched_end: u32,
    bitmap: Bitmap,
    cards: Cards,
    policy: Policy,
    root_maps: stacks::Maps,
    stats: Stats,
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

pub struct Usage {
    pub used: u32,
    /// What can be used before the next collection.
    pub committed: u32,
    pub limit: u32,
}

static HEAP: OnceLock<Heap> = OnceLock::new();

/// Called once, before the first thread is made. `chosen_limit` is that of `-Xmx`.
pub fn start(chosen_limit: Option<u32>, stress_interval: Option<NonZeroU32>) -> io::Result<()> {
    let memory = budget::survey();
    let limit = chosen_limit.unwrap_or_else(|| policy::default_limit(memory, device::mappable()));
    let limit = limit - limit % OBJECT_ALIGNMENT;
    let region = Region::reserve_only((limit + HEADROOM) as usize)?;
    let start = region.start();
    let mut space = Space {
        end: start + limit,
        has_chosen_limit: chosen_limit.is_some(),
        committed_end: start,
        old_end: start,
        top: start,
        young_end: start,
        touched_end: start,
        bitmap: Bitmap::new(&region)?,
        cards: Cards::new(&region)?,
        policy: Policy::new(limit, memory),
        root_maps: stacks::Maps::default(),
        stats: Stats::default(),
        region,
    };
    if !space.open_young(OBJECT_ALIGNMENT) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    HEAP.get_or_init(|| Heap {
        card_base: space.cards.base(),
        space: Mutex::new(space),
        stress_interval,
    });
    Ok(())
}

fn heap() -> &'static Heap {
    HEAP.get().expect("the heap is made first")
}

pub(crate) fn card_base() -> u32 {
    heap().card_base
}

pub fn stats() -> Stats {
    let space = heap().space.lock();
    Stats { peak_bytes: space.stats.peak_bytes.max(space.used().into()), ..space.stats }
}

pub fn usage() -> Usage {
    let space = heap().space.lock();
    let limit = space.end - space.region.start();
    let committed = (space.young_end.max(space.top) - space.region.start()).min(limit);
    Usage { used: space.used().min(limit), committed, limit }
}

/// The addresses that have been handed out since the last collection.
pub(crate) fn young_range() -> std::ops::Range<u32> {
    let space = heap().space.lock();
    space.old_end..space.top
}

pub fn resident_bytes() -> u64 {
    heap().space.lock().region.resident_bytes()
}

impl Space {
    fn used(&self) -> u32 {
        self.top - self.region.start()
    }
}
