//! Works out which exit each of an instruction's observations would take, once the instruction has
//! been recorded for one of them. It is an estimate, which only decides what else is compiled.

use dexfmt::{Op, Storage};
use fulmar_jit::Reason;
use fulmar_object::Class;

use crate::observation::{Observation, key_of_rank, switch_at};
use crate::record::{Progress, run_around};
use crate::recording::Position;

/// An instruction that has just been described.
pub(super) struct Described<'a> {
    pub position: Position,
    pub chosen: Observation,
    pub progress: &'a Progress,
    /// The number, reason and instruction of each exit that it has added for another way.
    pub exits: &'a [(usize, Reason, u32)],
}

impl Described<'_> {
    /// The number of the exit. `None` if the trace goes on.
    pub fn route(&self, seen: Observation) -> Option<usize> {
        let guess = || self.exits_for(Reason::Speculation);
        match self.position.pc.opcode().op() {
            Op::If(_) | Op::IfZero(_) => {
                self.exits_for(Reason::Branch).next().filter(|_| seen != self.chosen)
            }
            Op::PackedSwitch | Op::SparseSwitch => self.route_key(seen.number),
            _ if self.passes_guards(seen) => None,
            // A test for null comes first, and so does that of the first of two operands.
            _ if seen.classes[0] != self.chosen.classes[0]
                && [seen, self.chosen]
                    .iter()
                    .any(|it| it.classes[0].is_none() || it.classes[1].is_some()) =>
            {
                guess().next()
            }
            _ => guess().last(),
        }
    }

    fn exits_for(&self, reason: Reason) -> impl Iterator<Item = usize> {
        self.exits.iter().filter(move |exit| exit.1 == reason).map(|exit| exit.0)
    }

    fn route_key(&self, rank: u32) -> Option<usize> {
        let (switch, pc) = (switch_at(self.position)?, self.position.pc.address());
        let key = key_of_rank(switch, rank);
        let cases: Vec<_> = self.exits.iter().filter(|exit| exit.1 == Reason::Case).collect();
        let guard = self.exits.iter().find(|exit| exit.1 != Reason::Case).map(|exit| exit.0);
        match cases.first() {
            None => {
                let (low, high) = run_around(switch, key_of_rank(switch, self.chosen.number));
                guard.filter(|_| !(low..=high).contains(&key))
            }
            Some(first) if first.2 == pc => {
                Some(cases[(key >> self.progress.digit_shift) as usize % cases.len()].0)
            }
            Some(_) => {
                let is_between_cases = (1..2 * switch.cases().len() as u32).contains(&rank);
                let target = switch.lookup(key).map(|offset| pc.wrapping_add_signed(2 * offset));
                let target = target.unwrap_or(self.position.following().pc.address());
                let case = cases.iter().find(|case| is_between_cases && case.2 == target);
                case.map(|case| case.0).or(guard)
            }
        }
    }

    fn passes_guards(&self, seen: Observation) -> bool {
        let (Position { method, pc }, chosen) = (self.position, self.chosen);
        let agree = |operand: usize, target: Option<&Class>, is_exact: bool| {
            let [a, b] = [seen, chosen].map(|it| it.classes[operand]);
            let answer = |class: Option<&Class>| Some(class?.is_subtype_of(target?));
            if is_exact { a == b } else { a.is_none() == b.is_none() && answer(a) == answer(b) }
        };
        let is_exact = self.progress.is_exact;
        match pc.opcode().op() {
            Op::Invoke(_) => {
                seen.method == chosen.method && agree(0, None, is_exact) && agree(1, None, is_exact)
            }
            Op::CheckCast | Op::InstanceOf => {
                agree(0, method.file.resolved_class(pc.instruction().index()), is_exact)
            }
            Op::ArrayPut(Storage::Object) => agree(0, None, true),
            _ => seen == chosen,
        }
    }
}
