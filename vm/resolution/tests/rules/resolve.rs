use fulmar_resolution::{resolve_field, resolve_method};

use crate::classes::{Classes, Name, outcome};

fn field(named: Name, lines: &[&'static str]) -> Option<Name> {
    let classes = Classes::new(lines);
    resolve_field(&classes, named, classes.declared()).map(|field| field.class)
}

fn method(named: Name, lines: &[&'static str]) -> Name {
    let classes = Classes::new(lines);
    outcome(resolve_method(&classes, named, classes.declared()))
}

#[test]
fn a_field_is_sought_in_the_class_then_its_interfaces_then_its_superclass() {
    assert_eq!(field("C", &["C : B I {}", "B {}", "interface I {}"]), Some("C"));
    assert_eq!(field("C", &["C : B I", "B {}", "interface I {}"]), Some("I"));
    assert_eq!(field("C", &["C : B I", "B { private }", "interface I"]), Some("B"));
    assert_eq!(field("C", &["C : B I", "B", "interface I"]), None);
}

#[test]
fn an_interface_that_the_superclass_also_has_keeps_its_turn() {
    assert_eq!(field("C", &["C : B I", "B : I {}", "interface I {}"]), Some("I"));
    assert_eq!(field("C", &["C : B", "B : I {}", "interface I {}"]), Some("B"));
}

#[test]
fn interfaces_are_searched_depth_first() {
    let lines = ["C : I J", "interface I : K", "interface J {}", "interface K {}"];
    assert_eq!(field("C", &lines), Some("K"));
    let lines = ["C : I J K", "interface I : K", "interface J {}", "interface K {}"];
    assert_eq!(field("C", &lines), Some("K"));
}

#[test]
fn interfaces_in_a_circle_end_the_search() {
    let lines = ["C : I", "interface I : J", "interface J : I"];
    assert_eq!(field("C", &lines), None);
    assert_eq!(method("C", &lines), "none");
}

#[test]
fn any_method_of_a_superclass_comes_before_a_default() {
    for parent in ["B { public abstract }", "B { private }", "B { static }", "B {}"] {
        assert_eq!(method("C", &["C : B I", parent, "interface I { public }"]), "B");
    }
}

#[test]
fn constructors_are_not_inherited() {
    let lines = ["C : B", "B { public constructor }"];
    assert_eq!([method("B", &lines), method("C", &lines)], ["B", "none"]);
}

#[test]
fn an_interface_has_only_the_public_instance_methods_of_object() {
    let with = |object| method("I", &["interface I : J", "interface J { public }", object]);
    assert_eq!(with("Object { public }"), "Object");
    assert_eq!(with("Object { protected }"), "J");
    assert_eq!(with("Object { public static }"), "J");
}

#[test]
fn an_interface_keeps_its_static_and_private_methods_to_itself() {
    for interface in ["interface I { public static }", "interface I { private }"] {
        let lines = ["C : I", "interface J : I", interface];
        assert_eq!(["I", "J", "C"].map(|it| method(it, &lines)), ["I", "none", "none"]);
    }
    let lines = ["C : J", "interface J : I { private }", "interface I { public }"];
    assert_eq!(method("C", &lines), "I");
}

#[test]
fn the_most_specific_interface_wins_in_any_order() {
    for class in ["C : I J", "C : J I"] {
        for lower in ["interface J : I { public }", "interface J : I { public abstract }"] {
            assert_eq!(method("C", &[class, lower, "interface I { public }"]), "J");
        }
    }
}

#[test]
fn a_default_wins_over_unrelated_abstract_methods() {
    let lines = ["C : I J", "interface I { public abstract }", "interface J { public }"];
    assert_eq!(method("C", &lines), "J");
}

#[test]
fn unrelated_defaults_conflict() {
    let lines = ["C : B J", "B : I", "interface I { public }", "interface J { public }"];
    assert_eq!(method("C", &lines), "conflict");
}

#[test]
fn a_default_that_is_inherited_twice_is_no_conflict() {
    let lines = ["C : I J", "interface I : K", "interface J : K", "interface K { public }"];
    assert_eq!(method("C", &lines), "K");
}

#[test]
fn an_abstract_method_that_hides_a_rival_is_among_the_candidates() {
    let classes = Classes::new(&[
        "C : K J L",
        "interface K { public }",
        "interface J : K { public abstract }",
        "interface L { public }",
    ]);
    let found = resolve_method(&classes, "C", classes.declared());
    assert_eq!(found.candidates(), [classes.member("J"), classes.member("L")]);
    assert_eq!(outcome(found), "L");
}
