//! Follows a value back to the instructions that may have produced it.

use dexfmt::Op;
use dexfmt::model::{Insn, MethodRef, Operand, Str, Type, Value};
use rustc_hash::FxHashSet;

use super::graph::Definition;
use super::{Place, word_types};
use crate::link::reach::Reach;
use crate::types::OBJECT;

pub enum Producer {
    /// It makes the value: a constant, a `new`, or a call of the library.
    Insn(Place),
    /// The initial value of a static field.
    Constant(Str),
    /// The library or reflection passes it to this method.
    Caller(MethodRef),
    Unknown,
}

/// What is known of an object's class.
#[derive(Clone, Copy)]
pub struct StaticType {
    pub ty: Type,
    pub is_exact: bool,
}

/// Whether a call returns its first operand, or one that is as good.
pub(super) fn returns_its_operand(call: &Place) -> bool {
    call.calls("java/util/Objects", &["requireNonNull"])
        || call.calls("java/lang/String", &["intern", "toString"])
        || call.calls("java/lang/Class", &["asSubclass"])
}

impl Reach<'_> {
    /// What may have produced an operand of `user`.
    pub fn producers(&mut self, user: &Place, operand: usize) -> Vec<Producer> {
        self.flow.refuel();
        self.producers_through(user, operand, returns_its_operand)
    }

    /// The same, as part of a larger question, where the calls that pass a test count as copies of their first operands.
    pub(super) fn producers_through(
        &mut self,
        user: &Place,
        operand: usize,
        is_copy: impl Fn(&Place) -> bool,
    ) -> Vec<Producer> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut work = vec![(user.clone(), operand)];
        while let Some((user, operand)) = work.pop() {
            if !seen.insert((user.method, user.at, operand)) {
                continue;
            }
            if !self.flow.spend_fuel() || operand >= user.insn().registers.len() {
                found.push(Producer::Unknown);
                break;
            }
            let register = user.insn().registers.get(operand);
            for definition in user.graph.definitions(user.at, register) {
                let Definition::Insn(at) = definition else {
                    let first = self.first_parameter(user.method, &user.graph);
                    let operand = usize::from(register.wrapping_sub(first));
                    match self.calls_of(user.method) {
                        Some(calls) => work.extend(calls.into_iter().map(|call| (call, operand))),
                        None => found.push(Producer::Caller(user.method)),
                    }
                    continue;
                };
                let place = user.moved_to(at);
                match (place.op(), &place.insn().operand) {
                    (Op::Move(_), _) => work.push((place, 1)),
                    (Op::CheckCast, _) => work.push((place, 0)),
                    (Op::MoveResult(_), _) => {
                        let call = user.moved_to(at.saturating_sub(1));
                        match self.returns_of(&call) {
                            _ if is_copy(&call) => work.push((call, 0)),
                            Some(returns) => work.extend(returns.into_iter().map(|it| (it, 0))),
                            None => found.push(Producer::Insn(call)),
                        }
                    }
                    (_, &Operand::Field(field)) if field.ty.is_reference() => {
                        let initial =
                            self.classes.resolve_field(field).and_then(|it| it.value.as_ref());
                        found.extend(initial.and_then(|value| match *value {
                            Value::String(text) => Some(Producer::Constant(text)),
                            Value::Null => None,
                            _ => Some(Producer::Unknown),
                        }));
                        match self.accesses_of(field, true) {
                            Some(writes) => work.extend(writes.into_iter().map(|it| (it, 0))),
                            None => found.push(Producer::Unknown),
                        }
                    }
                    _ => found.push(Producer::Insn(place)),
                }
            }
        }
        found
    }

    fn returns_of(&mut self, call: &Place) -> Option<Vec<Place>> {
        let is_return = |insn: &Insn| matches!(insn.opcode.op(), Op::Return(_));
        let targets = self.targets_of(call)?;
        Some(targets.into_iter().flat_map(|target| self.places(target, is_return)).collect())
    }

    /// The types that an operand is declared to have, by the code of its own method.
    pub fn static_types(&self, user: &Place, operand: usize) -> Vec<StaticType> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut work = vec![(user.at, operand, 0)];
        let insns = &user.graph.insns;
        // `depth` counts the array elements that were taken on the way.
        while let Some((at, operand, depth)) = work.pop() {
            if !seen.insert((at, operand)) || operand >= insns[at].registers.len() {
                continue;
            }
            let register = insns[at].registers.get(operand);
            for definition in user.graph.definitions(at, register) {
                let (ty, is_exact) = match definition {
                    Definition::Entry => {
                        let first = self.first_parameter(user.method, &user.graph);
                        let types = word_types(user.method, self.is_static(user.method));
                        (types.get(usize::from(register.wrapping_sub(first))).copied(), false)
                    }
                    Definition::Insn(at) => match (insns[at].opcode.op(), &insns[at].operand) {
                        (Op::Const, _) => continue,
                        (op @ (Op::Move(_) | Op::ArrayGet(_)), _) => {
                            work.push((at, 1, depth + usize::from(matches!(op, Op::ArrayGet(_)))));
                            continue;
                        }
                        (op, _) => (result_type(insns, at), op == Op::NewInstance),
                    },
                };
                let ty = (0..depth).fold(ty, |ty, _| ty?.component());
                found.push(StaticType { ty: ty.unwrap_or(Type::new(OBJECT)), is_exact });
            }
        }
        found
    }
}

/// The type of what an instruction writes, where it names one.
fn result_type(insns: &[Insn], at: usize) -> Option<Type> {
    match (insns[at].opcode.op(), &insns[at].operand) {
        (Op::MoveResult(_), _) => result_type(insns, at.checked_sub(1)?),
        (Op::MoveException, _) => Some(Type::new("Ljava/lang/Throwable;")),
        (Op::ConstClass, _) => Some(Type::new("Ljava/lang/Class;")),
        (_, Operand::String(_)) => Some(Type::new("Ljava/lang/String;")),
        (_, Operand::Type(ty)) => Some(*ty),
        (_, Operand::Field(field)) => Some(field.ty),
        (_, Operand::Method(callee)) => Some(callee.proto.return_type),
        _ => None,
    }
}
