//! Casts, boxing, unboxing and widening, as a lambda or a bootstrap method's call applies them.

use dexfmt::model::{FieldRef, MethodRef, Proto, Type};
use dexfmt::{InvokeKind, Numeric, Op};

use super::{Body, Insn};
use crate::types::{OBJECT, Primitive, boxed, unboxed};

/// The field that holds the `Class` of a primitive or of `void`.
pub fn class_field(primitive: Type) -> FieldRef {
    let holder = if primitive == "V" { Type::new("Ljava/lang/Void;") } else { boxed(primitive) };
    FieldRef::new(holder, "TYPE", "Ljava/lang/Class;")
}

/// The call that boxes a `ty`, if that is a primitive.
pub fn into_box(ty: Type) -> Option<Insn> {
    let holder = Primitive::of(ty)?.boxed();
    let value_of = MethodRef::new(holder, "valueOf", Proto::new(holder, &[ty]));
    Some(Insn::Invoke(InvokeKind::Static, value_of))
}

/// The call that takes a `ty` out of a `holder`, if `ty` is a primitive.
pub fn out_of_box(holder: Type, ty: Type) -> Option<Insn> {
    let name = format!("{}Value", Primitive::of(ty)?.keyword);
    let getter = MethodRef::new(holder, name.as_str(), Proto::new(ty, &[]));
    Some(Insn::Invoke(InvokeKind::Virtual, getter))
}

/// What a value is on the stack, if it is a number.
pub fn numeric(ty: Type) -> Option<Numeric> {
    match ty.shorty() {
        b'B' | b'S' | b'C' | b'I' => Some(Numeric::Int),
        b'J' => Some(Numeric::Long),
        b'F' => Some(Numeric::Float),
        b'D' => Some(Numeric::Double),
        _ => None,
    }
}

/// Converts the top of the stack. Nothing is there if `from` is `void`.
pub fn adapt(from: Type, to: Type, out: &mut Body) {
    match (from.is_reference(), to.is_reference()) {
        _ if from == to => {}
        _ if to == "V" => out.add([Insn::pop(from)]),
        (true, true) => out.add((to != OBJECT).then_some(Insn::CheckCast(to))),
        (false, false) => widen(from, to, out),
        (false, true) => {
            let primitive = unboxed(to).unwrap_or(from);
            widen(from, primitive, out);
            out.add(into_box(primitive));
        }
        (true, false) => {
            let (holder, primitive) = match unboxed(from) {
                Some(primitive) => (from, primitive),
                None if to == "Z" || to == "C" => (boxed(to), to),
                None => (Type::new("Ljava/lang/Number;"), to),
            };
            adapt(from, holder, out);
            out.add(out_of_box(holder, primitive));
            widen(primitive, to, out);
        }
    }
}

fn widen(from: Type, to: Type, out: &mut Body) {
    let [from, to] = [from, to].map(|ty| numeric(ty).unwrap_or(Numeric::Int));
    out.add((from != to).then_some(Insn::Apply(Op::Convert(from, to))));
}
