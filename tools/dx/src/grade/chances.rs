//! What a walk found, and from that how likely each class and method is to be used.

use dexfmt::model::{MethodRef, Type};
use rustc_hash::FxHashMap;

/// A probability.
pub type Chance = f32;

/// How much a further visit that uses something adds to its chance, if 1 is an independent event.
/// Visits tend to hang on the same conditions.
const INDEPENDENCE: Chance = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Use {
    Class(Type),
    Method(MethodRef),
}

/// One pass through a method, or the initialisation of a class.
#[derive(Clone, Copy, Default)]
pub struct Visit(usize);

/// A graph of visits, whose root is the default one. Chances on its edges are conditional: they
/// hold if the visit happens. They are multiplied out only at the end, since an unlikely use of a
/// class may be the first to come to its initialiser.
pub struct Chances {
    /// For each visit, those that it leads to.
    callees: Vec<Vec<(Visit, Chance)>>,
    uses: FxHashMap<(usize, Use), Chance>,
}

impl Chances {
    pub fn new() -> Self {
        Self { callees: vec![Vec::new()], uses: FxHashMap::default() }
    }

    pub fn add_visit(&mut self) -> Visit {
        self.callees.push(Vec::new());
        Visit(self.callees.len() - 1)
    }

    pub fn add_call(&mut self, caller: Visit, callee: Visit, chance: Chance) {
        self.callees[caller.0].push((callee, chance));
    }

    pub fn add_use(&mut self, visit: Visit, used: Use, chance: Chance) {
        let known = self.uses.entry((visit.0, used)).or_default();
        *known = known.max(chance);
    }

    pub fn of_uses(self) -> FxHashMap<Use, Chance> {
        let of_visits = self.of_visits();
        let mut evidence = FxHashMap::<Use, Vec<Chance>>::default();
        for ((visit, used), chance) in self.uses {
            evidence.entry(used).or_default().push(of_visits[visit] * chance);
        }
        evidence.into_iter().map(|(used, all)| (used, any_of(all))).collect()
    }

    /// The chance of the likeliest path to each.
    fn of_visits(&self) -> Vec<Chance> {
        let mut chances: Vec<Chance> = vec![0.0; self.callees.len()];
        chances[0] = 1.0;
        // The bits of positive floats are in their order.
        let mut due = std::collections::BinaryHeap::from([(chances[0].to_bits(), 0)]);
        while let Some((_, caller)) = due.pop() {
            for &(Visit(callee), chance) in &self.callees[caller] {
                let through = chances[caller] * chance;
                if through > chances[callee] {
                    chances[callee] = through;
                    due.push((through.to_bits(), callee));
                }
            }
        }
        chances
    }
}

fn any_of(mut chances: Vec<Chance>) -> Chance {
    chances.sort_by(|a, b| b.total_cmp(a));
    let weights = std::iter::once(1.0).chain(std::iter::repeat(INDEPENDENCE));
    let misses = chances.iter().zip(weights).take(8).map(|(chance, weight)| 1.0 - chance * weight);
    1.0 - misses.product::<Chance>()
}
