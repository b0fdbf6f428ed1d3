//! Applies `--keep` and the kernel's conditional rules.

use anyhow::{Result, ensure};
use dexfmt::AccessFlags;
use dexfmt::model::{Method, Type};

use super::Reach;
use crate::link::classes::Origin;
use crate::link::library::rules::{Action, Condition};
use crate::link::pattern::Pattern;
use crate::link::report::{Node, Reason};

pub const API: AccessFlags = AccessFlags::PUBLIC.union(AccessFlags::PROTECTED);

impl Reach<'_> {
    pub(super) fn keep_requested(&mut self) -> Result<()> {
        for pattern in &self.options.keep {
            self.reason = Reason::Other(format!("--keep {pattern}").into());
            let kept = self
                .classes_for(pattern)
                .into_iter()
                .filter(|&ty| self.keep_members(pattern, ty))
                .count();
            ensure!(
                kept > 0,
                "--keep {pattern} matches nothing in the inputs or the class library"
            );
        }
        Ok(())
    }

    pub(super) fn apply_rules(&mut self) {
        for (rule, number) in self.rules.keeps.iter().zip(0..) {
            let witnesses: Option<Vec<_>> =
                rule.conditions.iter().map(|condition| self.witness(condition)).collect();
            let Some(witnesses) = witnesses else { continue };
            let cause = witnesses.into_iter().flatten().next();
            self.reason = Reason::Rule(rule.place.as_str().into(), cause);
            let is_first_time = self.applied_rules.insert(number);
            for action in &rule.actions {
                if is_first_time || matches!(action, Action::Retain(_)) {
                    self.perform(action);
                }
            }
        }
    }

    /// If the condition holds, the method that makes it hold, where that is known.
    fn witness(&self, condition: &Condition) -> Option<Option<Node>> {
        let method = match condition {
            Condition::ComputedClasses => return self.reflection.computes_classes,
            Condition::ComputedMethods => self.reflection.computes_methods?,
            Condition::Called(method) => self.report.program_call(method)?,
            Condition::Passed(method, test) => self.arguments.passer(method, test)?,
            Condition::Named(words) => {
                return words
                    .split(',')
                    .any(|word| self.arguments.words.contains(word))
                    .then_some(None);
            }
            Condition::Provides(service) => {
                return self.services.contains(*service).then_some(None);
            }
            Condition::OtherLocales => return self.locales.has_others().then_some(None),
            Condition::Reached(pattern) => {
                let in_class = |ty: Type| {
                    let mut methods =
                        self.classes.get(ty)?.class.methods.iter().map(|method| method.id);
                    methods.find(|method| {
                        self.reached.contains(method) && pattern.matches_method(*method)
                    })
                };
                match pattern.exact_class() {
                    Some(ty) => in_class(ty)?,
                    None => (self.usage.keys().copied())
                        .filter(|ty| pattern.matches_class(ty.internal_name()))
                        .find_map(in_class)?,
                }
            }
        };
        Some(Some(Node::Method(method)))
    }

    fn perform(&mut self, action: &Action) {
        match action {
            Action::Keep(pattern) => {
                for ty in self.classes_for(pattern) {
                    self.keep_members(pattern, ty);
                }
            }
            Action::Retain(pattern) => {
                let used = self.usage.iter().filter(|(_, usage)| usage.is_used).map(|(&ty, _)| ty);
                for ty in used.collect::<Vec<_>>() {
                    if self.retained.insert((pattern, ty)) && self.matches(pattern, ty) {
                        self.keep_members(pattern, ty);
                    }
                }
            }
            Action::Allocate(pattern) => {
                self.classes.matching(pattern).into_iter().for_each(|ty| self.instantiate(ty));
            }
            Action::Release(pattern) => self.release(pattern),
            Action::Resource(names) => {
                let all = self.classes.archive.resource_names();
                let wanted = all.filter(|name| fast_glob::glob_match(names, name));
                self.library_resources.extend(wanted.map(str::to_owned));
            }
            Action::ListUnpacked => self.reflection.lists_unpacked = true,
            Action::KeepProgram => {
                self.reflection.computes_classes.get_or_insert(self.reason.node());
            }
        }
    }

    /// Subtypes are sought only in the program.
    fn classes_for(&mut self, pattern: &Pattern) -> Vec<Type> {
        match pattern.includes_subtypes {
            true => self
                .classes
                .program
                .clone()
                .into_iter()
                .filter(|&ty| self.matches(pattern, ty))
                .collect(),
            false => self.classes.matching(pattern),
        }
    }

    fn matches(&mut self, pattern: &Pattern, ty: Type) -> bool {
        match pattern.includes_subtypes {
            true => {
                self.classes.ancestry(ty).iter().any(|ty| pattern.matches_class(ty.internal_name()))
            }
            false => pattern.matches_class(ty.internal_name()),
        }
    }

    /// A pattern without a member means all of an input class, and a library class's public and
    /// protected members. Returns whether anything matched.
    fn keep_members(&mut self, pattern: &Pattern, ty: Type) -> bool {
        let Some(loaded) = self.classes.load(ty) else { return false };
        let is_any = pattern.has_member() || loaded.origin == Origin::Program;
        let is_wanted = |access: AccessFlags| is_any || access.intersects(API);
        let fields = loaded.class.fields.iter();
        let fields =
            fields.filter(|field| is_wanted(field.access) && pattern.matches_field(field.id.name));
        let fields: Vec<_> = fields.map(|field| (field.id, field.value.is_some())).collect();
        let methods = self.keep_methods(ty, |method| {
            is_wanted(method.access) && pattern.matches_method(method.id)
        });
        for &(field, is_constant) in &fields {
            if is_constant {
                self.static_fields.insert(field);
            } else {
                self.access(field);
            }
        }
        let matched = methods + fields.len() > 0 || !pattern.has_member();
        if matched {
            self.observe(ty);
        }
        if !pattern.has_member() {
            self.initialize(ty);
        }
        matched
    }

    /// Makes methods of a loaded class callable by reflection, and returns how many.
    pub(super) fn keep_methods(&mut self, ty: Type, is_wanted: impl Fn(&Method) -> bool) -> usize {
        let Some(loaded) = self.classes.get(ty) else { return 0 };
        let wanted = loaded.class.methods.iter().filter(|method| is_wanted(method));
        let methods: Vec<_> = wanted.map(|method| (method.id, method.access)).collect();
        for &(method, access) in &methods {
            if method.name == "<init>" {
                self.instantiate(ty);
            }
            self.arguments.note_reflective_call(method);
            self.call(ty, method, access);
        }
        methods.len()
    }
}
