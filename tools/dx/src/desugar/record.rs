//! The `toString`, `hashCode` and `equals` that a record gets by default.

use anyhow::{Context, Result, bail};
use dexfmt::model::{FieldRef, Member, MethodHandle, MethodRef, Proto, Str, Type};
use dexfmt::{BinaryOp, Condition, InvokeKind, Numeric, Op};

use super::{Host, concat};
use crate::stack::{Body, Constant, Dynamic, Insn};
use crate::types::boxed;

pub fn expand(host: &Host, site: &Dynamic<Proto>, out: &mut Body) -> Result<()> {
    let [Constant::Class(record), Constant::String(names), getters @ ..] = &site.arguments[..]
    else {
        bail!("a record method's bootstrap arguments are malformed");
    };
    let field = |getter: &Constant| match *getter {
        Constant::MethodHandle(MethodHandle { member: Member::Field(field), .. }) => Ok(field),
        _ => bail!("a record component is not a field"),
    };
    let fields = getters.iter().map(field).collect::<Result<Vec<_>>>()?;
    match site.name.as_str() {
        "toString" => {
            let file = host.file.context("a record's toString needs its class file")?;
            to_string(file.simple_name()?, *names, &fields, out);
        }
        "hashCode" => hash_code(&fields, out),
        "equals" => equals(*record, &fields, out),
        name => bail!("records have no default {name} method"),
    }
    Ok(())
}

fn to_string(class_name: Str, names: Str, fields: &[FieldRef], out: &mut Body) {
    let mut names = names.as_str().split(';');
    let first = names.next().filter(|_| !fields.is_empty());
    let opening = first.map_or(format!("{class_name}["), |name| format!("{class_name}[{name}="));
    concat::begin(Some(Str::new(&opening)), out);
    for &field in fields {
        concat::append(field.ty, [Insn::Pick(2), Insn::GetField(field)], out);
        if let Some(name) = names.next() {
            concat::append_text(Str::new(&format!(", {name}=")), out);
        }
    }
    concat::append_text(Str::new("]"), out);
    concat::finish(1, out);
}

fn hash_code(fields: &[FieldRef], out: &mut Body) {
    let apply = |op| Insn::Apply(Op::Binary(op, Numeric::Int));
    out.add(fields.is_empty().then(|| Insn::int(0)));
    for (position, &field) in fields.iter().enumerate() {
        let has_sum = position > 0;
        if has_sum {
            out.add([Insn::int(31), apply(BinaryOp::Mul)]);
        }
        out.add([Insn::Pick(has_sum as usize), Insn::GetField(field)]);
        match field.ty.shorty() {
            b'B' | b'C' | b'S' | b'I' => {}
            b'L' => {
                out.call(InvokeKind::Static, "Ljava/util/Objects;->hashCode(Ljava/lang/Object;)I")
            }
            _ => out.add([call_box(field.ty, "hashCode", &[field.ty])]),
        }
        out.add(has_sum.then(|| apply(BinaryOp::Add)));
    }
    out.add([Insn::Slide(1)]);
}

fn equals(record: Type, fields: &[FieldRef], out: &mut Body) {
    let [same, different, done] = [(); 3].map(|()| out.new_label());
    let differs = |condition| Insn::IfZero(condition, different);
    out.add([Insn::Pick(1), Insn::Pick(1), Insn::If(Condition::Eq, same)]);
    out.add([Insn::DUP, Insn::InstanceOf(record), differs(Condition::Eq), Insn::CheckCast(record)]);
    // Last first, as the JDK does. A component's own `equals` can tell.
    for &field in fields.iter().rev() {
        out.add([Insn::Pick(1), Insn::GetField(field), Insn::Pick(1), Insn::GetField(field)]);
        match field.ty.shorty() {
            b'L' => {
                let equals = "Ljava/util/Objects;->equals(Ljava/lang/Object;Ljava/lang/Object;)Z";
                out.call(InvokeKind::Static, equals);
                out.add([differs(Condition::Eq)]);
            }
            b'F' | b'D' => {
                out.add([call_box(field.ty, "compare", &[field.ty; 2]), differs(Condition::Ne)]);
            }
            b'J' => out.add([Insn::Apply(Op::Compare(Numeric::Long, 0)), differs(Condition::Ne)]),
            _ => out.add([Insn::If(Condition::Ne, different)]),
        }
    }
    out.add([Insn::Label(same), Insn::int(1), Insn::Goto(done)]);
    out.add([Insn::Label(different), Insn::int(0), Insn::Label(done), Insn::Slide(2)]);
}

/// Calls a static method of a primitive's box that returns an `int`.
fn call_box(primitive: Type, name: &str, parameters: &[Type]) -> Insn {
    let proto = Proto::new(Type::new("I"), parameters);
    Insn::Invoke(InvokeKind::Static, MethodRef::new(boxed(primitive), name, proto))
}
