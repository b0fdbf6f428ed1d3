//! Gives each class and method its grade.

use anyhow::Result;
use dexfmt::model::{Class, Type};
use dexfmt::write::Plan;

use super::program::Program;
use super::training::{self, TrainingFile};
use super::{Likely, choose, likely};
use crate::link::Pattern;
use crate::note::Note;

/// How many instructions and members the application's plain classes may have together: about 200 KB
/// of dex, which each start checks.
const MAX_OWN_WEIGHT: usize = 25_000;

/// What is likely to run is prepared. The application's other classes are plain, since it has few
/// that it never uses. `own` and `hints` are those of [`likely`].
pub fn plan(
    classes: &[Class],
    own: impl Fn(Type) -> bool,
    hints: &[Pattern],
    training: &[TrainingFile],
    notes: &mut Vec<Note>,
) -> Result<Plan> {
    let (mut plan, mut is_guessed) = (Plan::default(), true);
    if !training.is_empty() {
        let program = Program::new(classes);
        let used = training::used(&program, training, &own, notes)?;
        prepare(&mut plan, choose::best_of_used(&program, &used));
        is_guessed = used.is_stale;
        (plan.training, plan.reads) = (used.training, used.reads);
        plan.used_classes = used.classes;
    }
    if is_guessed {
        prepare(&mut plan, likely(classes, &own, hints));
    }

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
    Ok(plan)
}

fn prepare(plan: &mut Plan, likely: Likely) {
    let mut added: Vec<_> = likely.classes.difference(&plan.prepared_classes).copied().collect();
    added.sort_unstable();
    plan.plain_classes.extend(&added);
    plan.prepared_classes.extend(added);
    plan.plain_methods.extend(likely.methods);
}

fn weight(class: &Class) -> usize {
    let instructions =
        class.methods.iter().flat_map(|method| &method.code).flat_map(|it| it.insns());
    instructions.count() + 4 * (1 + class.fields.len() + class.methods.len())
}
