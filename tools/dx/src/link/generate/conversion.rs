//! Converts values as method handles and proxies do. They are stricter than a lambda: a primitive
//! comes only out of its own box.

use dexfmt::model::Type;
use dexfmt::{Op, Storage};

use crate::stack::boxing::{into_box, numeric, out_of_box};
use crate::stack::{Body, Constant, Insn, Slot};
use crate::types::{OBJECT, boxed, unboxed};

/// Pushes an `Object[]` of the local variables from `slot` on, which have these types.
pub fn pack_arguments(body: &mut Body, types: &[Type], mut slot: Slot) {
    body.add([Insn::int(types.len() as i32), Insn::NewArray(Type::new(OBJECT).array_of(), 1)]);
    for (&ty, index) in types.iter().zip(0..) {
        body.add([Insn::DUP, Insn::int(index)]);
        slot = body.load(ty, slot);
        body.add(into_box(ty));
        body.add([Insn::ArrayPut(Storage::Object)]);
    }
}

/// Turns an `Object` into a `ty`.
pub fn from_object(body: &mut Body, ty: Type) {
    if ty == "V" {
        body.add([Insn::Pop(1)]);
    } else if ty != OBJECT {
        body.add([Insn::CheckCast(boxed(ty))]);
        body.add(out_of_box(boxed(ty), ty));
    }
}

/// Converts as a method handle's `asType` does. Returns `None` where that would depend on the class
/// of a box, or is an error.
pub fn convert(body: &mut Body, from: Type, to: Type) -> Option<()> {
    match (from.shorty(), to.shorty()) {
        _ if from == to => {}
        (_, b'V') => body.add([Insn::pop(from)]),
        (b'V', _) => return None,
        // javac gives `null` this type.
        (b'L', b'L') if from == "Ljava/lang/Void;" => {
            body.add([Insn::Pop(1), Insn::Push(Constant::Null)])
        }
        (b'L', b'L') => from_object(body, to),
        (b'L', _) if unboxed(from) == Some(to) => from_object(body, to),
        (_, b'L') if to == OBJECT || unboxed(to) == Some(from) => body.add(into_box(from)),
        (b'B', b'S') | (b'B' | b'S' | b'C', b'I') => {}
        _ => {
            // Each of `int`, `long`, `float` and `double` widens to those after it.
            let (from, to) = (numeric(from)?, numeric(to)?);
            ((from as u8) < to as u8).then(|| body.add([Insn::Apply(Op::Convert(from, to))]))?;
        }
    }
    Some(())
}
