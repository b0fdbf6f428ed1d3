//! Leaves out the code that runs only for an instance of a type that has none.
//!
//! If nothing instantiates `Validator`, then `x instanceof Validator` is false, and a field or a result
//! of that type is null. A method is packed without the branches that this kills. Should an instance
//! turn up later in the analysis, the method gets its code back and is scanned again.

use dexfmt::model::{Code, Insn, Item, MethodRef, Operand, Type};
use dexfmt::{Condition, Op, Opcode, Registers, VReg};
use rustc_hash::FxHashMap;

use super::flow::graph::{Graph, written};
use super::{OrderedSet, Reach};
use crate::link::loaded::Origin;

#[derive(Default)]
pub struct Guards {
    /// The full code of each method that has lost some.
    whole: FxHashMap<MethodRef, Code>,
    /// The methods that rely on each type's having no instances.
    relying: FxHashMap<Type, Vec<MethodRef>>,
    /// Those that turned out to be wrong.
    pub stale: OrderedSet<MethodRef>,
}

impl Guards {
    pub fn note_instance_of(&mut self, ty: Type) {
        self.stale.extend(self.relying.remove(&ty).unwrap_or_default());
    }

    pub fn take_whole(&mut self, method: MethodRef) -> Option<Code> {
        self.whole.remove(&method)
    }
}

/// The type that must have an instance for `register` to be other than zero after these items.
fn deciding_type(before: &[Item], register: VReg) -> Option<Type> {
    let block = before.iter().rev().take_while(|item| !matches!(item, Item::Label(_)));
    let mut insns =
        block.filter_map(|it| if let Item::Insn(insn) = it { Some(insn) } else { None });
    let insn = insns.find(|insn| written(insn) == Some(register))?;
    match (insn.opcode.op(), &insn.operand) {
        (Op::InstanceOf | Op::CheckCast, &Operand::Type(ty)) => Some(ty),
        (Op::InstanceGet(_) | Op::StaticGet(_), Operand::Field(field)) => Some(field.ty),
        (Op::MoveResult(_), _) => match insns.next()?.operand {
            Operand::Method(callee) => Some(callee.proto.return_type),
            _ => None,
        },
        _ => None,
    }
}

impl Reach<'_> {
    /// Drops from `code` what cannot run with the instances that are known so far.
    pub(super) fn prune(&mut self, code: &mut Code, method: MethodRef) {
        let mut decided = Vec::new();
        for (index, item) in code.items.iter().enumerate() {
            if let Item::Insn(insn) = item
                && let Op::IfZero(condition @ (Condition::Eq | Condition::Ne)) = insn.opcode.op()
                && let Some(ty) = deciding_type(&code.items[..index], insn.registers.get(0))
                && self.lacks_instances(ty)
            {
                self.guards.relying.entry(ty).or_default().push(method);
                let jump = Insn::new(Opcode::Goto, Registers::NONE, insn.operand.clone());
                decided.push((index, (condition == Condition::Eq).then_some(jump)));
            }
        }
        if decided.is_empty() {
            return;
        }
        self.guards.whole.insert(method, code.clone());
        for (index, jump) in decided.into_iter().rev() {
            code.items.splice(index..=index, jump.map(Item::Insn));
        }
        let mut live = Graph::of(code).live().into_iter();
        code.items.retain(|item| !matches!(item, Item::Insn(_)) || live.next() == Some(true));
    }

    /// Arrays are not tracked, and a class that is missing must still fail as it would.
    fn lacks_instances(&mut self, ty: Type) -> bool {
        if !ty.descriptor().starts_with('L') {
            return false;
        }
        match self.usage.get(&ty) {
            Some(usage) if usage.is_proxied || !usage.instances.is_empty() => false,
            _ if matches!(ty.internal_name(), "java/lang/Cloneable" | "java/io/Serializable") => {
                false
            }
            _ => self.classes.load(ty).is_some(),
        }
    }

    /// The application's own classes stay as they are written.
    pub(super) fn may_prune(&self, ty: Type, origin: Origin) -> bool {
        origin == Origin::Library || origin == Origin::Program && !self.is_application(ty)
    }
}
