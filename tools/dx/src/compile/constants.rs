//! Puts constants into the instructions that use them, and loads the others as seldom as is wise.
//!
//! No constant is lifted out of a loop or carried across a join. A trace may begin there, and
//! would then see a register of unknown value where it could have had a constant.

use dexfmt::model::Operand;
use dexfmt::{BinaryOp, Condition, Numeric, Op};
use smallvec::{SmallVec, smallvec};

use super::ir::{Action, Function, Insn, MAX_LISTED_WORDS, Partition, Var, VarMap};
use crate::stack::Shape;

/// How many constants are kept for reuse. Each holds a register meanwhile.
const MAX_SHARED: usize = 6;

pub fn fold_into_literals(function: &mut Function) {
    let constants = function.constants();
    for insn in function.insns_mut() {
        fold(insn, &constants);
    }
}

fn fold(insn: &mut Insn, constants: &VarMap<Option<i64>>) {
    let &[left, right] = &insn.args[..] else { return };
    let (op, arg, literal) = match (insn.op(), constants[left], constants[right]) {
        (Op::If(condition), _, Some(0)) => (Op::IfZero(condition), left, None),
        (Op::If(condition), Some(0), _) => (Op::IfZero(mirrored(condition)), right, None),
        (Op::Binary(BinaryOp::Xor, numeric), _, Some(-1)) => (Op::Not(numeric), left, None),
        (Op::Binary(op, Numeric::Int), _, Some(value)) => match op {
            BinaryOp::Sub => (Op::BinaryLiteral(BinaryOp::Add), left, Some(-value)),
            BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr => {
                (Op::BinaryLiteral(op), left, Some(value & 31))
            }
            _ => (Op::BinaryLiteral(op), left, Some(value)),
        },
        (Op::Binary(BinaryOp::Sub, Numeric::Int), value @ Some(_), _) => {
            (Op::ReverseSub, right, value)
        }
        (Op::Binary(op, Numeric::Int), value @ Some(_), _) if commutes(insn.op()) => {
            (Op::BinaryLiteral(op), right, value)
        }
        _ => return,
    };
    if let Some(literal) = literal {
        if i16::try_from(literal).is_err() {
            return;
        }
        insn.operand = Operand::Literal(literal);
    }
    insn.action = Action::Dex(op);
    insn.args = smallvec![arg];
}

/// Floating-point operands keep their order, which decides whose NaN the result is.
pub fn commutes(op: Op) -> bool {
    use BinaryOp::*;
    matches!(op, Op::Binary(Add | Mul | And | Or | Xor, Numeric::Int | Numeric::Long))
}

/// The same test with its operands exchanged.
fn mirrored(condition: Condition) -> Condition {
    match condition {
        Condition::Lt => Condition::Gt,
        Condition::Gt => Condition::Lt,
        Condition::Le => Condition::Ge,
        Condition::Ge => Condition::Le,
        Condition::Eq | Condition::Ne => condition,
    }
}

/// Reuses a constant that was loaded earlier on the only path to here.
pub fn share(function: &mut Function) {
    let constants = function.constants();
    // These are better loaded straight into the register that they are wanted in.
    let mut has_place = function.shapes.with(false);
    for insn in function.insns() {
        let words = insn.args.iter().map(|&arg| function.shapes[arg].words()).sum::<usize>();
        if insn.as_copy().is_some() || words > MAX_LISTED_WORDS {
            insn.args.iter().for_each(|&arg| has_place[arg] = true);
        }
    }

    let predecessors = function.predecessor_counts();
    let mut inherited =
        vec![SmallVec::<[(i64, Shape, Var); MAX_SHARED]>::new(); predecessors.len()];
    let mut partition = Partition::of(&function.shapes);
    for (index, block) in function.blocks.iter_mut().enumerate() {
        // The most recently used is last.
        let mut loaded = std::mem::take(&mut inherited[index]);
        block.insns.retain(|insn| {
            let Some(dest) = insn.dest.filter(|&dest| !has_place[dest]) else { return true };
            let Some(value) = constants[dest] else { return true };
            let shape = function.shapes[dest];
            let found = loaded.iter().position(|it| (it.0, it.1) == (value, shape));
            let holder = found.map_or(dest, |at| loaded.remove(at).2);
            if loaded.len() == MAX_SHARED {
                loaded.remove(0);
            }
            loaded.push((value, shape, holder));
            partition.join(holder, dest);
            holder == dest
        });
        for to in block.successors().filter(|&to| predecessors[to] == 1) {
            inherited[to].clone_from(&loaded);
        }
    }
    function.rename(&mut partition);
}
