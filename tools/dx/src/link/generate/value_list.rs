//! Moves arguments into, and results out of, the kernel's lists of `fulmar.invoke.Value`.

use dexfmt::model::{FieldRef, Type};
use dexfmt::{InvokeKind, Numeric, Op};

use super::conversion;
use crate::stack::{Body, Constant, Insn, Slot};
use crate::types::OBJECT;

pub const VALUE: &str = "Lfulmar/invoke/Value;";

/// Pushes the list of the local variables from `slot` on, which have these types.
pub fn push_arguments(body: &mut Body, types: &[Type], slot: Slot) {
    let mut slot = slot + types.iter().map(|ty| ty.words() as Slot).sum::<Slot>();
    body.add([Insn::Push(Constant::Null)]);
    for &ty in types.iter().rev() {
        slot -= ty.words() as Slot;
        body.add([Insn::New(Type::new(VALUE)), Insn::DUP]);
        if ty.is_reference() {
            body.load(ty, slot);
            body.add([Insn::Push(Constant::Long(0))]);
        } else {
            body.add([Insn::Push(Constant::Null)]);
            body.load(ty, slot);
            into_bits(body, ty);
        }
        // The rest of the list lies under the new value, its copy, its reference and its bits.
        body.add([Insn::Pick(4)]);
        body.call(InvokeKind::Direct, &format!("{VALUE}-><init>({OBJECT}J{VALUE})V"));
        body.add([Insn::Slide(1)]);
    }
}

/// Returns the value that is on the stack, as a `ty`.
pub fn return_result(body: &mut Body, ty: Type) {
    if ty.is_reference() {
        body.add([Insn::GetField(FieldRef::new(VALUE, "reference", OBJECT))]);
        conversion::from_object(body, ty);
    } else if ty != "V" {
        body.add([Insn::GetField(FieldRef::new(VALUE, "bits", "J"))]);
        from_bits(body, ty);
    }
    body.add([Insn::Return]);
}

fn into_bits(body: &mut Body, primitive: Type) {
    match primitive.shorty() {
        b'F' => body.call(InvokeKind::Static, "Ljava/lang/Float;->floatToRawIntBits(F)I"),
        b'D' => body.call(InvokeKind::Static, "Ljava/lang/Double;->doubleToRawLongBits(D)J"),
        _ => {}
    }
    if primitive.words() == 1 {
        body.add([Insn::Apply(Op::Convert(Numeric::Int, Numeric::Long))]);
    }
}

fn from_bits(body: &mut Body, primitive: Type) {
    if primitive.words() == 1 {
        body.add([Insn::Apply(Op::Convert(Numeric::Long, Numeric::Int))]);
    }
    match primitive.shorty() {
        b'F' => body.call(InvokeKind::Static, "Ljava/lang/Float;->intBitsToFloat(I)F"),
        b'D' => body.call(InvokeKind::Static, "Ljava/lang/Double;->longBitsToDouble(J)D"),
        _ => {}
    }
}
