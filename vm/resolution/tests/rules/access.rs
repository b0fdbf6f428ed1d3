use fulmar_resolution::Access::{self, Denied, Granted, IfNestmate, OnOwnInstances};
use fulmar_resolution::{is_class_accessible, member_access};

use crate::classes::{Classes, Name};

/// `owner` is the line of `p/Owner`.
fn access(owner: &'static str, accessor: Name, named: Name) -> Access {
    let classes = Classes::new(&[
        owner,
        "p/Neighbour",
        "q/Stranger",
        "q/Child : p/Owner",
        "q/Sibling : p/Owner",
        "r/Grandchild : q/Child",
    ]);
    member_access(&classes, accessor, named, &classes.member("p/Owner"))
}

#[test]
fn each_modifier_admits_its_own_circle() {
    for (owner, expected) in [
        ("p/Owner { public }", [Granted, Granted, Granted, Granted]),
        ("p/Owner { protected }", [Granted, Granted, OnOwnInstances, Denied]),
        ("p/Owner { protected static }", [Granted, Granted, Granted, Denied]),
        ("p/Owner {}", [Granted, Granted, Denied, Denied]),
        ("p/Owner { private }", [Granted, IfNestmate, IfNestmate, IfNestmate]),
    ] {
        let accessors = ["p/Owner", "p/Neighbour", "q/Child", "q/Stranger"];
        assert_eq!(accessors.map(|it| access(owner, it, "p/Owner")), expected, "{owner}");
    }
}

#[test]
fn a_protected_instance_member_is_not_reached_through_a_sibling() {
    assert_eq!(access("p/Owner { protected }", "q/Child", "r/Grandchild"), OnOwnInstances);
    assert_eq!(access("p/Owner { protected }", "q/Child", "q/Sibling"), Denied);
    assert_eq!(access("p/Owner { protected static }", "q/Child", "q/Sibling"), Granted);
}

#[test]
fn a_class_is_accessible_if_public_or_in_the_same_package() {
    let classes = Classes::new(&["public p/Open", "p/Hidden", "Bare"]);
    let seen_by = |accessor: &[u8]| {
        ["p/Open", "p/Hidden", "Bare"].map(|it| is_class_accessible(&classes, accessor, it))
    };
    assert_eq!(seen_by(b"Lp/A;"), [true, true, false]);
    assert_eq!(seen_by(b"Lp/q/A;"), [true, false, false]);
    assert_eq!(seen_by(b"LA;"), [true, false, true]);
}
