use dexfmt::model::{Field, FieldRef, Label, Method};
use dexfmt::{AccessFlags, Condition, InvokeKind, Op};

use super::*;
use crate::stack::{Body, Insn, Shape};

const OBJECT: &str = "Ljava/lang/Object;";
const ELSE: Label = Label(1);

pub(super) fn id(method: &str) -> MethodRef {
    MethodRef::parse(method).unwrap()
}

fn call(method: &str) -> Insn {
    Insn::Invoke(InvokeKind::Static, id(method))
}

/// It returns after `insns`.
fn method(name: &str, access: AccessFlags, insns: impl IntoIterator<Item = Insn>) -> Method {
    let mut body = Body::from_iter(insns.into_iter().chain([Insn::Return]));
    while body.new_label() < ELSE {}
    crate::compile::method(id(name), access, body, &Default::default()).unwrap()
}

pub(super) fn function(name: &str, insns: impl IntoIterator<Item = Insn>) -> Method {
    method(name, AccessFlags::STATIC, insns)
}

pub(super) fn class(
    name: &str,
    superclass: &str,
    methods: impl IntoIterator<Item = Method>,
) -> Class {
    let mut class = Class::new(name.into(), AccessFlags::PUBLIC, Some(superclass.into()));
    class.methods.extend(methods);
    class
}

/// The entry, and the class `A` with the empty functions `yes` and `no`, a native `unknown`, the
/// static field `flag`, and `more`.
fn program(
    main: impl IntoIterator<Item = Insn>,
    more: impl IntoIterator<Item = Method>,
) -> Vec<Class> {
    let unknown =
        Method::new(id("LA;->unknown()I"), AccessFlags::STATIC | AccessFlags::NATIVE, None);
    let usual = [function("LA;->yes()V", []), function("LA;->no()V", []), unknown];
    let mut a = class("LA;", OBJECT, usual.into_iter().chain(more));
    a.fields.push(Field::new(flag(), AccessFlags::STATIC));
    vec![class(facts::ENTRY, OBJECT, [function("Lfulmar/Entry;->main()V", main)]), a]
}

fn flag() -> FieldRef {
    FieldRef::new("LA;", "flag", "I")
}

/// Calls `yes` if the top of the stack is not zero, and otherwise `no`.
fn choice(condition: Insn) -> [Insn; 6] {
    let test = Insn::IfZero(Condition::Eq, ELSE);
    [condition, test, call("LA;->yes()V"), Insn::Return, Insn::Label(ELSE), call("LA;->no()V")]
}

fn outcomes(likely: &Likely) -> [bool; 2] {
    ["LA;->yes()V", "LA;->no()V"].map(|name| likely.methods.contains(&id(name)))
}

/// Without what is only possible.
fn likely(classes: &[Class], own: impl Fn(Type) -> bool, hints: &[Pattern]) -> Likely {
    let program = Program::new(classes);
    choose::best(&program, &Walk::new(&program, &own).run(hints).of_uses())
}

fn of_library(classes: &[Class]) -> Likely {
    likely(classes, |_| false, &[])
}

#[test]
fn an_argument_decides_a_branch() {
    let callee = || [function("LA;->f(I)V", choice(Insn::Load(Shape::Narrow, 0)))];
    let with =
        |value| outcomes(&of_library(&program([Insn::int(value), call("LA;->f(I)V")], callee())));
    assert_eq!([with(1), with(0)], [[true, false], [false, true]]);
}

#[test]
fn a_class_initialiser_decides_a_branch() {
    let main = || choice(Insn::GetStatic(flag()));
    let initializer = function("LA;-><clinit>()V", [Insn::int(1), Insn::PutStatic(flag())]);
    assert_eq!(outcomes(&of_library(&program(main(), [initializer]))), [true, false]);
    assert_eq!(outcomes(&of_library(&program(main(), []))), [false, true]);
}

