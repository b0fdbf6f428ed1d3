//! Follows a value on to the instructions that may consume it.

use dexfmt::Op;
use dexfmt::model::Operand;
use rustc_hash::FxHashSet;

use super::graph::{Definition, written};
use super::{MOST_COPIES, Place};
use crate::link::reach::Reach;

/// An instruction, and which of its operands the value is.
pub type Use = (Place, usize);

/// The uses of what an instruction yields, in its own method. `None` if it is a call whose result is ignored.
fn direct_uses(producer: &Place) -> Option<Vec<Use>> {
    let is_call = matches!(producer.op(), Op::Invoke(_) | Op::FilledNewArray);
    let at = producer.at + usize::from(is_call);
    let insn = producer.graph.insns.get(at)?;
    let register =
        written(insn).filter(|_| !is_call || matches!(insn.opcode.op(), Op::MoveResult(_)))?;
    let uses = producer.graph.uses(Definition::Insn(at), register);
    Some(uses.into_iter().map(|(at, operand)| (producer.moved_to(at), operand)).collect())
}

/// What becomes of a value.
#[derive(Default)]
pub struct Fate {
    /// The uses that do more than copy it or compare it.
    pub uses: Vec<Use>,
    /// It is also dropped unused, or goes where it cannot be followed.
    pub is_lost: bool,
}

impl Reach<'_> {
    /// Follows what `producer` yields, as far as the uses that pass `is_end` or are no copies.
    pub fn fate(&mut self, producer: &Place, is_end: impl Fn(&Place) -> bool) -> Fate {
        let (mut fate, mut seen) = (Fate::default(), FxHashSet::default());
        let mut work = vec![direct_uses(producer)];
        while let Some(uses) = work.pop() {
            fate.is_lost |= uses.is_none() || seen.len() > MOST_COPIES;
            for (user, operand) in uses.filter(|_| seen.len() <= MOST_COPIES).unwrap_or_default() {
                if !seen.insert((user.method, user.at, operand)) {
                    continue;
                }
                let copies = match (user.op(), &user.insn().operand) {
                    _ if is_end(&user) => {
                        fate.uses.push((user, operand));
                        continue;
                    }
                    (Op::If(_) | Op::IfZero(_), _) => continue,
                    (Op::Move(_) | Op::CheckCast, _) => Some(vec![user]),
                    (Op::Return(_), _) => self.calls_of(user.method),
                    (_, &Operand::Field(field)) if operand == 0 => self.accesses_of(field, false),
                    _ => {
                        match self.parameter_uses(&user, operand) {
                            Some(uses) => work.push(Some(uses)),
                            None => fate.uses.push((user, operand)),
                        }
                        continue;
                    }
                };
                match copies {
                    Some(copies) => work.extend(copies.iter().map(direct_uses)),
                    None => fate.is_lost = true,
                }
            }
        }
        fate
    }

    /// What the program's methods do with an argument. `None` if this is no call of such.
    fn parameter_uses(&mut self, call: &Place, operand: usize) -> Option<Vec<Use>> {
        let mut found = Vec::new();
        for method in self.targets_of(call)? {
            let Some(graph) = self.graph(method) else { continue };
            let register = self.first_parameter(method, &graph).wrapping_add(operand as u16);
            let place = |at| Place { method, graph: graph.clone(), at };
            let uses = graph.uses(Definition::Entry, register);
            found.extend(uses.into_iter().map(|(at, operand)| (place(at), operand)));
        }
        Some(found)
    }
}
