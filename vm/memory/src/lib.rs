//! The VM's lowest layer: memory below 4 GiB, where an address fits a dex register on every
//! target, how much of it the device can give, and locks.

mod arena;
mod budget;
pub mod device;
pub mod fallible;
mod fatal;
mod hash;
mod low;
pub mod native;
mod region;
mod side_table;
pub mod sync;

pub use arena::Arena;
pub use budget::{Budget, has_address_space};
pub use fatal::{fatal, halt, warn};
pub use hash::ShortHash;
pub use low::{Low, LowCell, LowSlice, address_of, pointer};
pub use region::{Region, advise_random, page_size, protect};
pub use side_table::SideTable;

/// Gives a value the life of the process, as the parts of a VM have.
pub fn immortal<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
