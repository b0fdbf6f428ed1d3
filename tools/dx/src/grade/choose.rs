//! Chooses among the likely classes and methods, so that they fit.

use dexfmt::model::{Class, Method, Type};
use rustc_hash::FxHashMap;

use super::Likely;
use super::chances::{Chance, Use};
use super::program::Program;

/// What is chosen is resident whether it is used or not, so it must have at least this chance.
const LIKELY: Chance = 0.6;
/// The guess cannot tell greater chances apart.
const SURE: Chance = 0.9;

/// A prepared class takes about four times the flash of one in the reserve, which takes RAM instead
/// once it is loaded. So this many bytes are prepared, then as many are not, and then the rest are.
const FIRST_BYTES: usize = 600_000;
/// The dex has room for the symbols of little more, and each start checks it all.
pub(super) const MAX_BYTES: usize = 1_700_000;

/// About what a class's linked records take, and what each method that it declares adds.
const CLASS_BYTES: usize = 150;
const METHOD_BYTES: usize = 110;
const CODE_HEADER_BYTES: usize = 16;

/// A class, with its likely methods.
struct Candidate<'a> {
    class: &'a Class,
    methods: Vec<&'a Method>,
    chance: Chance,
    bytes: usize,
}

impl<'a> Candidate<'a> {
    fn of(class: &'a Class, chances: &FxHashMap<Use, Chance>) -> Self {
        let chance_of = |used| chances.get(&used).copied().unwrap_or(0.0);
        let of_method = |method: &Method| chance_of(Use::Method(method.id));
        let methods: Vec<_> = class.methods.iter().filter(|it| of_method(it) >= LIKELY).collect();
        let chance = methods
            .iter()
            .map(|it| of_method(it))
            .fold(chance_of(Use::Class(class.ty)), Chance::max);
        Self { class, bytes: prepared_bytes(class, methods.iter().copied()), methods, chance }
    }

    /// The most likely comes first, and of equals the one that saves most expansions for its bytes.
    fn rank(&self) -> impl Ord + use<> {
        let tenths = (self.chance.min(SURE) * 10.0).round() as i32;
        (-tenths, self.bytes / (1 + self.methods.len()), self.class.ty)
    }
}

pub fn best(program: &Program, chances: &FxHashMap<Use, Chance>) -> Likely {
    let candidate = |ty: Type| Some(Candidate::of(program.class(ty)?, chances));
    let all = program.classes.iter().filter_map(|class| candidate(class.ty));
    let mut ranked: Vec<_> = all.filter(|it| it.chance >= LIKELY).collect();
    ranked.sort_by_cached_key(Candidate::rank);
    let wanted: usize = ranked.iter().map(|it| it.bytes).sum();
    let mut room = wanted.saturating_sub(FIRST_BYTES).clamp(FIRST_BYTES, MAX_BYTES);
    let mut likely = Likely::default();
    for next in ranked {
        let missing = program.supertypes(next.class.ty).filter(|ty| !likely.classes.contains(ty));
        let added: Vec<_> = missing.filter_map(candidate).collect();
        if let Some(left) = room.checked_sub(added.iter().map(|it| it.bytes).sum()) {
            room = left;
            likely.classes.extend(added.iter().map(|it| it.class.ty));
            likely.methods.extend(added.iter().flat_map(|it| &it.methods).map(|method| method.id));
        }
    }
    likely
}

/// About what a class adds to the file if it is prepared, with the code of `methods`.
pub fn prepared_bytes<'a>(class: &Class, methods: impl IntoIterator<Item = &'a Method>) -> usize {
    let code: usize = methods.into_iter().map(code_bytes).sum();
    CLASS_BYTES + METHOD_BYTES * class.methods.len() + code
}

pub fn code_bytes(method: &Method) -> usize {
    let Some(code) = &method.code else { return 0 };
    CODE_HEADER_BYTES + code.insns().map(|insn| 2 * insn.opcode.units()).sum::<usize>()
}
