//! Which way a branch goes: by its operands if they are known, and else by rules of thumb.

use dexfmt::model::Operand;
use dexfmt::{Condition, Op};
use smallvec::SmallVec;

use super::chances::Chance;
use super::shape::Shape;
use super::value::Value;

/// That a loop whose test is not known is entered.
const LOOP_RUNS: Chance = 0.8;
/// That two values are equal, or that one is negative.
const EQUAL: Chance = 0.3;
const NEGATIVE: Chance = 0.2;
/// That a reference is `null`, if an object has been seen in its place.
const NULL: Chance = 0.4;

/// Each successor of the instruction at `at`, with its share of the flow.
pub fn shares(shape: &Shape, at: usize, operands: [Value; 2]) -> SmallVec<[(usize, Chance); 2]> {
    let mut shares: SmallVec<[(usize, Chance); 2]> =
        shape.successors(at).map(|target| (target, 1.0)).collect();
    let insn = shape.insns[at];
    match (insn.opcode.op(), &insn.operand, &mut shares[..]) {
        (op @ (Op::If(condition) | Op::IfZero(condition)), _, [taken, next]) => {
            let operands =
                if op == Op::If(condition) { operands } else { [operands[0], Value::ZERO] };
            let innermost = shape.loops_around(at).next();
            let leaves = |target| innermost.is_some_and(|it| !it.span.contains(&target));
            taken.1 = match (decide(condition, operands), leaves(taken.0), leaves(next.0)) {
                (Some(holds), ..) => u8::from(holds).into(),
                (None, true, false) => 1.0 - LOOP_RUNS,
                (None, false, true) => LOOP_RUNS,
                _ => guess(condition, operands, op == Op::If(condition)),
            };
            next.1 = 1.0 - taken.1;
        }
        (_, Operand::Switch(cases), shares) => {
            if let Value::Int(key) = operands[0] {
                let chosen = cases.iter().position(|case| case.0 == key).unwrap_or(cases.len());
                shares.iter_mut().for_each(|share| share.1 = 0.0);
                shares.get_mut(chosen).into_iter().for_each(|share| share.1 = 1.0);
            }
        }
        _ => {}
    }
    // Where the operands say that the program fails, they are more likely to be wrong.
    shares.retain(|share| !shape.fails(share.0));
    let (total, count) =
        (shares.iter().map(|share| share.1).sum::<Chance>(), shares.len() as Chance);
    shares.iter_mut().for_each(|it| it.1 = if total > 0.0 { it.1 / total } else { 1.0 / count });
    shares.retain(|share| share.1 > 0.0);
    shares
}

fn decide(condition: Condition, operands: [Value; 2]) -> Option<bool> {
    let is_same = match operands {
        [Value::Int(left), Value::Int(right)] => return Some(condition.holds(left, right)),
        [Value::ZERO, object] | [object, Value::ZERO] if object.is_object() => false,
        [left @ Value::Class(_), right @ Value::Class(_)] => left == right,
        [left @ Value::String(_), right @ Value::String(_)] => left == right,
        [Value::Object(_, Some(left)), Value::Object(_, Some(right))] => left == right,
        [left, right] if left.class()? != right.class()? => false,
        _ => return None,
    };
    Some(is_same == (condition == Condition::Eq))
}

fn guess(condition: Condition, operands: [Value; 2], is_binary: bool) -> Chance {
    match (condition, operands) {
        (Condition::Eq, [Value::Nullable(..), Value::ZERO]) => NULL,
        (Condition::Eq, _) if is_binary => EQUAL,
        (Condition::Lt | Condition::Le, [_, Value::ZERO]) => NEGATIVE,
        (Condition::Eq | Condition::Lt | Condition::Le, _) => 0.5,
        _ => 1.0 - guess(condition.negated(), operands, is_binary),
    }
}
