//! Fields and methods.

mod code;
mod field;
mod method;
mod signature;

pub use code::CodePtr;
pub use field::{Field, storage_size};
pub(crate) use method::NO_VTABLE_INDEX;
pub use method::{Method, MethodState, Role};
pub use signature::{Selector, Signature};