#[test]
fn both_ways_of_an_open_branch_are_likely_only_in_the_applications_own_code() {
    let classes = program(choice(call("LA;->unknown()I")), []);
    assert_eq!(outcomes(&of_library(&classes)), [false, false]);
    assert_eq!(outcomes(&likely(&classes, |_| true, &[])), [true, true]);
}

#[test]
fn spare_room_goes_to_what_is_possible() {
    let with =
        |condition| outcomes(&super::likely(&program(choice(condition), []), |_| false, &[]));
    assert_eq!(with(call("LA;->unknown()I")), [true, true]);
    assert_eq!(with(Insn::GetStatic(flag())), [false, true]);
}

#[test]
fn a_path_that_throws_is_not_taken() {
    let throw = [Insn::Push(crate::stack::Constant::Null), Insn::Apply(Op::Throw)];
    let main = function("LA;->f()V", choice(call("LA;->unknown()I")).into_iter().chain(throw));
    let classes = program([call("LA;->f()V")], [main]);
    assert_eq!(outcomes(&likely(&classes, |_| true, &[])), [true, false]);
}

#[test]
fn what_follows_a_loop_is_reached_however_long_it_runs() {
    let (header, counter) = (Label(0), 0);
    let main = [
        Insn::int(1000),
        Insn::Store(Shape::Narrow, counter),
        Insn::Label(header),
        Insn::Load(Shape::Narrow, counter),
        Insn::IfZero(Condition::Le, ELSE),
        Insn::Increment(counter, -1),
        Insn::Goto(header),
        Insn::Label(ELSE),
        call("LA;->yes()V"),
    ];
    assert_eq!(outcomes(&of_library(&program(main, []))), [true, false]);
}

#[test]
fn a_virtual_call_goes_to_the_receivers_class_which_brings_its_supertypes() {
    let run = |class: &str| method(&format!("{class}->run()V"), AccessFlags::PUBLIC, []);
    let main = [Insn::New("LC;".into()), Insn::Invoke(InvokeKind::Virtual, id("LB;->run()V"))];
    let mut classes = program(main, []);
    let supertypes = [("LB;", "LA;"), ("LC;", "LB;"), ("LD;", "LB;")];
    classes.extend(supertypes.map(|(name, superclass)| class(name, superclass, [run(name)])));
    let found = of_library(&classes);
    assert_eq!(
        found.classes,
        [facts::ENTRY, "LA;", "LB;", "LC;"].map(Type::new).into_iter().collect()
    );
    assert_eq!(
        found.methods,
        ["Lfulmar/Entry;->main()V", "LC;->run()V"].map(id).into_iter().collect()
    );
    classes.reverse();
    assert_eq!(of_library(&classes), found);
}

#[test]
fn a_hint_brings_what_its_methods_call() {
    let classes = program([], [function("LA;->kept()V", [call("LA;->yes()V")])]);
    assert_eq!(outcomes(&of_library(&classes)), [false, false]);
    for hint in ["A#kept", "*#kept"] {
        assert_eq!(outcomes(&likely(&classes, |_| false, &[hint.parse().unwrap()])), [true, false]);
    }
}

#[test]
fn a_class_that_does_not_fit_leaves_its_room_to_others() {
    let many =
        (0..choose::MAX_BYTES / 100).map(|number| function(&format!("LB;->f{number}()V"), []));
    let mut classes = program([call("LB;->f0()V"), call("LA;->yes()V")], []);
    classes.push(class("LB;", OBJECT, many));
    assert_eq!(
        of_library(&classes).classes,
        [facts::ENTRY, "LA;"].map(Type::new).into_iter().collect()
    );
}

#[test]
fn endless_recursion_and_a_circle_of_superclasses_end() {
    let f = || call("LA;->f()V");
    let mut classes =
        program([f(), call("LB;->g()V"), call("LA;->yes()V")], [function("LA;->f()V", [f(), f()])]);
    classes.extend([class("LB;", "LC;", []), class("LC;", "LB;", [])]);
    assert_eq!(outcomes(&of_library(&classes)), [true, false]);
}
