//! Gives each class and method its grade.

use dexfmt::model::{Class, Type};
use dexfmt::write::Plan;

use super::likely;
use crate::link::Pattern;

/// How many instructions and members the application's plain classes may have together: about 200 KB
/// of dex, which each start checks.
const MAX_OWN_WEIGHT: usize = 25_000;

/// What is likely to run is prepared. The application's other classes are plain, since it has few
/// that it never uses. `own` and `hints` are those of [`likely`].
pub fn plan(classes: &[Class], own: impl Fn(Type) -> bool, hints: &[Pattern]) -> Plan {
    let likely = likely(classes, &own, hints);
    let mut plan =
        Plan { plain_methods: likely.methods, prepared_classes: likely.classes, ..Plan::default() };
    plan.plain_classes.extend(&plan.prepared_classes);
    plan.plain_classes.sort_unstable();

    let mut application: Vec<_> = classes.iter().filter(|class| own(class.ty)).collect();
    plan.own_classes.extend(application.iter().map(|class| class.ty));
    application.sort_by_key(|class| (!plan.prepared_classes.contains(&class.ty), class.ty));
    let mut room = MAX_OWN_WEIGHT;
    for class in application {
        let Some(left) = room.checked_sub(weight(class)) else { continue };
        room = left;
        plan.plain_classes.push(class.ty);
        plan.plain_methods.extend(class.methods.iter().map(|method| method.id));
    }
    plan
}

fn weight(class: &Class) -> usize {
    let instructions =
        class.methods.iter().flat_map(|method| &method.code).flat_map(|it| it.insns());
    instructions.count() + 4 * (1 + class.fields.len() + class.methods.len())
}
