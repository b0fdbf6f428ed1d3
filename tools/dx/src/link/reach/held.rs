//! Holds back library methods that only some programs can get to, such as the one behind `%t` in a
//! format, until a rule finds that this program may.

use dexfmt::model::{MethodRef, Type};

use super::{OrderedSet, Reach};
use crate::link::library::rules::{Action, Rules};
use crate::link::pattern::Pattern;
use crate::types::void;

pub struct Held<'a> {
    /// What some rule releases.
    holds: Vec<&'a Pattern>,
    releases: Vec<Pattern>,
    /// Methods that are called, and wait for their release.
    waiting: OrderedSet<MethodRef>,
}

impl<'a> Held<'a> {
    pub fn new(rules: &'a Rules, kept: &[Pattern]) -> Self {
        let actions = rules.keeps.iter().flat_map(|rule| &rule.actions);
        let holds = actions.filter_map(|action| match action {
            Action::Release(pattern) => Some(pattern),
            _ => None,
        });
        Self { holds: holds.collect(), releases: kept.to_vec(), waiting: OrderedSet::default() }
    }

    fn includes(&self, method: MethodRef) -> bool {
        self.holds.iter().any(|pattern| pattern.names(method))
            && !self.releases.iter().any(|pattern| pattern.names(method))
    }
}

impl Reach<'_> {
    /// Returns whether the method must wait. If it does so to the end, it throws when called.
    pub(super) fn hold(&mut self, method: MethodRef) -> bool {
        if self.classes.left_out.methods.contains_key(&method) {
            self.declared.insert(method);
            return true;
        }
        let waits = self.held.includes(method);
        if waits {
            self.held.waiting.insert(method);
            self.declared.insert(method);
        }
        waits
    }

    /// If so, the class has instances only once one of them is released.
    pub(super) fn holds_constructors(&self, ty: Type) -> bool {
        let constructor = MethodRef::new(ty, "<init>", void(&[]));
        self.held.includes(constructor) || self.classes.left_out.classes.contains_key(&ty)
    }

    pub(super) fn release(&mut self, pattern: &Pattern) {
        self.held.releases.push(pattern.clone());
        for method in std::mem::take(&mut self.held.waiting) {
            if method.name == "<init>" && pattern.names(method) {
                self.instantiate(method.class);
            }
            self.reach(method);
        }
    }
}
