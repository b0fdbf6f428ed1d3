//! Pattern switches. The call site takes a value and the first case to try, and gives the first
//! case that matches: -1 for null, and the number of cases for none.

use dexfmt::model::{FieldRef, Member, MethodHandle, Proto, Str, Type};
use dexfmt::{Condition, InvokeKind};

use crate::stack::{Body, Constant, Dynamic, Insn, Label};
use crate::types::class_named;

enum Case {
    Always,
    Instance(Type),
    Text(Str),
    Number(i32),
    Enum(FieldRef),
}

/// Returns false for patterns that convert primitives, which are only a preview in Java 25.
pub fn expand(site: &Dynamic<Proto>, out: &mut Body) -> bool {
    let Some(&selector) = site.ty.parameters.first() else { return false };
    let is_enum_switch =
        matches!(site.bootstrap.member, Member::Method(it) if it.name == "enumSwitch");
    let case = |label: &Constant| match *label {
        // A record's component, in a pattern of its own type.
        Constant::Dynamic(ref class) if Type(class.name) == selector => Some(Case::Always),
        _ if !selector.is_reference() => None,
        Constant::Class(ty) => Some(Case::Instance(ty)),
        Constant::String(name) if is_enum_switch => Some(enum_case(selector, name)),
        Constant::String(text) => Some(Case::Text(text)),
        Constant::Int(value) => Some(Case::Number(value)),
        _ => described_enum(label),
    };
    let Some(cases) = site.arguments.iter().map(case).collect::<Option<Vec<_>>>() else {
        return false;
    };

    let tests: Vec<Label> = (0..=cases.len()).map(|_| out.new_label()).collect();
    let (not_null, done) = (out.new_label(), out.new_label());
    if selector.is_reference() {
        out.add([Insn::Pick(1), Insn::IfZero(Condition::Ne, not_null)]);
        out.add([Insn::Pop(1), Insn::int(-1), Insn::Goto(done), Insn::Label(not_null)]);
    }
    let restarts = (1..).zip(tests[1..].iter().copied()).collect();
    out.add([Insn::Switch { cases: restarts, default: tests[0] }]);
    for (index, case) in cases.iter().enumerate() {
        out.add([Insn::Label(tests[index])]);
        test(case, tests[index + 1], out);
        out.add([Insn::int(index as i32), Insn::Goto(done)]);
    }
    out.add([Insn::Label(tests[cases.len()]), Insn::int(cases.len() as i32)]);
    out.add([Insn::Label(done), Insn::Slide(1)]);
    true
}

/// Jumps to `otherwise` unless the top of the stack matches, and leaves it there.
fn test(case: &Case, otherwise: Label, out: &mut Body) {
    let unless_instance =
        |ty, to| [Insn::DUP, Insn::InstanceOf(ty), Insn::IfZero(Condition::Eq, to)];
    match *case {
        Case::Always => {}
        Case::Instance(ty) => out.add(unless_instance(ty, otherwise)),
        Case::Enum(constant) => {
            out.add([Insn::DUP, Insn::GetStatic(constant), Insn::If(Condition::Ne, otherwise)]);
        }
        Case::Text(text) => {
            out.add([Insn::string(text), Insn::Pick(1)]);
            out.call(InvokeKind::Virtual, "Ljava/lang/String;->equals(Ljava/lang/Object;)Z");
            out.add([Insn::IfZero(Condition::Eq, otherwise)]);
        }
        Case::Number(value) => {
            let (number, character) =
                (Type::new("Ljava/lang/Number;"), Type::new("Ljava/lang/Character;"));
            let (not_number, compare) = (out.new_label(), out.new_label());
            out.add(unless_instance(number, not_number));
            out.add([Insn::DUP, Insn::CheckCast(number)]);
            out.call(InvokeKind::Virtual, "Ljava/lang/Number;->intValue()I");
            out.add([Insn::Goto(compare), Insn::Label(not_number)]);
            out.add(unless_instance(character, otherwise));
            out.add([Insn::DUP, Insn::CheckCast(character)]);
            out.call(InvokeKind::Virtual, "Ljava/lang/Character;->charValue()C");
            out.add([Insn::Label(compare), Insn::int(value), Insn::If(Condition::Ne, otherwise)]);
        }
    }
}

fn enum_case(ty: Type, name: Str) -> Case {
    Case::Enum(FieldRef::new(ty, name, ty))
}

/// Reads the dynamic constant `EnumDesc.of(ClassDesc.of(class), name)`.
fn described_enum(label: &Constant) -> Option<Case> {
    let [class, Constant::String(name)] = arguments_of(label, "Ljava/lang/Enum$EnumDesc;")? else {
        return None;
    };
    let [Constant::String(class)] = arguments_of(class, "Ljava/lang/constant/ClassDesc;")? else {
        return None;
    };
    Some(enum_case(class_named(class.as_str()), *name))
}

/// The arguments, if the constant is the result of calling `class.of`.
fn arguments_of<'a>(constant: &'a Constant, class: &str) -> Option<&'a [Constant]> {
    let Constant::Dynamic(dynamic) = constant else { return None };
    match &dynamic.arguments[..] {
        [
            Constant::MethodHandle(MethodHandle { member: Member::Method(factory), .. }),
            rest @ ..,
        ] if factory.class == class && factory.name == "of" => Some(rest),
        _ => None,
    }
}
