//! Finding classes, and refusing definitions that the rest of the VM could not rely on.

use dexfmt::AccessFlags;
use dexfmt::model::{Code, Insn, Operand};
use fulmar_linker::{Alone, Host};
use fulmar_object::{Fault, Kind, Method};

use crate::program::{Program, class, failure, written};

/// Why the class `A` is refused.
fn refusal(lines: &[&str]) -> (Kind, String) {
    failure(Program::new(lines).try_load("A"))
}

#[test]
fn a_class_is_linked_once_and_after_its_supertypes() {
    let files = [class("A extends B implements I"), class("B"), class("interface I")];
    let program = Program::of_files(files.map(|class| written(&[class])).into());
    let class = program.load("A");
    assert_eq!(program.linker.metadata.class_count(), 4);
    assert!(class.is_subtype_of(program.load("B")) && class.is_subtype_of(program.load("I")));
    assert!(program.load("A") == class);
    assert_eq!(program.linker.metadata.class_count(), 4);
}

#[test]
fn arrays_are_subtypes_as_their_components_are() {
    let program = Program::new(&["A", "B extends A"]);
    let find = |name: &str| program.linker.find_class(&mut Alone, name.as_bytes()).unwrap();
    let is_subtype = |a, b| find(a).unwrap().is_subtype_of(find(b).unwrap());
    assert!(is_subtype("[[LB;", "[[LA;") && is_subtype("[[I", "[Ljava/lang/Object;"));
    assert!(!is_subtype("[[LA;", "[[LB;") && !is_subtype("[I", "[Ljava/lang/Object;"));
    assert!(find(&format!("{}I", "[".repeat(255))).is_some());
    for name in ["[V", "[LC;", "Q", "", &format!("{}I", "[".repeat(256))] {
        assert!(find(name).is_none(), "{name}");
    }
}

#[test]
fn a_missing_supertype_is_named() {
    assert_eq!(refusal(&["A extends p/B"]), (Kind::NoClassDefFound, "p/B".into()));
    assert_eq!(refusal(&["A implements I"]), (Kind::NoClassDefFound, "I".into()));
}

#[test]
fn a_class_that_is_its_own_supertype_is_refused_every_time() {
    // The writer refuses a circle within one file.
    for lines in
        [["A extends B", "B extends A"], ["interface A implements B", "interface B implements A"]]
    {
        let program = Program::of_files(lines.map(|line| written(&[class(line)])).into());
        for name in ["A", "B", "A"] {
            assert_eq!(failure(program.try_load(name)), (Kind::ClassCircularity, name.into()));
        }
    }
}

#[test]
fn supertypes_must_be_of_the_right_kind() {
    for (lines, problem) in [
        (["A extends B", "interface B"], "has interface B as super class"),
        (["A extends B", "final B"], "cannot inherit from final class B"),
        (["A implements B", "B"], "can not implement B, because it is not an interface"),
        (["unpermitted A extends B", "B"], "is not permitted by its sealed supertype"),
        (["A extends B { m()V }", "B { final m()V }"], "overrides final method B.m"),
    ] {
        assert_eq!(refusal(&lines), (Kind::IncompatibleClassChange, format!("class A {problem}")));
    }
}

#[test]
fn only_the_library_may_extend_a_hidden_class() {
    let expected = (Kind::IllegalAccess, "class A cannot access its superclass p.B".into());
    assert_eq!(refusal(&["A extends p/B", "p/B"]), expected);
    assert!(Program::new(&["library A extends p/B", "p/B"]).try_load("A").is_ok());
}

#[test]
fn an_interface_promises_no_layout() {
    let (kind, message) = refusal(&["interface A { count:I }"]);
    assert_eq!(
        (kind, message.ends_with("has the instance field count")),
        (Kind::ClassFormat, true)
    );
    let (kind, message) = refusal(&["interface A extends B", "B"]);
    assert_eq!(
        (kind, message.ends_with("extend only java.lang.Object")),
        (Kind::ClassFormat, true)
    );
}

#[test]
fn a_method_has_code_unless_it_is_abstract_or_native() {
    let items = vec![Insn::new(dexfmt::Opcode::ReturnVoid, [], Operand::None).into()];
    let code = Code { registers: 1, items, ..Code::default() };
    for (access, code, problem) in [
        (AccessFlags::PUBLIC, None, "has no code for m"),
        (AccessFlags::ABSTRACT, Some(code), "has code for the abstract or native method m"),
    ] {
        let mut class = class("A { m()V }");
        (class.methods[0].access, class.methods[0].code) = (access, code);
        let outcome = Program::of_classes(vec![class]).try_load("A");
        assert_eq!(failure(outcome), (Kind::ClassFormat, format!("class A {problem}")));
    }
}

#[test]
fn a_flipped_bit_is_refused_or_harmless() {
    let lines = [
        "interface I { public m()V, public static f:I }",
        "B { m()V, f:J, static s:LB; }",
        "A extends B implements I { public m()V, <init>(I)V, g:[I }",
    ];
    let intact = written(&lines.map(class));
    let mut refusals = 0;
    for at in (0..intact.len()).step_by(5) {
        let mut bytes = intact.clone();
        bytes[at] ^= 1 << (at % 3);
        if dexfmt::Dex::parse(&bytes).is_ok() {
            refusals += usize::from(Program::of_files(vec![bytes]).try_load("A").is_err());
        }
    }
    assert!(refusals > 5, "{refusals}");
}

/// A thread whose stack has room for a few classes.
struct Shallow(std::cell::Cell<u32>);

impl Host for Shallow {
    fn is_stack_full(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) == 0
    }

    fn blocking(&mut self, wait: &(dyn Fn() + Sync)) {
        wait();
    }

    fn note_overridden(&mut self, _: &'static Method) {}
}

#[test]
fn a_class_that_overflowed_the_stack_can_be_loaded_later() {
    let program = Program::new(&["A extends B", "B extends C", "C"]);
    let outcome = program.linker.load_class(&mut Shallow(2.into()), b"LA;");
    assert!(matches!(outcome, Err(Fault::StackOverflow)));
    assert_eq!(program.load("A").superclasses().count(), 3);
}
