//! Memory below 4 GiB, where an address fits a dex register on every target.

pub mod arena;
pub mod fallible;
mod low;
mod region;

pub use low::{Low, LowCell, address_of, pointer};
pub use region::{Region, page_size};
