//! Lists what a method's code refers to, and which of it every run of the method gets to.

use dexfmt::Op;
use dexfmt::model::{Code, Item, Label, Operand};
use rustc_hash::FxHashSet;

/// An instruction with a symbolic operand, or a handler's test of an exception's class.
pub struct Use {
    pub op: Op,
    pub operand: Operand,
    pub line: Option<u32>,
    /// Whether no run returns without it, and no handler would catch its failure.
    pub is_unavoidable: bool,
}

/// An instruction is unavoidable if no earlier one returns or jumps past it.
pub fn of(code: &Code) -> Vec<Use> {
    let mut uses = Vec::new();
    let (mut line, mut may_have_left) = (None, false);
    let mut passed = FxHashSet::<Label>::default();
    let mut jumps_ahead = FxHashSet::<Label>::default();
    for item in &code.items {
        match item {
            Item::Line(number) => line = Some(*number),
            Item::Label(label) => {
                passed.insert(*label);
                jumps_ahead.remove(label);
            }
            Item::Insn(insn) => {
                let op = insn.opcode.op();
                if op.index_kind().is_some() {
                    let is_unavoidable =
                        !may_have_left && jumps_ahead.is_empty() && !is_caught(code, &passed);
                    uses.push(Use { op, operand: insn.operand.clone(), line, is_unavoidable });
                }
                let targets = match &insn.operand {
                    Operand::Target(label) => vec![*label],
                    Operand::Switch(cases) => cases.iter().map(|case| case.1).collect(),
                    _ => Vec::new(),
                };
                jumps_ahead.extend(targets.into_iter().filter(|label| !passed.contains(label)));
                // With no jump ahead, only handlers can follow a `throw`.
                may_have_left |= op.is_return() || !op.can_continue() && jumps_ahead.is_empty();
            }
            _ => {}
        }
    }
    let caught = code.tries.iter().flat_map(|range| &range.catches).filter_map(|it| it.exception);
    let test = |ty| Use {
        op: Op::InstanceOf,
        operand: Operand::Type(ty),
        line: None,
        is_unavoidable: false,
    };
    uses.extend(caught.map(test));
    uses
}

/// Whether a `catch`, as against a `finally`, covers the place that follows the labels `passed`.
fn is_caught(code: &Code, passed: &FxHashSet<Label>) -> bool {
    let open =
        code.tries.iter().filter(|it| passed.contains(&it.start) && !passed.contains(&it.end));
    open.flat_map(|range| &range.catches).any(|catch| catch.exception.is_some())
}
