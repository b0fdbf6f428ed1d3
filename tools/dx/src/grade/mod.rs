//! Guesses which classes and methods a run of the program will use, unless [`training`] has shown it.
//!
//! The guess comes from a [`walk`] through the code in the order of a run, which knows some
//! [`value`]s and takes both ways at a branch that they do not decide. It is not sound, and need
//! not be: a wrong guess costs time or bytes, and never an answer.

mod branches;
mod calls;
mod chances;
mod choose;
mod facts;
mod heap;
mod plan;
mod program;
mod selection;
mod shape;
mod spare;
#[cfg(test)]
mod tests;
mod training;
mod value;
mod walk;

use dexfmt::model::{Class, MethodRef, Type};
use rustc_hash::FxHashSet;

use crate::link::Pattern;
pub use plan::Grader;
use program::Program;
pub use training::TrainingFile;
use walk::Walk;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Likely {
    /// With all their supertypes.
    pub classes: FxHashSet<Type>,
    /// As they are declared, each in one of `classes`.
    pub methods: FxHashSet<MethodRef>,
}

/// `own` tells the application's classes from its libraries'. What `hints` match counts as used.
pub fn likely(classes: &[Class], own: impl Fn(Type) -> bool, hints: &[Pattern]) -> Likely {
    let program = Program::new(classes);
    let chances = Walk::new(&program, &own).run(hints).of_uses();
    let mut likely = choose::best(&program, &chances);
    spare::fill(&mut likely, &program, &chances);
    likely
}
