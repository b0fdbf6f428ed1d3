//! Adds a little of what is only possible to what is likely.
//!
//! The first use of the reserve costs as much as all the rest of a small program's start, and a long
//! path through the library, such as that of `println`, has too many branches to seem likely.

use rustc_hash::FxHashMap;

use super::Likely;
use super::chances::{Chance, Use};
use super::choose::{code_bytes, prepared_bytes};
use super::program::Program;

const POSSIBLE: Chance = 0.1;
const SPARE_BYTES: usize = 24_000;

/// The most likely come first.
pub fn fill(likely: &mut Likely, program: &Program, chances: &FxHashMap<Use, Chance>) {
    let mut possible: Vec<_> = chances.iter().filter(|it| *it.1 >= POSSIBLE).collect();
    possible.sort_unstable_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
    let mut room = SPARE_BYTES;
    for (&used, _) in possible {
        let (ty, method) = match used {
            Use::Class(ty) => (ty, None),
            Use::Method(id) if likely.methods.contains(&id) => continue,
            Use::Method(id) => (id.class, program.declared(id.class, id)),
        };
        let missing = program.supertypes(ty).filter(|ty| !likely.classes.contains(ty));
        let classes: Vec<_> = missing.filter_map(|ty| program.class(ty)).collect();
        let records: usize = classes.iter().map(|class| prepared_bytes(class, [])).sum();
        if let Some(left) = room.checked_sub(records + method.map_or(0, code_bytes)) {
            room = left;
            likely.classes.extend(classes.iter().map(|class| class.ty));
            likely.methods.extend(method.map(|method| method.id));
        }
    }
}
