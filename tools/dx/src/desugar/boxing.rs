//! Casts, boxing, unboxing and widening, as method handles apply them.

use dexfmt::model::{FieldRef, MethodRef, Proto, Type};
use dexfmt::{InvokeKind, Numeric, Op};

use super::OBJECT;
use crate::stack::{Body, Insn};

/// Each primitive's descriptor, keyword and box.
const PRIMITIVES: [(&str, &str, &str); 9] = [
    ("Z", "boolean", "Ljava/lang/Boolean;"),
    ("B", "byte", "Ljava/lang/Byte;"),
    ("C", "char", "Ljava/lang/Character;"),
    ("S", "short", "Ljava/lang/Short;"),
    ("I", "int", "Ljava/lang/Integer;"),
    ("J", "long", "Ljava/lang/Long;"),
    ("F", "float", "Ljava/lang/Float;"),
    ("D", "double", "Ljava/lang/Double;"),
    ("V", "void", "Ljava/lang/Void;"),
];

/// The box of a primitive. Any other type is its own.
pub fn boxed(ty: Type) -> Type {
    PRIMITIVES.iter().find(|row| ty == row.0).map_or(ty, |row| Type::new(row.2))
}

/// The field that holds a primitive's `Class`.
pub fn class_field(primitive: Type) -> FieldRef {
    FieldRef::new(boxed(primitive), "TYPE", "Ljava/lang/Class;")
}

fn unboxed(ty: Type) -> Option<Type> {
    PRIMITIVES.iter().find(|row| ty == row.2).map(|row| Type::new(row.0))
}

/// Converts the top of the stack. Nothing is there if `from` is `void`.
pub fn adapt(from: Type, to: Type, out: &mut Body) {
    match (from.is_reference(), to.is_reference()) {
        _ if from == to => {}
        _ if to == "V" => out.add([Insn::Pop(from.words() as u8)]),
        (true, true) => out.add((to != OBJECT).then_some(Insn::CheckCast(to))),
        (false, false) => widen(from, to, out),
        (false, true) => {
            let primitive = unboxed(to).unwrap_or(from);
            widen(from, primitive, out);
            let holder = boxed(primitive);
            let value_of = MethodRef::new(holder, "valueOf", Proto::new(holder, &[primitive]));
            out.add([Insn::Invoke(InvokeKind::Static, value_of)]);
        }
        (true, false) => {
            let (holder, primitive) = match unboxed(from) {
                Some(primitive) => (from, primitive),
                None if to == "Z" || to == "C" => (boxed(to), to),
                None => (Type::new("Ljava/lang/Number;"), to),
            };
            adapt(from, holder, out);
            let keyword = PRIMITIVES.iter().find(|row| primitive == row.0).map_or("", |row| row.1);
            let name = format!("{keyword}Value");
            let getter = MethodRef::new(holder, name.as_str(), Proto::new(primitive, &[]));
            out.add([Insn::Invoke(InvokeKind::Virtual, getter)]);
            widen(primitive, to, out);
        }
    }
}

fn widen(from: Type, to: Type, out: &mut Body) {
    let numeric = |ty: Type| match ty.shorty() {
        b'J' => Numeric::Long,
        b'F' => Numeric::Float,
        b'D' => Numeric::Double,
        _ => Numeric::Int,
    };
    let (from, to) = (numeric(from), numeric(to));
    out.add((from != to).then_some(Insn::Apply(Op::Convert(from, to))));
}
