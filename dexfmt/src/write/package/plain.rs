//! The classes of a packed file's dex.

use rustc_hash::FxHashMap;

use super::Plan;
use crate::model::{Class, Code, Method};
use crate::reserve::FIRST_GROUP;
use crate::write::pools::Pools;

/// The directory has room for this many of the dex's types.
const MAX_TYPES: usize = FIRST_GROUP as usize - 1;

/// Of any one kind. The VM numbers the symbols of deferred code after those of the dex, in 16 bits.
const MAX_SYMBOLS: usize = u16::MAX as usize - 1;

/// A deferred method keeps its number of registers, and has no instructions.
pub(super) fn classes(all: &[Class], plan: &Plan) -> Vec<Class> {
    let mut all: FxHashMap<_, _> = all.iter().map(|class| (class.ty, class)).collect();
    let (mut plain, mut stored, mut deferred) = (Vec::new(), Pools::default(), Pools::default());
    for class in plan.plain_classes.iter().filter_map(|ty| all.remove(ty)) {
        let trim = |method: &Method| {
            let code = method.code.as_ref().map(|code| match plan.is_plain(method.id) {
                true => code.clone(),
                false => Code { registers: code.registers, ..Code::default() },
            });
            Method { code, ..Method::new(method.id, method.access, None) }
        };
        let trimmed = Class {
            interfaces: class.interfaces.clone(),
            source_file: class.source_file,
            fields: class.fields.clone(),
            methods: class.methods.iter().map(trim).collect(),
            ..Class::new(class.ty, class.access, class.superclass)
        };
        stored.add_class(&trimmed);
        let left_out = class.methods.iter().filter(|method| !plan.is_plain(method.id));
        left_out.for_each(|method| deferred.add_method(method));
        if stored.types.entries.len() > MAX_TYPES
            || stored.largest() + deferred.largest() > MAX_SYMBOLS
        {
            break;
        }
        plain.push(trimmed);
    }
    plain
}

/// Roughly its bytes in a dex file.
pub(super) fn weight(class: &Class) -> usize {
    let code = |method: &Method| method.code.as_ref().map_or(0, |code| 5 * code.items.len());
    80 + 24 * class.fields.len() + class.methods.iter().map(|it| 40 + code(it)).sum::<usize>()
}
