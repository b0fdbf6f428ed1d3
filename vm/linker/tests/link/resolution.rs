//! What references resolve to. The rules themselves are tested in `fulmar-resolution`.

use dexfmt::{InvokeKind, Mutf8};
use fulmar_linker::{Alone, look_up_field, look_up_method, select, select_super};
use fulmar_object::{Kind, Role};

use crate::program::{Program, failure, method_reference};

#[test]
fn a_field_is_matched_by_name_and_type() {
    let program = Program::new(&["A { f:I }", "B extends A { f:J }"]);
    let owner = |member| program.resolve_field("B", member).map(|it| it.class().to_string());
    assert_eq!([owner("f:I").unwrap(), owner("f:J").unwrap()], ["A", "B"]);
    assert_eq!(failure(owner("f:Z")), (Kind::NoSuchField, "f".into()));
}

#[test]
fn an_interface_comes_before_a_superclass_that_also_has_it() {
    let program = Program::new(&[
        "interface I { static f:I }",
        "A implements I { static f:I }",
        "B extends A implements I",
        "C extends A",
    ]);
    let owner = |class| program.resolve_field(class, "f:I").unwrap().class().to_string();
    assert_eq!(["B", "C"].map(owner), ["I", "A"]);
}

#[test]
fn a_method_is_matched_by_its_whole_signature_and_remembered() {
    let program = Program::new(&["A { m(I)V, <init>()V }", "B extends A { m(I)I, m(J)V }"]);
    let (file, index) = method_reference("B", "m(I)V");
    let method = program.linker.resolve_method(&mut Alone, file, index).unwrap();
    assert!(method == program.method("A", "m") && file.resolved_method(index) == Some(method));
    let missing = failure(program.resolve_method("B", "<init>()V"));
    assert_eq!(missing, (Kind::NoSuchMethod, "'void B.<init>()'".into()));
}

#[test]
fn a_call_through_an_interface_needs_that_very_interface() {
    let program = Program::new(&[
        "interface I { public abstract m()V }",
        "interface J implements I",
        "A implements I { public m()V }",
        "B extends A implements J",
    ]);
    let method = program.resolve_method("J", "m()V").unwrap();
    let call = |class| select(InvokeKind::Interface, method, program.load(class));
    assert_eq!(call("B").unwrap().to_string(), "A.m");
    assert_eq!(failure(call("A")).0, Kind::IncompatibleClassChange);
}

#[test]
fn only_a_virtual_call_runs_an_implementation_that_is_not_public() {
    let program =
        Program::new(&["interface I { public m()V }", "A { m()V }", "B extends A implements I"]);
    let call = |kind| select(kind, program.method("I", "m"), program.load("B"));
    assert_eq!(call(InvokeKind::Virtual).unwrap().to_string(), "A.m");
    assert_eq!(failure(call(InvokeKind::Interface)), (Kind::IllegalAccess, "'void B.m()'".into()));
}

#[test]
fn rival_defaults_resolve_and_fail_to_run() {
    let program = Program::new(&[
        "interface I { public m()V }",
        "interface J { public m()V }",
        "A implements I J",
    ]);
    let method = program.resolve_method("A", "m()V").unwrap();
    assert_eq!(
        failure(program.linker.verification.prepare(method)).0,
        Kind::IncompatibleClassChange
    );
}

#[test]
fn a_super_call_starts_above_the_caller() {
    let program = Program::new(&[
        "interface I { public inherited()V, public disputed()V }",
        "interface J implements I",
        "interface K { public disputed()V }",
        "A implements J { m()V }",
        "B extends A implements K { private m()V }",
        "C extends B implements J { m()V }",
    ]);
    let call = |named, member| {
        let (file, index) = method_reference(named, member);
        assert!(select_super(file, index, program.load("C")).is_none());
        program.linker.resolve_method(&mut Alone, file, index).unwrap();
        select_super(file, index, program.load("C")).unwrap()
    };
    assert_eq!(call("A", "m()V").to_string(), "B.m");
    assert!(call("J", "inherited()V") == program.method("I", "inherited"));
    assert!(call("A", "disputed()V").role() == Role::Conflict);
}

#[test]
fn a_look_up_by_name_passes_over_what_the_kernel_adds() {
    let program =
        Program::new(&["A { f:I, m(I)V, m(J)V }", "B extends A { injected f:I, injected m(J)V }"]);
    let class = program.load("B");
    let method = |descriptor| look_up_method(class, Mutf8(b"m"), Mutf8(descriptor));
    assert_eq!(method(b"(J)V").unwrap().quoted(), "'void A.m(long)'");
    assert!(method(b"(J)I").is_none());
    assert_eq!(look_up_field(class, Mutf8(b"f"), Mutf8(b"I")).unwrap().class().to_string(), "A");
}
