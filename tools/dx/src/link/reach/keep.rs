//! Applies `--keep` and the kernel's conditional rules.

use anyhow::{Result, ensure};
use dexfmt::AccessFlags;
use dexfmt::model::{Method, MethodRef, Type};

use super::{API, Reach, Witness};
use crate::link::library::rules::{Action, Condition};
use crate::link::loaded::Origin;
use crate::link::pattern::Pattern;
use crate::link::reasons::Reason;

impl Reach<'_> {
    pub(super) fn keep_requested(&mut self) -> Result<()> {
        for pattern in &self.options.keep {
            self.reason = Reason::Other(format!("--keep {pattern}").into());
            let mut kept = self.classes_for(pattern);
            kept.retain(|&ty| self.keep_members(pattern, ty));
            ensure!(
                !kept.is_empty(),
                "--keep {pattern} matches nothing in the inputs or the class library"
            );
            // A stream can hold an instance of a class that has no public constructor.
            if !pattern.has_member() {
                kept.into_iter().for_each(|ty| self.instantiate(ty));
            }
        }
        Ok(())
    }

    pub(super) fn apply_rules(&mut self) {
        for (rule, number) in self.rules.keeps.iter().zip(0..) {
            let witnesses: Option<Vec<_>> =
                rule.conditions.iter().map(|condition| self.witness(condition)).collect();
            let Some(witnesses) = witnesses else { continue };
            let cause = witnesses.into_iter().find_map(|witness| witness.cause);
            self.reason = Reason::Rule(rule.place.as_str().into(), cause);
            let is_first_time = self.applied_rules.insert(number);
            for action in &rule.actions {
                if is_first_time || matches!(action, Action::Retain(_)) {
                    self.perform(action);
                }
            }
        }
    }

    fn witness(&self, condition: &Condition) -> Option<Witness> {
        match condition {
            Condition::ComputedClasses => self.reflection.computes_classes,
            Condition::ComputedMethods => self.reflection.computes_methods.map(Witness::of),
            Condition::NamesClassFiles => self.class_files.are_named().then_some(Witness::UNKNOWN),
            Condition::PacksClassFiles => self.packs_class_files().then_some(Witness::UNKNOWN),
            Condition::Called(method) => self.report.program_call(method).map(Witness::of),
            Condition::Passed(method, test) => self.arguments.passer(method, test).map(Witness::of),
            Condition::Reached(pattern) => self.reached_match(pattern).map(Witness::of),
            Condition::Named(words) => {
                let is_named = words.split(',').any(|word| self.arguments.words.contains(word));
                is_named.then_some(Witness::UNKNOWN)
            }
            Condition::Provides(service) => {
                let is_listed = self.services.iter().any(|it| fast_glob::glob_match(service, it));
                is_listed.then_some(Witness::UNKNOWN)
            }
            Condition::Computed(kind) => self.arguments.computer(kind).map(Witness::of),
            Condition::WithCharsets => {
                (!self.options.without_charsets()).then_some(Witness::UNKNOWN)
            }
            Condition::GivenLocales => {
                (!self.options.locales.is_empty()).then_some(Witness::UNKNOWN)
            }
        }
    }

    fn reached_match(&self, pattern: &Pattern) -> Option<MethodRef> {
        let in_class = |ty: Type| {
            let mut methods = self.classes.get(ty)?.class.methods.iter().map(|method| method.id);
            methods.find(|method| self.reached.contains(method) && pattern.matches_method(*method))
        };
        if let Some(ty) = pattern.exact_class() {
            return in_class(ty);
        }
        let classes = self.usage.keys().copied();
        classes.filter(|ty| pattern.matches_class(ty.internal_name())).find_map(in_class)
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
            Action::Resource(name) if self.classes.archive.has(name) => {
                self.library_resources.insert((*name).to_owned());
            }
            Action::Resource(names) => {
                let all = self.classes.archive.resource_names();
                let wanted = all.filter(|name| fast_glob::glob_match(names, name));
                self.library_resources.extend(wanted.map(str::to_owned));
            }
            Action::Bundle(name) => self.keep_bundle(name),
            Action::ListUnpacked => self.reflection.lists_unpacked = true,
            Action::KeepProgram => {
                self.reflection
                    .computes_classes
                    .get_or_insert(Witness { cause: self.reason.node() });
            }
        }
    }

    /// Subtypes are sought only in the program.
    fn classes_for(&mut self, pattern: &Pattern) -> Vec<Type> {
        if !pattern.includes_subtypes {
            return self.classes.matching(pattern);
        }
        let program = self.classes.program.clone();
        program.into_iter().filter(|&ty| self.matches(pattern, ty)).collect()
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
