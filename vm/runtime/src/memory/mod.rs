//! Memory below 4 GiB, where an address fits a dex register on every target, and how much of it
//! the device can give.

pub mod arena;
pub mod budget;
pub mod device;
pub mod fallible;
mod low;
pub mod native;
mod region;

pub use low::{Low, LowCell, address_of, pointer};
pub use region::{Region, page_size};
