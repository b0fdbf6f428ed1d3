//! Turns an allocation followed by a store to each element into `fill-array-data` or
//! `filled-new-array`.

use dexfmt::Op;
use dexfmt::model::{ArrayData, Operand, Type};
use rustc_hash::FxHashMap;

use super::ir::{Action, Function, Insn, Var, VarMap};

/// Each element needs a register until the array is made. A class initialiser's frame is used only
/// once, so it may as well be large.
const MAX_ELEMENTS: usize = 5;
const MAX_ELEMENTS_IN_INITIALIZER: usize = 64;
/// Below this, a table costs more room and time than the stores.
const MIN_TABLE_ELEMENTS: usize = 3;

/// An array that has only had its first elements stored, in order.
struct Literal {
    allocation: usize,
    ty: Type,
    length: usize,
    stores: Vec<usize>,
}

struct Facts {
    constants: VarMap<Option<i64>>,
    writes: VarMap<u32>,
    /// Of variables with one write.
    types: VarMap<Option<Type>>,
    max_elements: usize,
}

pub fn gather(function: &mut Function, is_initializer: bool) {
    if function.insns().all(|insn| insn.op() != Op::NewArray) {
        return;
    }
    let (writes, mut types) = (function.write_counts(), function.shapes.with(None));
    let results = function.insns().filter_map(|insn| Some((insn.dest?, insn.result_type()?)));
    for (var, ty) in results.chain(function.parameters.iter().copied()) {
        types[var] = Some(ty).filter(|_| writes[var] == 1);
    }
    let max_elements = if is_initializer { MAX_ELEMENTS_IN_INITIALIZER } else { MAX_ELEMENTS };
    let facts = Facts { constants: function.constants(), writes, types, max_elements };
    for block in &mut function.blocks {
        gather_in(&mut block.insns, &facts);
    }
}

fn gather_in(insns: &mut Vec<Insn>, facts: &Facts) {
    let mut open = FxHashMap::<Var, Literal>::default();
    for at in 0..insns.len() {
        let insn = &insns[at];
        if let (Op::NewArray, Some(array), &Operand::Type(ty)) =
            (insn.op(), insn.dest, &insn.operand)
            && let Some(length @ 1..) = facts.constants[insn.args[0]]
        {
            let length = length as usize;
            open.insert(array, Literal { allocation: at, ty, length, stores: Vec::new() });
        } else if let (Op::ArrayPut(_), &[value, array, index]) = (insn.op(), &insn.args[..])
            && let Some(mut literal) = open.remove(&array)
        {
            open.remove(&value);
            if value == array || facts.constants[index] != Some(literal.stores.len() as i64) {
                continue;
            }
            literal.stores.push(at);
            if literal.stores.len() == literal.length {
                rewrite(insns, array, &literal, facts);
            } else {
                open.insert(array, literal);
            }
        } else {
            insn.args.iter().for_each(|arg| drop(open.remove(arg)));
        }
    }
    insns.retain(|insn| insn.action != Action::Dex(Op::Nop));
}

/// Leaves a `nop` for each instruction that is no longer needed.
fn rewrite(insns: &mut [Insn], array: Var, literal: &Literal, facts: &Facts) {
    let Some(element) = literal.ty.component() else { return };
    let values: Vec<Var> = literal.stores.iter().map(|&at| insns[at].args[0]).collect();
    let last = literal.stores[literal.length - 1];
    let line = insns[last].line;
    let nop = Insn::new(Op::Nop, None, &[], Operand::None, line);

    let filled = if let Some(table) = table(element, &values, facts) {
        Insn::new(Op::FillArrayData, None, &[array], Operand::ArrayData(Box::new(table)), line)
    } else if literal.length <= facts.max_elements
        && values.iter().all(|&value| needs_no_check(value, element, facts))
        && stay_unchanged(&values, &insns[literal.stores[0]..last], facts)
    {
        insns[literal.allocation] = nop.clone();
        Insn::new(Op::FilledNewArray, Some(array), &values, Operand::Type(literal.ty), line)
    } else {
        return;
    };
    literal.stores.iter().for_each(|&at| insns[at] = nop.clone());
    insns[last] = filled;
}

fn table(element: Type, values: &[Var], facts: &Facts) -> Option<ArrayData> {
    let width = match element.shorty() {
        _ if values.len() < MIN_TABLE_ELEMENTS => return None,
        b'I' if values.len() <= MAX_ELEMENTS => return None,
        b'Z' | b'B' => 1,
        b'C' | b'S' => 2,
        b'I' | b'F' => 4,
        b'J' | b'D' => 8,
        _ => return None,
    };
    let mut bytes = Vec::with_capacity(values.len() * width);
    for &value in values {
        bytes.extend(&facts.constants[value]?.to_le_bytes()[..width]);
    }
    Some(ArrayData { width: width as u16, bytes })
}

/// `filled-new-array` makes only these arrays, and throws no `ArrayStoreException`.
fn needs_no_check(value: Var, element: Type, facts: &Facts) -> bool {
    let is_exact = facts.types[value] == Some(element) || facts.constants[value] == Some(0);
    element == "I" || element == "Ljava/lang/Object;" || element.is_reference() && is_exact
}

fn stay_unchanged(values: &[Var], between: &[Insn], facts: &Facts) -> bool {
    let mut variables = values.iter().filter(|&&value| facts.writes[value] > 1);
    variables.all(|&value| between.iter().all(|insn| insn.dest != Some(value)))
}
