//! Resolution: from a reference, which names a class, to the declaration that it means.

use dexfmt::AccessFlags;

use crate::found::{Declaration, Found};
use crate::hierarchy::{Hierarchy, add_interfaces};

/// Searches the class, then its interfaces depth first, and then its superclass in the same way.
pub fn resolve_field<H: Hierarchy, Field>(
    hierarchy: &H,
    named: H::Class,
    mut declared: impl FnMut(H::Class) -> Option<Field>,
) -> Option<Field> {
    let mut interfaces = Vec::new();
    hierarchy.lineage(named).find_map(|class| {
        declared(class).or_else(|| {
            let searched = interfaces.len();
            add_interfaces(hierarchy, class, &mut interfaces);
            interfaces[searched..].iter().find_map(|&interface| declared(interface))
        })
    })
}

/// `named` may be a class or an interface. A superclass's constructor is not found, since no
/// instruction may call it so.
pub fn resolve_method<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    named: H::Class,
    mut declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Found<H::Class, M> {
    match resolve_in_classes(hierarchy, named, &mut declared) {
        Some(method)
            if method.class == named || !method.access.contains(AccessFlags::CONSTRUCTOR) =>
        {
            Found::Declared(method)
        }
        _ => search_interfaces(hierarchy, named, declared),
    }
}

/// The declaration whose access is checked: the first step of [`resolve_method`]. It leaves out the
/// superinterfaces, since all that they pass on is public.
pub fn resolve_in_classes<H: Hierarchy, M>(
    hierarchy: &H,
    named: H::Class,
    declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Option<Declaration<H::Class, M>> {
    let method = hierarchy.lineage(named).find_map(declared)?;
    let is_public = method.access.contains(AccessFlags::PUBLIC);
    let is_static = method.access.contains(AccessFlags::STATIC);
    // An interface has only the public instance methods of `Object`, and so lacks `clone`.
    let is_inherited = is_public && !is_static || !hierarchy.is_interface(named);
    (method.class == named || is_inherited).then_some(method)
}

pub(crate) fn search_interfaces<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    class: H::Class,
    declared: impl FnMut(H::Class) -> Option<Declaration<H::Class, M>>,
) -> Found<H::Class, M> {
    maximally_specific(hierarchy, hierarchy.all_interfaces(class).filter_map(declared))
}

/// Of the methods with one name and descriptor that some interfaces declare, those that are
/// inherited and that no other overrides.
pub fn maximally_specific<H: Hierarchy, M: Copy>(
    hierarchy: &H,
    methods: impl Iterator<Item = Declaration<H::Class, M>>,
) -> Found<H::Class, M> {
    let mut maximal: Vec<Declaration<H::Class, M>> = Vec::new();
    let extends = |lower, upper| hierarchy.all_interfaces(lower).any(|it| it == upper);
    for method in methods.filter(|method| is_virtual(method.access)) {
        if !maximal.iter().any(|other| extends(other.class, method.class)) {
            maximal.retain(|other| !extends(method.class, other.class));
            maximal.push(method);
        }
    }
    Found::Inherited(maximal)
}

/// Whether a method takes part in overriding, so that the receiver's class chooses the code.
#[inline]
pub fn is_virtual(access: AccessFlags) -> bool {
    !access.intersects(AccessFlags::STATIC | AccessFlags::PRIVATE | AccessFlags::CONSTRUCTOR)
}
