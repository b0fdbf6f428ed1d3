use fulmar_resolution::{overriders, select, select_super};

use crate::classes::{Classes, Name, outcome};

/// What a call of the method of `owner` runs on a `receiver`.
fn call(owner: Name, receiver: Name, lines: &[&'static str]) -> Name {
    let classes = Classes::new(lines);
    outcome(select(&classes, receiver, classes.member(owner), classes.declared()))
}

fn super_call(caller: Name, named: Name, lines: &[&'static str]) -> Name {
    let classes = Classes::new(lines);
    outcome(select_super(&classes, caller, named, classes.declared()))
}

#[test]
fn the_lowest_override_runs() {
    let lines = ["p/A { protected }", "q/B : p/A { public }", "r/C : q/B", "r/D : r/C { public }"];
    assert_eq!(["p/A", "r/C", "r/D"].map(|it| call("p/A", it, &lines)), ["p/A", "q/B", "r/D"]);
}

#[test]
fn private_and_static_methods_neither_override_nor_are_overridden() {
    for lower in ["B : A { private }", "B : A { public static }"] {
        assert_eq!(call("A", "B", &["A { public }", lower]), "A");
        assert_eq!(call("A", "B", &["A {}", lower]), "A");
    }
    assert_eq!(call("A", "B", &["A { private }", "B : A { public }"]), "A");
}

#[test]
fn a_package_private_method_is_overridden_only_in_its_package() {
    let lines = ["p/A {}", "q/B : p/A { public }", "p/C : q/B {}"];
    assert_eq!(call("p/A", "q/B", &lines), "p/A");
    assert_eq!(call("p/A", "p/C", &lines), "p/C");
    assert_eq!(call("p/A", "p/q/B", &["p/A {}", "p/q/B : p/A {}"]), "p/A");
}

#[test]
fn overriding_is_transitive() {
    let lines = ["p/A {}", "q/B : p/A {}", "p/C : q/B { protected }", "r/D : p/C { public }"];
    assert_eq!(call("p/A", "r/D", &lines), "r/D");
    assert_eq!(call("q/B", "r/D", &lines), "q/B");
    let classes = Classes::new(&lines);
    let chain = overriders(&classes, "r/D", classes.member("p/A"), classes.declared());
    assert_eq!(chain, ["p/A", "p/C", "r/D"].map(|it| classes.member(it)));
}

#[test]
fn a_narrower_override_does_not_shield_a_public_method() {
    let lines = ["p/A { public }", "p/B : p/A {}", "q/C : p/B { public }"];
    assert_eq!(call("p/A", "q/C", &lines), "q/C");
    assert_eq!(call("p/B", "q/C", &lines), "p/B");
}

#[test]
fn a_virtual_method_of_any_superclass_comes_before_a_default() {
    let with = |parent| call("I", "C", &["interface I { public }", "C : p/B I", parent]);
    assert_eq!(with("p/B { public abstract }"), "p/B");
    assert_eq!(with("p/B {}"), "p/B");
    assert_eq!(with("p/B { private }"), "I");
    assert_eq!(with("p/B { public static }"), "I");
}

#[test]
fn the_receiver_decides_between_defaults() {
    let lines = [
        "interface I { public }",
        "interface J : I { public }",
        "interface K { public }",
        "A : I",
        "B : A J",
        "C : B K",
    ];
    assert_eq!(["A", "B", "C"].map(|it| call("I", it, &lines)), ["I", "J", "conflict"]);
}

#[test]
fn a_super_call_starts_above_the_caller_whichever_class_it_names() {
    let lines = ["A { public }", "B : A { public }", "C : B { public }"];
    assert_eq!(["A", "B", "C"].map(|named| super_call("C", named, &lines)), ["B"; 3]);
}

#[test]
fn a_super_call_takes_the_nearest_instance_method() {
    let with = |middle| super_call("p/C", "p/A", &["p/A {}", middle, "p/C : q/B"]);
    assert_eq!(with("q/B : p/A {}"), "q/B");
    assert_eq!(with("q/B : p/A { private }"), "q/B");
    assert_eq!(with("q/B : p/A { static }"), "p/A");
}

#[test]
fn a_super_call_that_names_an_interface_starts_there() {
    let lines = ["C : B J { public }", "B { public }", "interface J : I", "interface I { public }"];
    assert_eq!(super_call("C", "J", &lines), "I");
}
