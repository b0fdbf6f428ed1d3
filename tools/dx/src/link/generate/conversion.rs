//! Boxing, unboxing and widening of the value on top of the stack.

use dexfmt::model::{MethodRef, Proto, Type};
use dexfmt::{InvokeKind, Numeric, Op, Storage};

use crate::link::classes::OBJECT;
use crate::stack::{Body, Constant, Insn, Slot};

/// Each primitive's letter, its name in Java, and its box.
const PRIMITIVES: [(u8, &str, &str); 8] = [
    (b'Z', "boolean", "Ljava/lang/Boolean;"),
    (b'B', "byte", "Ljava/lang/Byte;"),
    (b'S', "short", "Ljava/lang/Short;"),
    (b'C', "char", "Ljava/lang/Character;"),
    (b'I', "int", "Ljava/lang/Integer;"),
    (b'J', "long", "Ljava/lang/Long;"),
    (b'F', "float", "Ljava/lang/Float;"),
    (b'D', "double", "Ljava/lang/Double;"),
];

/// A primitive's name in Java, and its box.
pub fn primitive(ty: Type) -> Option<(&'static str, Type)> {
    PRIMITIVES.iter().find(|row| row.0 == ty.shorty()).map(|row| (row.1, Type::new(row.2)))
}

pub fn unboxed(boxed: Type) -> Option<Type> {
    let row = PRIMITIVES.iter().find(|row| boxed == row.2)?;
    Some(Type::new(&char::from(row.0).to_string()))
}

fn boxing(ty: Type) -> Option<Insn> {
    let (_, boxed) = primitive(ty)?;
    Some(Insn::Invoke(
        InvokeKind::Static,
        MethodRef::new(boxed, "valueOf", Proto::new(boxed, &[ty])),
    ))
}

/// Pushes an `Object[]` of the local variables from `slot` on, which have these types.
pub fn pack_arguments(body: &mut Body, types: &[Type], mut slot: Slot) {
    body.add([Insn::int(types.len() as i32), Insn::NewArray(Type::new(OBJECT).array_of(), 1)]);
    for (&ty, index) in types.iter().zip(0..) {
        body.add([Insn::DUP, Insn::int(index)]);
        slot = body.load(ty, slot);
        body.add(boxing(ty));
        body.add([Insn::ArrayPut(Storage::Object)]);
    }
}

/// Turns an `Object` into a `ty`. A primitive must be in its own box.
pub fn from_object(body: &mut Body, ty: Type) {
    match primitive(ty) {
        Some((name, boxed)) => {
            let value = MethodRef::new(boxed, format!("{name}Value").as_str(), Proto::new(ty, &[]));
            body.add([Insn::CheckCast(boxed), Insn::Invoke(InvokeKind::Virtual, value)]);
        }
        None if ty == "V" => body.add([Insn::Pop(1)]),
        None if ty == OBJECT => {}
        None => body.add([Insn::CheckCast(ty)]),
    }
}

/// Converts as a method handle's `asType` does. Returns `None` where that would depend on the class
/// of a box, or is an error.
pub fn convert(body: &mut Body, from: Type, to: Type) -> Option<()> {
    match (from.shorty(), to.shorty()) {
        _ if from == to => {}
        (_, b'V') => body.add([Insn::Pop(from.words() as u8)]),
        (b'V', _) => return None,
        // javac gives `null` this type.
        (b'L', b'L') if from == "Ljava/lang/Void;" => {
            body.add([Insn::Pop(1), Insn::Push(Constant::Null)])
        }
        (b'L', b'L') => from_object(body, to),
        (b'L', _) if unboxed(from) == Some(to) => from_object(body, to),
        (_, b'L') if to == OBJECT || unboxed(to) == Some(from) => body.add(boxing(from)),
        (b'B', b'S') | (b'B' | b'S' | b'C', b'I') => {}
        (narrow, wide) => {
            let (from, to) = (numeric(narrow)?, numeric(wide)?);
            ((from as u8) < to as u8).then(|| body.add([Insn::Apply(Op::Convert(from, to))]))?;
        }
    }
    Some(())
}

fn numeric(letter: u8) -> Option<Numeric> {
    match letter {
        b'B' | b'S' | b'C' | b'I' => Some(Numeric::Int),
        b'J' => Some(Numeric::Long),
        b'F' => Some(Numeric::Float),
        b'D' => Some(Numeric::Double),
        _ => None,
    }
}
