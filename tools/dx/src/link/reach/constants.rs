//! Follows constants through a method, to the calls that take them as names.

use dexfmt::model::{Code, Insn, Item, Label, MethodRef, Operand, Str, Type};
use dexfmt::{InvokeKind, Op, VReg};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reach;
use super::flow::graph::targets;
use crate::link::loaded::Origin;
use crate::link::reasons::Node;
use crate::types::element_type;

/// What a register is known to hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Known {
    String(Str),
    Class(Type),
    Integer(i64),
}

impl Known {
    pub fn string(self) -> Option<Str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }
}

/// A call, and what is known of its arguments.
pub(super) struct Call<'a> {
    pub caller: MethodRef,
    /// The caller's.
    pub origin: Origin,
    pub kind: InvokeKind,
    pub callee: MethodRef,
    /// With the receiver, and with two for a wide value.
    pub registers: &'a [Option<Known>],
}

type Registers = FxHashMap<VReg, Known>;

fn keep_common(registers: &mut Registers, other: &Registers) {
    registers.retain(|register, known| other.get(register) == Some(known));
}

/// The heads of loops, and exception handlers.
fn entered_from_later_code(code: &Code) -> FxHashSet<Label> {
    let catches = code.tries.iter().flat_map(|range| &range.catches);
    let mut entered: FxHashSet<_> = catches.map(|catch| catch.handler).collect();
    let mut passed = FxHashSet::default();
    for item in &code.items {
        match item {
            Item::Label(label) => _ = passed.insert(*label),
            Item::Insn(insn) => {
                entered.extend(targets(insn).into_iter().filter(|label| passed.contains(label)))
            }
            _ => {}
        }
    }
    entered
}

impl Reach<'_> {
    /// One pass suffices, since nothing is taken to be known at the head of a loop.
    pub(super) fn follow_constants(&mut self, code: &Code, caller: MethodRef, origin: Origin) {
        let unknown = entered_from_later_code(code);
        let mut registers = Registers::default();
        let mut at_labels = FxHashMap::<Label, Registers>::default();
        let mut result = None;
        for item in &code.items {
            match item {
                Item::Label(label) if unknown.contains(label) => registers.clear(),
                Item::Label(label) => {
                    at_labels.remove(label).inspect(|other| keep_common(&mut registers, other));
                }
                Item::Insn(insn) => {
                    for label in targets(insn) {
                        let there = at_labels.entry(label).or_insert_with(|| registers.clone());
                        keep_common(there, &registers);
                    }
                    if !matches!(insn.opcode.op(), Op::MoveResult(_)) {
                        result = self.evaluate(insn, &registers, caller, origin);
                    }
                    match (insn.opcode.def(insn.registers), result) {
                        (Some((register, _)), Some(known)) => _ = registers.insert(register, known),
                        (Some((register, _)), None) => _ = registers.remove(&register),
                        (None, _) => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// Notes what the instruction names, and returns what it is known to yield.
    fn evaluate(
        &mut self,
        insn: &Insn,
        registers: &Registers,
        caller: MethodRef,
        origin: Origin,
    ) -> Option<Known> {
        let is_program = origin != Origin::Library;
        match (insn.opcode.op(), &insn.operand) {
            (Op::ConstString, &Operand::String(text)) => {
                if is_program {
                    self.reflection.strings.entry(text).or_insert(Node::Method(caller));
                    self.arguments.note_word(text);
                    self.class_files.note_string(text, caller.class);
                }
                Some(Known::String(text))
            }
            (Op::Const, &Operand::Literal(value)) => Some(Known::Integer(value)),
            (Op::ConstClass, &Operand::Type(ty)) => {
                if is_program {
                    self.reflection.literals.insert(element_type(ty));
                    self.note_class_literal(element_type(ty), caller);
                }
                Some(Known::Class(ty))
            }
            (Op::Move(_), _) => registers.get(&insn.registers.get(1)).copied(),
            (Op::Invoke(kind), &Operand::Method(callee)) => {
                let known = |register| registers.get(&register).copied();
                let arguments: Vec<_> = insn.registers.iter().map(known).collect();
                let call = Call { caller, origin, kind, callee, registers: &arguments };
                self.note_arguments(&call);
                if is_program {
                    self.class_files.note_call(caller, callee);
                }
                self.note_lookup(&call)
            }
            _ => None,
        }
    }
}
