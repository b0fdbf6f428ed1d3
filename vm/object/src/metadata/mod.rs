//! Classes and their members, as linked. All are immortal, and lie at low addresses.

pub(crate) mod class;
mod dex_file;
mod dispatch;
pub(crate) mod member;

pub use class::{Class, ClassState, Initialization, ReferenceFields, Shape};
pub use dex_file::DexFile;
pub use member::{
    CodePtr, Field, FieldSignature, Method, MethodState, Role, Selector, Signature, TypeName,
    storage_size,
};
