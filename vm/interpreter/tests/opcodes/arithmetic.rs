//! Every opcode that computes, against Rust's arithmetic.

use dexfmt::{BinaryOp, Format, Numeric, Op, Opcode, Storage};
use fulmar_core::arith;

use crate::{INTS, call, call_once, method, opcodes, static_method, with_vm};

const LONGS: [i64; 10] =
    [0, 1, -1, 10, 0xffff_ffff, 1 << 32, -(1 << 31), 0x1234_5678_9abc_def1, i64::MIN, i64::MAX];
const REALS: [f64; 11] =
    [0.0, -0.0, 1.5, -2.75, 3e9, -1e19, 1e-40, 5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

fn edges(ty: Numeric) -> Vec<u64> {
    match ty {
        Numeric::Int => INTS.map(|it| it as u64).into(),
        Numeric::Long => LONGS.map(|it| it as u64).into(),
        Numeric::Float => REALS.map(|it| (it as f32).to_bits().into()).into(),
        Numeric::Double => REALS.map(f64::to_bits).into(),
    }
}

/// Those of the result and of the operands.
fn types(opcode: Opcode) -> Option<(Numeric, Vec<Numeric>)> {
    use {BinaryOp::*, Numeric::Int};
    Some(match opcode.op() {
        Op::Binary(Shl | Shr | Ushr, ty) => (ty, vec![ty, Int]),
        Op::Binary(_, ty) => (ty, vec![ty, ty]),
        Op::Compare(ty, _) => (Int, vec![ty, ty]),
        Op::Neg(ty) | Op::Not(ty) => (ty, vec![ty]),
        Op::Convert(from, to) => (to, vec![from]),
        Op::Truncate(_) | Op::BinaryLiteral(_) | Op::ReverseSub => (Int, vec![Int]),
        _ => return None,
    })
}

/// An opcode without a literal has one method, under the number zero.
fn literals(opcode: Opcode) -> &'static [i32] {
    match opcode.format() {
        Format::F22b => &[0, -1, 33, -128, 127],
        Format::F22s => &[0, -1, 7, -32768, 32767],
        _ => &[0],
    }
}

fn name(opcode: Opcode, literal: i32) -> String {
    format!("{opcode:?}{}", literal as u16)
}

pub fn methods(opcode: Opcode) -> String {
    let Some((result, operands)) = types(opcode) else { return String::new() };
    let letter = |ty: &Numeric| match ty {
        Numeric::Int => 'I',
        Numeric::Long => 'J',
        Numeric::Float => 'F',
        Numeric::Double => 'D',
    };
    let prototype =
        format!("({}){}", String::from_iter(operands.iter().map(letter)), letter(&result));
    let second = if operands[0].is_wide() { "p2" } else { "p1" };
    let wide = if result.is_wide() { "-wide" } else { "" };
    let method = |&literal: &i32| {
        let (to, from) = match (opcode.format(), operands.len()) {
            (Format::F12x, 2) => ("p0", second.into()),
            (Format::F12x, _) => ("v9", "p0".into()),
            (Format::F23x, _) => ("v9", format!("p0, {second}")),
            _ => ("v9", format!("p0, {literal}")),
        };
        // The registers are the highest that a nibble can name.
        let body = format!("{opcode} {to}, {from}\nreturn{wide} {to}");
        static_method(&name(opcode, literal), &prototype, 12, &body)
    };
    literals(opcode).iter().map(method).collect()
}

