//! What the rules need to know about classes.

use dexfmt::AccessFlags;

/// A set of classes and interfaces, with their supertypes.
pub trait Hierarchy {
    type Class: Copy + PartialEq;

    /// As in `Ljava/lang/String;`.
    fn descriptor(&self, class: Self::Class) -> &[u8];

    fn access(&self, class: Self::Class) -> AccessFlags;

    /// `Object` for an interface or an array. Following it must come to an end.
    fn superclass(&self, class: Self::Class) -> Option<Self::Class>;

    /// The interfaces that the class itself names, in order.
    fn direct_interfaces(&self, class: Self::Class) -> impl Iterator<Item = Self::Class>;

    /// Every interface that the class implements or extends, however indirectly, once each.
    fn all_interfaces(&self, class: Self::Class) -> impl Iterator<Item = Self::Class> {
        let mut found = Vec::new();
        self.lineage(class).for_each(|class| add_interfaces(self, class, &mut found));
        found.into_iter()
    }

    /// Whether `ancestor` is the class or one of its superclasses.
    fn extends(&self, class: Self::Class, ancestor: Self::Class) -> bool {
        self.lineage(class).any(|it| it == ancestor)
    }

    /// The class, and then its superclasses from the nearest.
    fn lineage(&self, class: Self::Class) -> impl Iterator<Item = Self::Class> {
        std::iter::successors(Some(class), |&class| self.superclass(class))
    }

    fn is_interface(&self, class: Self::Class) -> bool {
        self.access(class).contains(AccessFlags::INTERFACE)
    }
}

/// Appends the direct interfaces of `class`, each followed by its own, unless `found` has them.
///
/// It does not recurse, since a damaged file may have a hierarchy of any depth.
pub(crate) fn add_interfaces<H: Hierarchy + ?Sized>(
    hierarchy: &H,
    mut class: H::Class,
    found: &mut Vec<H::Class>,
) {
    let mut waiting = Vec::new();
    loop {
        let first = waiting.len();
        hierarchy.direct_interfaces(class).for_each(|interface| waiting.push(interface));
        waiting[first..].reverse();
        match std::iter::from_fn(|| waiting.pop()).find(|it| !found.contains(it)) {
            Some(next) => class = next,
            None => return,
        }
        found.push(class);
    }
}
