//! Decides how much of a needed input class to keep.
//!
//! The application's own classes are whole. A class from one of its jars loses the code that neither
//! a call nor reflection can run. Otherwise one unused method that loads classes by name, as Kotlin's
//! library has, would bring in every jar whole.

use dexfmt::AccessFlags;
use dexfmt::model::{Method, MethodRef, Str, Type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Reach, gate};
use crate::link::reasons::{Node, Reason};

#[derive(Default)]
pub struct Program {
    /// The main class's, with its closing slash.
    package: &'static str,
    /// The names of methods that are looked up in classes that cannot be foreseen, and where.
    pub method_names: IndexMap<Str, MethodRef, FxBuildHasher>,
    /// The classes that a literal, a constant or a resource names.
    pub named: FxHashSet<Type>,
}

impl Program {
    pub fn around(main_class: Type) -> Self {
        let name = main_class.internal_name();
        Self { package: &name[..name.rfind('/').map_or(0, |slash| slash + 1)], ..Self::default() }
    }

    fn is_in_main_package(&self, ty: Type) -> bool {
        let rest = ty.internal_name().strip_prefix(self.package);
        rest.is_some_and(|rest| !self.package.is_empty() || !rest.contains('/'))
    }
}

impl Reach<'_> {
    /// Whether a class is the application's own, and not from one of the jars that it uses.
    pub(super) fn is_application(&self, ty: Type) -> bool {
        // What is generated for a class is named after it.
        let host =
            ty.internal_name().split_once("$$").map_or(ty, |it| Type::from_internal_name(it.0));
        !self.is_library(ty)
            && (self.program.is_in_main_package(ty) || !self.classes.is_from_archive(host))
    }

    pub(super) fn keep_input_class(&mut self, ty: Type) {
        self.observe(ty);
        self.initialize(ty);
        let Some(loaded) = self.classes.get(ty) else { return };
        self.reflection.note_constants_of(&loaded.class);
        // The library calls an annotation's methods by reflection.
        let is_annotation = loaded.class.access.contains(AccessFlags::ANNOTATION);
        let methods: Vec<_> = loaded.class.methods.iter().map(|method| method.id).collect();
        if is_annotation {
            self.keep_methods(ty, |_| true);
        }
        if self.is_application(ty) {
            self.instantiate(ty);
            methods.into_iter().for_each(|method| self.reach(method));
        }
    }

    /// Reflection lists every member of an input class or a lambda, and can run those that it may look up.
    pub(super) fn keep_reflected_input_members(&mut self) {
        let lists = self.passes(gate::CONSTRUCTORS) || self.passes(gate::METHODS);
        let maker =
            [gate::CONSTRUCTORS, gate::ALLOCATION].into_iter().find_map(|it| self.passer(it));
        let (blind, names) = (self.sites.all_blind.clone(), self.program.method_names.clone());
        let mut classes = self.observed();
        classes.retain(|&ty| !self.is_library(ty));
        for ty in classes {
            let Some(loaded) = self.classes.get(ty) else { continue };
            let methods = loaded.class.methods.iter();
            self.declared.extend(methods.clone().filter(|_| lists).map(|method| method.id));
            let waits = self.awaits_speculation(ty);
            let finder = |method: &Method| match names.get(&method.id.name) {
                _ if method.id.name == "<clinit>" => None,
                Some(&finder) => Some(finder),
                None if waits => None,
                None if method.id.name == "<init>" => blind.constructs.or(maker),
                None => blind.searcher().filter(|_| blind.runs(method)),
            };
            let found: Vec<_> =
                methods.filter_map(|it| Some((it.id, it.access, finder(it)?))).collect();
            for (method, access, finder) in found {
                // A constructor is kept for any reflection, but is given arguments only by some.
                let loaded =
                    self.classes.get(ty).and_then(|it| it.method(method.name, method.proto));
                let is_given_any =
                    method.name != "<init>" || loaded.is_some_and(|it| blind.constructs_with(it));
                if is_given_any || names.contains_key(&method.name) {
                    self.flow.note_entry(method, access);
                }
                if !self.called.contains(&method) || method.name == "<init>" {
                    self.reason = Reason::Rule("reflection".into(), Some(Node::Method(finder)));
                    self.keep_method(ty, method, access);
                }
            }
        }
    }
}
