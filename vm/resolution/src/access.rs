//! Access control. A program has one class loader, so a package is known by its name alone.

use dexfmt::AccessFlags;

use crate::found::Declaration;
use crate::hierarchy::Hierarchy;

/// Whether code may use a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Granted,
    /// It is private to another class. The caller knows the nests.
    IfNestmate,
    /// It is a protected instance member from another package. The receiver must be an instance
    /// of the accessing class, which the verifier checks (JVMS 4.10.1.8).
    OnOwnInstances,
    Denied,
}

/// Both are descriptors of classes.
pub fn is_same_package(a: &[u8], b: &[u8]) -> bool {
    package(a) == package(b)
}

fn package(descriptor: &[u8]) -> &[u8] {
    &descriptor[..descriptor.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}

/// Whether the class with the descriptor `accessor` may name `class`.
pub fn is_class_accessible<H: Hierarchy>(hierarchy: &H, accessor: &[u8], class: H::Class) -> bool {
    hierarchy.access(class).contains(AccessFlags::PUBLIC)
        || is_same_package(accessor, hierarchy.descriptor(class))
}

/// Whether code in `accessor` may use `member`, through a reference that names the class `named`.
pub fn member_access<H: Hierarchy, M>(
    hierarchy: &H,
    accessor: H::Class,
    named: H::Class,
    member: &Declaration<H::Class, M>,
) -> Access {
    let is = |flag| member.access.contains(flag);
    if is(AccessFlags::PUBLIC) || accessor == member.class {
        Access::Granted
    } else if is(AccessFlags::PRIVATE) {
        Access::IfNestmate
    } else if is_same_package(hierarchy.descriptor(accessor), hierarchy.descriptor(member.class)) {
        Access::Granted
    } else if !is(AccessFlags::PROTECTED) || !hierarchy.extends(accessor, member.class) {
        Access::Denied
    } else if is(AccessFlags::STATIC) {
        Access::Granted
    } else if hierarchy.extends(accessor, named) || hierarchy.extends(named, accessor) {
        Access::OnOwnInstances
    } else {
        Access::Denied
    }
}
