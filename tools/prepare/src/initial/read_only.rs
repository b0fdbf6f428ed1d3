//! Proves that code only reads the arrays that it loads from a field, and lets none of them escape.

use dexfmt::model::{Code, FieldRef, Insn, Item, Label, Method, MethodRef, Operand};
use dexfmt::{Op, VReg};
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;

/// Through how many calls an array is followed.
const MAX_DEPTH: u32 = 6;

/// The initialiser of a static field's own class is exempt: what it leaves behind can be inspected.
pub fn is_only_read(facts: &Facts, field: FieldRef) -> bool {
    let mut flow = Flow { facts, followed: FxHashSet::default() };
    !facts.is_looked_up(field)
        && facts.loads_of(field).into_iter().all(|load| {
            let (id, Some(code)) = (load.method.id, &load.method.code) else { return false };
            let Item::Insn(insn) = &code.items[load.item] else { return false };
            let is_static = matches!(insn.opcode.op(), Op::StaticGet(_));
            is_static && id.class == field.class && id.name == "<clinit>"
                || flow.only_reads(code, load.item + 1, insn.registers.get(0), 0)
        })
}

struct Flow<'a, 'p> {
    facts: &'a Facts<'p>,
    /// The parameters that have been looked at. Had one failed, the search would be over.
    followed: FxHashSet<(MethodRef, usize)>,
}

impl Flow<'_, '_> {
    /// Follows the array that a register holds before an item.
    fn only_reads(&mut self, code: &Code, item: usize, register: VReg, depth: u32) -> bool {
        let labels = code.items.iter().enumerate().filter_map(|(at, item)| match item {
            Item::Label(label) => Some((*label, at)),
            _ => None,
        });
        let labels: FxHashMap<_, _> = labels.collect();
        let (mut due, mut seen) = (vec![(item, register)], FxHashSet::default());
        while let Some((at, register)) = due.pop() {
            let insn = match code.items.get(at).filter(|_| seen.insert((at, register))) {
                Some(Item::Insn(insn)) => insn,
                Some(_) => {
                    due.push((at + 1, register));
                    continue;
                }
                None => continue,
            };
            let op = insn.opcode.op();
            let first = usize::from(is_pure_definition(insn));
            let mut operands = insn.registers.iter().enumerate().skip(first);
            if !operands.all(|(position, it)| it != register || self.reads(insn, position, depth)) {
                return false;
            }
            if matches!(op, Op::Move(_)) && insn.registers.get(1) == register {
                due.push((at + 1, insn.registers.get(0)));
            }
            let is_overwritten = first == 1 && insn.registers.get(0) == register;
            if op.can_continue() && !is_overwritten {
                due.push((at + 1, register));
            }
            due.extend(
                jumps(code, insn, at, &labels).into_iter().map(|it| (labels[&it], register)),
            );
        }
        true
    }

    /// Whether an instruction does no more than read the array that is one of its operands.
    fn reads(&mut self, insn: &Insn, position: usize, depth: u32) -> bool {
        match (insn.opcode.op(), &insn.operand) {
            (Op::Invoke(_), &Operand::Method(callee)) => match (callee.name.as_str(), position) {
                ("arraycopy", 0) if callee.class == "Ljava/lang/System;" => true,
                ("clone" | "getClass", 0) if is_array_method(callee) => true,
                _ => self.facts.only_target(callee).is_some_and(|method| {
                    depth < MAX_DEPTH && self.only_reads_argument(method, position, depth + 1)
                }),
            },
            (Op::ArrayPut(_), _) | (Op::InstancePut(_) | Op::StaticPut(_), _) => false,
            (op, _) => !matches!(op, Op::FillArrayData | Op::Return(_)) && !op.takes_arguments(),
        }
    }

    fn only_reads_argument(&mut self, method: &Method, position: usize, depth: u32) -> bool {
        let Some(code) = &method.code else { return false };
        let register = (usize::from(code.registers) + position).wrapping_sub(method.ins()) as VReg;
        !self.followed.insert((method.id, position)) || self.only_reads(code, 0, register, depth)
    }
}

fn is_array_method(method: MethodRef) -> bool {
    method.class == "Ljava/lang/Object;" || method.class.component().is_some()
}

/// Whether the first register gets a value that is not the one it had.
fn is_pure_definition(insn: &Insn) -> bool {
    insn.opcode.op() != Op::CheckCast && insn.opcode.def(insn.registers).is_some()
}

/// Where the instruction at an item may branch or throw to.
fn jumps(code: &Code, insn: &Insn, at: usize, labels: &FxHashMap<Label, usize>) -> Vec<Label> {
    match &insn.operand {
        Operand::Target(label) => vec![*label],
        Operand::Switch(cases) => cases.iter().map(|case| case.1).collect(),
        _ if insn.opcode.op().can_throw() => {
            let around =
                code.tries.iter().filter(|it| (labels[&it.start]..labels[&it.end]).contains(&at));
            around.flat_map(|it| &it.catches).map(|it| it.handler).collect()
        }
        _ => Vec::new(),
    }
}