fn float(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

fn convert(bits: u64, from: Numeric, to: Numeric) -> u64 {
    macro_rules! cast {
        ($value:expr) => {
            match to {
                Numeric::Int => $value as i32 as u64,
                Numeric::Long => $value as i64 as u64,
                Numeric::Float => ($value as f32).to_bits().into(),
                Numeric::Double => ($value as f64).to_bits(),
            }
        };
    }
    match from {
        Numeric::Int | Numeric::Long => cast!(bits as i64),
        Numeric::Float => cast!(float(bits)),
        Numeric::Double => cast!(f64::from_bits(bits)),
    }
}

/// `None` for a division by zero.
fn expected(op: Op, left: u64, right: u64) -> Option<u64> {
    use Numeric::*;
    let on_ints =
        |op, left: u64, right: u64| Some(arith::on_ints(op, left as i32, right as i32)? as u64);
    let (floats, doubles) = ([left, right].map(float), [left, right].map(f64::from_bits));
    Some(match op {
        Op::Binary(op, Int) | Op::BinaryLiteral(op) => on_ints(op, left, right)?,
        Op::ReverseSub => on_ints(BinaryOp::Sub, right, left)?,
        Op::Binary(op, Long) => arith::on_longs(op, left as i64, right as i64)? as u64,
        Op::Binary(op, Float) => arith::on_floats(op, floats[0], floats[1]).to_bits().into(),
        Op::Binary(op, Double) => arith::on_doubles(op, doubles[0], doubles[1]).to_bits(),
        Op::Compare(Float, nan) => arith::compare(floats[0], floats[1], nan.into()) as u64,
        Op::Compare(Double, nan) => arith::compare(doubles[0], doubles[1], nan.into()) as u64,
        Op::Compare(..) => arith::compare(left as i64, right as i64, 0) as u64,
        Op::Neg(Float) => (-floats[0]).to_bits().into(),
        Op::Neg(Double) => (-doubles[0]).to_bits(),
        Op::Neg(_) => left.wrapping_neg(),
        Op::Not(_) => !left,
        Op::Convert(from, to) => convert(left, from, to),
        Op::Truncate(Storage::Byte) => left as i8 as u64,
        Op::Truncate(Storage::Char) => (left as u16).into(),
        Op::Truncate(_) => left as i16 as u64,
        _ => unreachable!(),
    })
}

/// Java does not say which NaN an operation gives.
fn canonical(bits: u64, ty: Numeric) -> u64 {
    match ty {
        Numeric::Float if float(bits).is_nan() => f64::NAN.to_bits(),
        Numeric::Double if f64::from_bits(bits).is_nan() => f64::NAN.to_bits(),
        _ if ty.is_wide() => bits,
        _ => (bits as u32).into(),
    }
}

#[test]
fn every_operation_gives_javas_result_at_the_edges() {
    let cases = opcodes().flat_map(|opcode| literals(opcode).iter().map(move |&it| (opcode, it)));
    with_vm(|cx| {
        for (opcode, literal) in cases {
            let Some((result, operands)) = types(opcode) else { continue };
            let method = method(cx, &format!("Each.{}", name(opcode, literal)));
            let rights = operands.get(1).map_or(vec![literal as u64], |&ty| edges(ty));
            for left in edges(operands[0]) {
                for &right in &rights {
                    let found = call_once(cx, method, &[left, right]);
                    let wanted =
                        expected(opcode.op(), left, right).ok_or("ArithmeticException".into());
                    let [found, wanted] =
                        [found, wanted].map(|it| it.map(|it| canonical(it, result)));
                    assert_eq!(found, wanted, "{opcode} {left:#x} {right:#x}");
                }
            }
        }
    });
}

#[test]
fn constants_are_extended_and_moves_reach_every_register() {
    with_vm(|cx| {
        let narrow = -8 - 0x8000 - 0x1234_5678 + 0x7fff_0000;
        assert_eq!(call(cx, "Each.narrowConstants", &[]), Ok(narrow));
        let wide = -0x8000 - 0x1234_5678 + 0x1234_5678_9abc_def0 - (1 << 48);
        assert_eq!(call(cx, "Each.wideConstants", &[]), Ok(wide));
        assert_eq!(call(cx, "Each.moves", &[-5, 1 << 40 | 9]), Ok((1 << 40) + 4));
    });
}
