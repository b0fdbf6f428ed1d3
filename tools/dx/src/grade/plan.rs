//! Gives each class and method its grade.

use anyhow::Result;
use dexfmt::model::{Class, Type};
use dexfmt::write::{Plan, Reads};
use rustc_hash::FxHashSet;

use super::program::Program;
use super::selection::Selection;
use super::training::{self, Fit, TrainingFile, Used};
use super::{Likely, likely};
use crate::link::Pattern;
use crate::note::Note;

/// How many instructions and members the application's plain classes may have together: about 200 KB
/// of dex, which each start checks.
const MAX_OWN_WEIGHT: usize = 25_000;

/// Training may add one part in so many to the file, with compiled code and initial objects.
const GROWTH_DIVISOR: usize = 4;
/// One part in so many may be resources that are read in place.
const RESOURCES_DIVISOR: usize = 16;
/// Those stay resident, so not much of a large resource that is streamed should be.
const MAX_RESOURCE_BYTES: usize = 128 << 10;

/// All that is known of what a program will use.
pub struct Grader {
    own: FxHashSet<Type>,
    guess: Likely,
    used: Option<Used>,
}

impl Grader {
    /// `own` and `hints` are those of [`likely`].
    pub fn new(
        classes: &[Class],
        own: impl Fn(Type) -> bool,
        hints: &[Pattern],
        training: &[TrainingFile],
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let read = || training::used(&Program::new(classes), training, &own, notes);
        Ok(Self {
            used: (!training.is_empty()).then(read).transpose()?,
            guess: likely(classes, &own, hints),
            own: classes.iter().map(|class| class.ty).filter(|&ty| own(ty)).collect(),
        })
    }

    /// The file that `write` makes of the best plan.
    ///
    /// Only writing tells how large compressed blocks, objects and code are. So a trained program is
    /// first written untrained, and then with ever fewer classes prepared until it has grown little
    /// enough, or has no more prepared than it had untrained.
    pub fn write<File>(
        &self,
        classes: &[Class],
        write: impl Fn(Plan) -> Result<File>,
        size: impl Fn(&File) -> usize,
    ) -> Result<File> {
        let untrained = write(self.with_own_classes(classes, self.guessed()))?;
        let Some(used) = &self.used else { return Ok(untrained) };
        let (program, untrained) = (Program::new(classes), size(&untrained));
        let limit = untrained + untrained / GROWTH_DIVISOR;
        let resource_bytes = (untrained / RESOURCES_DIVISOR).min(MAX_RESOURCE_BYTES);
        let mut guessed = Selection::new(&program, usize::MAX);
        guessed.add_guess(&self.guess);

        // Each cut is deeper for its excess than the last, so there are few.
        let (mut room, mut eighths) = (usize::MAX, 9);
        loop {
            let selection = self.select(&program, used, room);
            let taken = selection.bytes;
            let plan = Plan {
                prepared_classes: selection.classes.iter().copied().collect(),
                plain_classes: selection.classes,
                plain_methods: selection.methods,
                training: used.training.clone(),
                code_budget: code_budget(untrained),
                used_classes: used.classes.clone(),
                reads: Reads { resource_bytes, ..used.reads.clone() },
                ..Plan::default()
            };
            let file = write(self.with_own_classes(classes, plan))?;
            let excess = size(&file).saturating_sub(limit);
            if excess == 0 || taken <= guessed.bytes {
                return Ok(file);
            }
            let cut = (excess + limit / 256) * eighths / 8;
            (room, eighths) = (taken.saturating_sub(cut).max(guessed.bytes), 2 * eighths);
        }
    }

    fn guessed(&self) -> Plan {
        let mut plain_classes: Vec<_> = self.guess.classes.iter().copied().collect();
        plain_classes.sort_unstable();
        Plan {
            plain_classes,
            prepared_classes: self.guess.classes.clone(),
            plain_methods: self.guess.methods.clone(),
            ..Plan::default()
        }
    }

    /// The guess stands in for what a stale or a foreign training cannot know.
    fn select<'a, 'p>(
        &self,
        program: &'a Program<'p>,
        used: &Used,
        room: usize,
    ) -> Selection<'a, 'p> {
        let mut selection = Selection::new(program, room);
        if used.fit == Fit::Foreign {
            selection.add_guess(&self.guess);
        }
        selection.add_used(used);
        if used.fit == Fit::Stale {
            selection.add_guess(&self.guess);
        }
        selection
    }

    /// The application's classes are at least plain, since it has few that it never uses.
    fn with_own_classes(&self, classes: &[Class], mut plan: Plan) -> Plan {
        let mut application: Vec<_> =
            classes.iter().filter(|it| self.own.contains(&it.ty)).collect();
        application.sort_by_key(|class| (!plan.prepared_classes.contains(&class.ty), class.ty));
        let mut room = MAX_OWN_WEIGHT;
        for class in application {
            let Some(left) = room.checked_sub(weight(class)) else { continue };
            room = left;
            plan.plain_classes.push(class.ty);
            plan.plain_methods.extend(class.methods.iter().map(|method| method.id));
        }
        Plan { own_classes: self.own.clone(), ..plan }
    }
}

fn weight(class: &Class) -> usize {
    let instructions =
        class.methods.iter().flat_map(|method| &method.code).flat_map(|it| it.insns());
    instructions.count() + 4 * (1 + class.fields.len() + class.methods.len())
}

/// The part of the growth that stored code may have. A small program has few other classes to prepare.
fn code_budget(untrained_bytes: usize) -> usize {
    (untrained_bytes / 5).clamp(24 << 10, 256 << 10).max(untrained_bytes / 10)
}
