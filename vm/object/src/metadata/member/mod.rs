//! Fields and methods.

mod code;
mod field;
mod method;
mod origin;
mod signature;

pub use code::CodePtr;
pub use field::{Field, storage_size};
pub(crate) use method::NO_VTABLE_INDEX;
pub use method::{Method, MethodState};
pub(crate) use origin::Origin;
pub use origin::Role;
pub use signature::{FieldSignature, Selector, Signature, TypeName};
