//! The object model: what classes, members and objects are, but not how they come to exist.
//!
//! Metadata is of two kinds. A *record* ([`Class`], [`Method`], [`Field`]) is immutable, has the
//! same layout on every target, and holds only 32-bit addresses. What changes as a program runs
//! lies in *side tables*: a [`ClassState`] or a [`MethodState`] for each record, the static fields,
//! and the tables of a [`DexFile`].
//!
//! An [`Object`] borrows from a [`NoGc`], so it cannot be kept while the collector moves it. That
//! a reference has the Java type which its field or parameter declares is not Rust's to check: the
//! verifier proves it of programs, and the class library is trusted.

mod array;
pub mod define;
mod fault;
pub mod initial;
mod metadata;
mod object;

pub use array::Element;
pub use dexfmt::descriptor::source_name;
pub use fault::{Fault, Kind, Result};
pub use metadata::{
    Class, ClassState, CodePtr, DexFile, Field, FieldSignature, Initialization, Method,
    MethodState, ReferenceFields, Role, Selector, Shape, Signature, TypeName, storage_size,
};
pub use object::{FieldOffset, FieldType, NoGc, Object, Slot};
