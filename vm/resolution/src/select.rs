//! Selection: from the method that a call has resolved to, to the one that it runs.

use dexfmt::AccessFlags;

use crate::access::is_same_package;
use crate::found::{Declaration, Found};
use crate::hierarchy::Hierarchy;
use crate::resolve::{is_virtual, resolve_method, search_interfaces};

/// Whether a virtual method with `access` can be overridden in any package.
#[inline]
pub fn is_overridable_from_anywhere(access: AccessFlags) -> bool {
    access.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
}

/// Whether a virtual method of the class `subclass` directly overrides one with `access` in the
/// class `owner`. Both classes are given as descriptors.
///
/// A method that does not may still override it through a third: see [`overriders`].
#[inline]
pub fn is_overridable_from(subclass: &[u8], owner: &[u8], access: AccessFlags) -> bool {
    is_virtual(access) && (is_overridable_from_anywhere(access) || is_same_package(subclass, owner))
}

/// A class's method `resolved`, and then each that overrides it on the way down to `receiver`.
///
/// Overriding is transitive. If `p.A.m` is package-private and `p.B.m` overrides it as public, then
/// `q.C.m` overrides both.
pub fn overriders<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    receiver: H::Class,
    resolved: Declaration<H::Class, M>,
    mut declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Vec<Declaration<H::Class, M>> {
    let below: Vec<_> =
        hierarchy.lineage(receiver).take_while(|&it| it != resolved.class).collect();
    let mut found = vec![resolved];
    for &class in below.iter().rev() {
        let Some(method) = declared(class).filter(|it| is_virtual(it.access)) else { continue };
        let subclass = hierarchy.descriptor(class);
        if (found.iter())
            .any(|it| is_overridable_from(subclass, hierarchy.descriptor(it.class), it.access))
        {
            found.push(method);
        }
    }
    found
}

/// What a virtual or an interface call of `resolved` runs on an instance of `receiver`.
///
/// The method may be abstract. It may also not be public, which an interface call must refuse.
pub fn select<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    receiver: H::Class,
    resolved: Declaration<H::Class, M>,
    mut declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Found<H::Class, M> {
    if !is_overridable_from_anywhere(resolved.access) {
        let lowest = overriders(hierarchy, receiver, resolved, declared).pop();
        return Found::Declared(lowest.unwrap_or(resolved));
    }
    match select_in_classes(hierarchy, receiver, &mut declared) {
        Some(method) => Found::Declared(method),
        None => search_interfaces(hierarchy, receiver, declared),
    }
}

/// The first step of [`select`] for a public or protected method, which leaves out the
/// superinterfaces.
pub fn select_in_classes<H: Hierarchy, M>(
    hierarchy: &H,
    receiver: H::Class,
    declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Option<Declaration<H::Class, M>> {
    hierarchy.lineage(receiver).filter_map(declared).find(|method| is_virtual(method.access))
}

/// What `invoke-super` runs in code of the class `caller`, when its reference names `named`.
///
/// Unless that is an interface, the search starts at the caller's own superclass, whichever class is
/// named. Overriding plays no part: the nearest instance method counts, whatever its access.
pub fn select_super<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    caller: H::Class,
    named: H::Class,
    mut declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Found<H::Class, M> {
    let superclass = hierarchy.superclass(caller).filter(|_| !hierarchy.is_interface(named));
    resolve_method(hierarchy, superclass.unwrap_or(named), |class| {
        declared(class).filter(|method| !method.access.contains(AccessFlags::STATIC))
    })
}
