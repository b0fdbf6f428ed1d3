//! Parallel moves: makes a set of moves as if all of them read before any wrote.

use crate::backend::{Code, Machine, WATCH_SPILLS};
use crate::ir::*;

/// The spill slots from here up to the watch's are for breaking cycles of moves.
pub(super) const USABLE_SPILLS: usize = WATCH_SPILLS - 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    At(Location),
    Constant(i64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub ty: Type,
    pub source: Source,
    pub to: Location,
}

pub(super) type Moves = heapless::Vec<Move, MAX_LIVE>;

impl Move {
    pub fn emit<M: Machine>(self, code: &mut Code) {
        match self.source {
            Source::At(from) => M::copy(code, self.ty, self.to, from),
            Source::Constant(bits) => M::constant(code, self.ty, self.to, bits),
        }
    }

    /// Whether making `self` would destroy what `other` reads. A 64-bit value covers two homes.
    fn clobbers(&self, other: &Self) -> bool {
        match (self.to, other.source) {
            (Location::Home(written), Source::At(Location::Home(read))) => {
                written < read.plus(other.ty.words()) && read < written.plus(self.ty.words())
            }
            (written, Source::At(read)) => written == read,
            (_, Source::Constant(_)) => false,
        }
    }
}

/// Emits `moves`, whose destinations do not overlap. Registers in `spare` may be overwritten once
/// they have been read.
pub(super) fn resolve<M: Machine>(moves: &mut Moves, spare: RegisterSet, code: &mut Code) {
    let finished = schedule(moves, spare, |first, second| {
        if !second.is_some_and(|second| emit_pair::<M>(code, first, second)) {
            [first].into_iter().chain(second).for_each(|single| single.emit::<M>(code));
        }
    });
    code.check(finished);
}

/// Two words that are neighbours in the frame can share an instruction.
fn emit_pair<M: Machine>(code: &mut Code, first: Move, second: Move) -> bool {
    use {Location::*, Source::At};
    match (first.source, first.to, second.source, second.to) {
        (At(Register(low)), Home(slot), At(Register(high)), _) => {
            M::pair(code, false, slot, low, high)
        }
        (At(Home(slot)), Register(low), _, Register(high)) => M::pair(code, true, slot, low, high),
        _ => false,
    }
}

fn are_neighbours(first: &Move, second: &Move) -> bool {
    use {Location::*, Source::At};
    let slots = match (first.source, first.to, second.source, second.to) {
        (At(Register(_)), Home(a), At(Register(_)), Home(b)) => Some((a, b)),
        (At(Home(a)), Register(_), At(Home(b)), Register(_)) => Some((a, b)),
        _ => None,
    };
    first.ty == Type::Int && second.ty == Type::Int && slots.is_some_and(|(a, b)| a.plus(1) == b)
}

/// Hands `step` one move, or two neighbours, at a time; and fails if it runs out of temporaries.
fn schedule(
    moves: &mut Moves,
    spare: RegisterSet,
    mut step: impl FnMut(Move, Option<Move>),
) -> bool {
    let is_ready = |moves: &Moves, at: usize| {
        !moves.iter().enumerate().any(|(other, reader)| other != at && moves[at].clobbers(reader))
    };
    while !moves.is_empty() {
        if let Some(at) = (0..moves.len()).find(|&at| is_ready(moves, at)) {
            let first = moves.remove(at);
            let has_neighbour = moves.get(at).is_some_and(|next| are_neighbours(&first, next));
            step(first, (has_neighbour && is_ready(moves, at)).then(|| moves.remove(at)));
            continue;
        }
        // Every move is in a cycle, or waits for one. Setting a source aside opens it.
        let blocker =
            *moves[1..].iter().find(|reader| moves[0].clobbers(reader)).expect("it is blocked");
        let registers = spare.of_type(blocker.ty).iter().map(Location::Register);
        let mut temporaries =
            registers.chain((USABLE_SPILLS..WATCH_SPILLS).map(|slot| Location::Spill(slot as u8)));
        let Some(to) =
            temporaries.find(|&at| moves.iter().all(|other| other.source != Source::At(at)))
        else {
            return false;
        };
        step(Move { to, ..blocker }, None);
        for reader in moves
            .iter_mut()
            .filter(|other| (other.source, other.ty) == (blocker.source, blocker.ty))
        {
            reader.source = Source::At(to);
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

    /// The words that a value of type `ty` takes at `location`.
    fn words(location: Location, ty: Type) -> impl Iterator<Item = (u8, u16, u16)> {
        (0..ty.words()).map(move |half| match location {
            Location::Register(register) => (0, register.0.into(), half),
            Location::Spill(slot) => (1, slot.into(), half),
            Location::Home(slot) => (2, slot.0 + half, 0),
        })
    }

    fn location() -> impl Strategy<Value = Location> {
        prop_oneof![
            (0..6u8).prop_map(|number| Location::Register(Register::general(number))),
            (0..8u16).prop_map(|slot| Location::Home(Slot(slot))),
            (0..2u8).prop_map(Location::Spill),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn every_move_reads_before_any_writes(
            wanted in prop::collection::vec((location(), location(), any::<bool>()), 0..16),
            has_spare: bool,
        ) {
            let (mut moves, mut expected) = (Moves::new(), BTreeMap::new());
            for (from, to, is_wide) in wanted {
                let ty = if is_wide { Type::Long } else { Type::Int };
                if words(to, ty).all(|word| !expected.contains_key(&word)) {
                    expected.extend(words(to, ty).zip(words(from, ty)));
                    moves.push(Move { ty, source: Source::At(from), to }).unwrap();
                }
            }
            // A word that has not been written holds its own name.
            let mut written = BTreeMap::new();
            let spare = RegisterSet::new(u32::from(has_spare) << 7, 0);
            let finished = schedule(&mut moves, spare, |first, second| {
                for Move { ty, source, to } in [first].into_iter().chain(second) {
                    let Source::At(from) = source else { unreachable!() };
                    let read: Vec<_> = words(from, ty).map(|word| *written.get(&word).unwrap_or(&word)).collect();
                    written.extend(words(to, ty).zip(read));
                }
            });
            prop_assert!(finished);
            for (word, source) in expected {
                prop_assert_eq!(written[&word], source);
            }
        }
    }
}
