//! Which member a reference means, which method a call runs, and who may use it.
//!
//! These are the rules of the Java Virtual Machine Specification (JVMS), written once for the
//! linker, the verifier, method handles and the packer. Each holds classes in its own way, and
//! describes them through [`Hierarchy`].
//!
//! | Rule | JVMS | Function |
//! |---|---|---|
//! | Field resolution | 5.4.3.2 | [`resolve_field`] |
//! | Method resolution | 5.4.3.3, 5.4.3.4 | [`resolve_method`], [`maximally_specific`] |
//! | Access control | 5.4.4 | [`is_class_accessible`], [`member_access`] |
//! | Overriding | 5.4.5 | [`is_overridable_from`], [`overriders`] |
//! | Method selection | 5.4.6 | [`select`] |
//! | Calls through `super` | 6.5, `invokespecial` | [`select_super`] |
//! | Signature-polymorphic methods | 2.9.3 | [`polymorphic_return_type`] |
//!
//! A rule concerns one name and descriptor at a time, and never looks at them. Its argument
//! `declared` gives the member with that name and descriptor that a class itself declares, if any.

#![forbid(unsafe_code)]

mod access;
mod found;
mod hierarchy;
mod polymorphic;
mod resolve;
mod select;

pub use access::{Access, is_class_accessible, is_same_package, member_access};
pub use found::{Declaration, Found};
pub use hierarchy::Hierarchy;
pub use polymorphic::polymorphic_return_type;
pub use resolve::{
    is_virtual, maximally_specific, resolve_field, resolve_in_classes, resolve_method,
};
pub use select::{
    is_overridable_from, is_overridable_from_anywhere, overriders, select, select_in_classes,
    select_super,
};
