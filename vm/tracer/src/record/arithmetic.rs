//! Constants, arithmetic and conversions.

use dexfmt::{BinaryOp, Numeric, Op};
use fulmar_jit::{Binary, Type, Unary};

use super::fields::width_of;
use super::{Decline, Outcome, Recorder};

fn type_of(numeric: Numeric) -> Type {
    match numeric {
        Numeric::Int => Type::Int,
        Numeric::Long => Type::Long,
        Numeric::Float => Type::Float,
        Numeric::Double => Type::Double,
    }
}

impl Recorder<'_> {
    pub(super) fn constant(&mut self, ty: Type) {
        let value = self.builder.constant(ty, self.instruction.value);
        self.define(value);
    }

    pub(super) fn unary(&mut self) {
        let op = self.instruction.opcode.op();
        let (Op::Neg(from) | Op::Not(from) | Op::Convert(from, _)) = op else {
            let (Op::Truncate(storage), value) = (op, self.operand(1, Type::Int)) else {
                unreachable!()
            };
            let truncated = self.builder.truncate(value, width_of(storage));
            return self.define(truncated);
        };
        let value = self.operand(1, type_of(from));
        let result = match op {
            Op::Convert(_, to) => self.builder.convert(value, type_of(to)),
            Op::Not(_) => self.builder.unary(Unary::Not, value),
            _ => self.builder.unary(Unary::Neg, value),
        };
        self.define(result);
    }

    pub(super) fn binary(&mut self, op: BinaryOp, numeric: Numeric) -> Outcome<()> {
        // In the two-address form, the result is also the left operand.
        let (ty, right) = (type_of(numeric), self.instruction.registers.len() - 1);
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr);
        let (a, b) = (
            self.operand(right - 1, ty),
            self.operand(right, if is_shift { Type::Int } else { ty }),
        );
        if self.instruction.opcode.op().can_throw() {
            let divisor = if ty.is_wide() {
                self.seen_long(right)
            } else {
                self.seen_int(right).map(i64::from)
            };
            if divisor == Some(0) {
                return Err(Decline::Throws);
            }
        }
        let result = self.builder.binary(op.into(), a, b);
        self.define(result);
        Ok(())
    }

    pub(super) fn binary_literal(&mut self, op: BinaryOp) -> Outcome<()> {
        if self.instruction.opcode.op().can_throw() && self.instruction.value == 0 {
            return Err(Decline::Throws);
        }
        let a = self.operand(1, Type::Int);
        let result = self.builder.with_literal(op.into(), a, self.instruction.value);
        self.define(result);
        Ok(())
    }

    pub(super) fn reverse_sub(&mut self) {
        let (a, b) =
            (self.builder.constant(Type::Int, self.instruction.value), self.operand(1, Type::Int));
        let result = self.builder.binary(Binary::Sub, a, b);
        self.define(result);
    }

    pub(super) fn compare(&mut self, numeric: Numeric, unordered: i8) {
        let [a, b] = [1, 2].map(|operand| self.operand(operand, type_of(numeric)));
        let result = self.builder.compare(a, b, unordered);
        self.define(result);
    }
}
